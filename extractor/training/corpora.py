"""Public corpora in one scheme: protein mentions and the nine GENIA event types."""

import lzma
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from extractor.standoff import Standoff, read_standoff
from extractor.types import REGULATIONS, Annotation, Event, EventType, ExtractorError, Span, certain

_TYPES = {event_type.value: event_type for event_type in EventType} | {
    "Activation": EventType.POSITIVE_REGULATION,
    "Inactivation": EventType.NEGATIVE_REGULATION,
    "Degradation": EventType.PROTEIN_CATABOLISM,
    "Catabolism": EventType.PROTEIN_CATABOLISM,
    "Transport": EventType.LOCALIZATION,
    "Translation": EventType.GENE_EXPRESSION,
    "Dephosphorylation": EventType.PHOSPHORYLATION,
}
_PUBTATOR_PROTEINS = {"Gene", "FamilyName", "GeneOrGeneProduct"}


@dataclass(frozen=True, slots=True)
class Labelled:
    article: str  # a PMID, or "PMC" and a number
    text: str
    annotation: Annotation


class Corpora:
    """A folder with a sub-folder, or a .tar.xz archive of one, for each corpus."""

    def __init__(self, root: Path, scratch: Path) -> None:
        self._root, self._scratch = root, scratch

    def folder(self, name: str) -> Path:
        archive = self._root / f"{name}.tar.xz"
        if (self._root / name).is_dir():
            return self._root / name
        if not archive.is_file():
            raise ExtractorError(f"{self._root} has neither {name}/ nor {archive.name}")
        if not hasattr(tarfile, "data_filter"):
            raise ExtractorError(f"Python before 3.11.4 cannot unpack {archive} safely; unpack it")
        if not (self._scratch / name).is_dir():
            try:
                with tarfile.open(archive) as tar:
                    tar.extractall(self._scratch, filter="data")
            except (tarfile.TarError, lzma.LZMAError, EOFError) as error:
                raise ExtractorError(f"{archive} is damaged") from error
        return self._scratch / name

    def read(self, name: str, split: str) -> list[Labelled]:
        try:
            place = self.folder(name) / split
            if place.with_suffix(".pubtator").is_file():
                documents = list(_read_pubtator(place.with_suffix(".pubtator")))
            else:
                documents = list(_read_sentences(place) if name == "bc2gm" else _read_events(place))
        except (ValueError, IndexError) as error:
            raise ExtractorError(f"the corpus {name} is malformed: {error}") from error
        if not documents:
            raise ExtractorError(f"{place} holds no annotated documents")
        return documents

    def benchmark_articles(self) -> set[str]:
        """The articles behind GE11 devel, BioRED devel and BC2GM test, which nothing trains on."""
        ids = (self.folder("bc2gm") / "test" / "test.idmap").read_text(encoding="utf-8")
        held_out = [*self.read("ge11", "devel"), *self.read("biored", "devel")]
        return {d.article for d in held_out} | {str(int(n)) for n in re.findall(r"\bP(\d{8})", ids)}


def _read_events(folder: Path) -> Iterator[Labelled]:
    for path in sorted(folder.glob("*.txt")):
        text, standoff = read_standoff(path, path.with_suffix(".a1"), path.with_suffix(".a2"))
        named = re.match(r"(?:PMID|(PMC))-?(\d+)", path.stem)
        article = (named[1] or "") + named[2] if named else path.stem
        yield Labelled(article, text, in_genia_scheme(text, standoff))


def _read_pubtator(path: Path) -> Iterator[Labelled]:
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        title, abstract, *lines = block.strip().split("\n")
        text = f"{title.split('|', 2)[2]}\n{abstract.split('|', 2)[2]}"
        rows = [line.split("\t") for line in lines]
        named = {
            Span(int(row[1]), int(row[2])): row[3]
            for row in rows
            if row[1].isdecimal() and row[4] in _PUBTATOR_PROTEINS
        }
        # A few documents have shifted offsets, which would teach wrong boundaries.
        if all(span.of(text) == name for span, name in named.items()):
            yield Labelled(title.split("|")[0], text, Annotation(certain(named)))


def _read_sentences(folder: Path) -> Iterator[Labelled]:
    """BioCreative II, whose offsets count only what is not white space, and include the end."""
    marked = defaultdict(list)
    for line in (folder / "GENE.eval").read_text(encoding="utf-8").splitlines():
        key, offsets, _ = line.split("|", 2)
        marked[key].append([int(offset) for offset in offsets.split()])
    for line in (folder / f"{folder.name}.in").read_text(encoding="utf-8").splitlines():
        key, text = line.split(" ", 1)
        at = [n for n, character in enumerate(text) if not character.isspace()]
        mentions = certain(Span(at[first], at[last] + 1) for first, last in marked[key])
        yield Labelled(key[1:9].lstrip("0"), text, Annotation(mentions))


def in_genia_scheme(text: str, standoff: Standoff) -> Annotation:
    """What GE11 would have marked: events on other things go, and so do regulations of those."""
    spans = set(standoff.proteins.values())
    innermost = {s for s in spans if not any(s != inner and s.contains(inner) for inner in spans)}
    found: dict[str, Span | Event | None] = {
        key: span for key, span in standoff.proteins.items() if span in innermost
    }
    events: dict[Event, None] = {}

    def convert(key: str) -> Span | Event | None:
        if key in found or key not in standoff.events:
            return found.get(key)
        found[key] = None
        line = standoff.events[key]
        trigger = standoff.terms[line.trigger].span
        cleavage = line.type == "Conversion" and "cleav" in trigger.of(text).lower()
        kind = EventType.PROTEIN_CATABOLISM if cleavage else _TYPES.get(line.type)
        themes = tuple(
            theme
            for theme in map(convert, line.ids("Theme"))
            if isinstance(theme, Span) or (theme and kind in REGULATIONS)
        )
        if kind is None or not themes:
            return None
        cause = next(filter(None, map(convert, line.ids("Cause"))), None)
        marks = ("Negation", key) in standoff.marks, ("Speculation", key) in standoff.marks
        found[key] = event = Event(
            kind, trigger, themes, cause if kind in REGULATIONS else None, *marks
        )
        events[event] = None
        if cause and kind not in REGULATIONS:  # an enzyme
            events[Event(EventType.POSITIVE_REGULATION, trigger, (event,), cause, *marks)] = None
        return event

    for key in standoff.events:
        convert(key)
    return Annotation(certain(innermost), tuple(events))
