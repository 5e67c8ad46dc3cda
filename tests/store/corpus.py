"""Made-up readings whose proteins are long-tailed, so that a graph of them has hubs."""

from tests.support import ev, reading

NAMES = ["TP53", "AKT", "MDM2", "AKT1", "BAX", "ERK", "MAPK1", "Zork'\"\\9"]
NAMES += [f"ZNF{n}" for n in range(200, 500)]
WEIGHTS = [1 / rank for rank in range(1, len(NAMES) + 1)]


def random_reading(rng, id, names=NAMES):
    sentences, events = ["It begins."], []
    for n in range(rng.randint(0, 4)):
        a, b, c = rng.choices(names, WEIGHTS[: len(names)], k=3)
        sentences.append(f"Then [{a}] t{n}x [{b}] u{n}x [{c}] v{n}x.")

        def marks():
            doubt = {"negated": rng.random() < 0.1, "speculated": rng.random() < 0.1}
            return doubt | {"confidence": rng.randint(300, 1000) / 1000}

        kind = rng.choice(["expr", "phos", "cat", "bind", None])
        theme = 3 * n + 2
        if kind:
            theme = ev(kind, f"v{n}x", theme, *[3 * n + 1] * (kind == "bind"), **marks())
        if rng.random() < 0.4:
            theme = ev(rng.choice(["up", "down"]), f"u{n}x", theme, cause=3 * n + 1, **marks())
        events.append(
            ev(rng.choice(["up", "down", "reg"]), f"t{n}x", theme, cause=3 * n, **marks())
        )
    year = rng.choice([None, 1999, 2024])
    return reading(" ".join(sentences), *events, id=id, title=f"On {id}, 'β' \"\n", year=year)
