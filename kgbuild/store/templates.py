"""The questions in cypher/.

A file starts with comments: what it answers, then `$name (kind): meaning` for each parameter.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files

from kgbuild.errors import KgError
from kgbuild.store.graph import Answer, Reader

_PARAMETER = re.compile(r"^// \$(\w+) \((protein|proteins)\):", re.M)
_ORDER = re.compile(r"^ORDER BY (.+)\s*\Z", re.M)


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    many: bool


@dataclass(frozen=True, slots=True)
class Template:
    name: str
    cypher: str

    @property
    def summary(self) -> str:
        return self.cypher.splitlines()[0].removeprefix("// ")

    @property
    def parameters(self) -> list[Parameter]:
        return [
            Parameter(name, kind == "proteins") for name, kind in _PARAMETER.findall(self.cypher)
        ]

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(p.name.upper() + "..." * p.many for p in self.parameters)])

    def run(self, reader: Reader, parameters: Mapping[str, object]) -> Answer:
        # Kuzu silently drops a condition whose parameter is missing.
        if parameters.keys() != {parameter.name for parameter in self.parameters}:
            raise ValueError(f"{self.usage} was given {sorted(parameters)}")
        rows = reader.run(self.cypher, parameters)
        # Sorted again here: Kuzu misorders ties in large results, and the engines collate apart.
        order = _ORDER.search(self.cypher)
        for term in reversed(order[1].split(", ") if order else []):
            column, _, direction = term.partition(" ")
            rows.sort(key=lambda row, c=column: (row[c] is None, row[c]), reverse=bool(direction))  # type: ignore[misc]
        return rows


def templates() -> dict[str, Template]:
    found = {
        file.name.removesuffix(".cypher"): file.read_text(encoding="utf-8")
        for file in files("kgbuild.cypher").iterdir()
        if file.name.endswith(".cypher")
    }
    return {name: Template(name, cypher) for name, cypher in sorted(found.items())}


def template(name: str) -> Template:
    known = templates()
    if name.lower() not in known:
        raise KgError(f"there is no query {name!r}; choose from {', '.join(known)}")
    return known[name.lower()]
