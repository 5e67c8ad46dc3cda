"""The BioNLP standoff format: .a1 and .a2 annotations beside a text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from extractor.types import Annotation, Event, ExtractorError, Span

PROTEIN_TYPES = frozenset({"Protein", "Gene_or_gene_product", "Complex"})
_TERM = re.compile(r"(T\w+)\t(\S+) (\d+) (?:\d+;\d+ )*(\d+)(?:\t.*)?")
_EVENT = re.compile(r"(E\w+)\t([^\s:]+):(\w+)((?: +[^\s:]+:\w+)*)")
_MARK = re.compile(r"[MA]\w+\t(\S+) (\w+)(?: \S+)?")


@dataclass(frozen=True, slots=True)
class Term:
    type: str
    span: Span


@dataclass(frozen=True, slots=True)
class EventLine:
    type: str
    trigger: str
    arguments: tuple[tuple[str, str], ...]  # role without its number, id

    def ids(self, role: str) -> list[str]:
        return [target for name, target in self.arguments if name == role]


@dataclass(frozen=True, slots=True)
class Standoff:
    """A document's annotations as written, in any shared task's scheme."""

    terms: Mapping[str, Term]
    events: Mapping[str, EventLine]
    marks: frozenset[tuple[str, str]]  # such as ("Negation", "E1")
    equivalents: tuple[tuple[str, ...], ...]

    @property
    def proteins(self) -> dict[str, Span]:
        return {key: term.span for key, term in self.terms.items() if term.type in PROTEIN_TYPES}


def parse_standoff(files: Mapping[str, str], text: str) -> Standoff:
    """Parse the contents of a text's annotation files, given under their names."""
    terms, events, marks, equivalents = {}, {}, set(), []
    for name, content in files.items():
        for number, line in enumerate(map(str.strip, content.split("\n")), 1):
            if term := _TERM.fullmatch(line):
                span = Span(int(term[3]), int(term[4]))
                if not span.start < span.end <= len(text):
                    raise ExtractorError(f"{name}, line {number}: the offsets are outside the text")
                terms[term[1]] = Term(term[2], span)
            elif event := _EVENT.fullmatch(line):
                pairs = (argument.split(":") for argument in event[4].split())
                arguments = tuple((role.rstrip("0123456789"), target) for role, target in pairs)
                events[event[1]] = EventLine(event[2], event[3], arguments)
            elif mark := _MARK.fullmatch(line):
                marks.add((mark[1], mark[2]))
            elif line.startswith("*\tEquiv "):
                equivalents.append(tuple(line.split()[2:]))
            elif line and not re.match(r"[RN#*]\w*\t", line):  # relations, ids and notes
                raise ExtractorError(f"{name}, line {number}: not a standoff annotation")
    for key, stated in events.items():
        missing = [t for _, t in stated.arguments if t not in terms and t not in events]
        if missing or stated.trigger not in terms:
            unknown = missing[0] if missing else stated.trigger
            raise ExtractorError(f"{', '.join(files)}: {key} refers to {unknown}, which is absent")
    return Standoff(terms, events, frozenset(marks), tuple(equivalents))


def read_standoff(text_file: Path, *annotation_files: Path) -> tuple[str, Standoff]:
    def decoded(path: Path) -> str:
        try:
            return path.read_bytes().decode("utf-8-sig")  # offsets count the file's own line ends
        except UnicodeDecodeError as error:
            raise ExtractorError(f"{path} is not UTF-8 text") from error

    text, files = decoded(text_file), {str(path): decoded(path) for path in annotation_files}
    return text, parse_standoff(files, text)


def format_standoff(
    text: str, annotation: Annotation, given: Mapping[str, Span]
) -> tuple[str, str]:
    """The contents of .a1 and .a2, in which `given` proteins keep their ids."""
    ids: dict[Span | Event, str] = {span: key for key, span in reversed(list(given.items()))}
    number = max((int(key[1:]) for key in given if key[1:].isdecimal()), default=0)

    def term(key: str, kind: str, span: Span) -> str:
        words = re.sub(r"\s", " ", span.of(text))
        return f"{key}\t{kind} {span.start} {span.end}\t{words}\n"

    for mention in annotation.mentions:
        if mention not in ids:
            number += 1
            ids[mention] = f"T{number}"
    kinds = dict.fromkeys((event.type, event.trigger) for event in annotation.events)
    triggers = {trigger: f"T{n}" for n, trigger in enumerate(kinds, number + 1)}
    lines = [term(key, *trigger) for trigger, key in triggers.items()]
    marks = []
    for n, event in enumerate(annotation.events, 1):
        ids[event] = f"E{n}"
        parts = [f"{event.type}:{triggers[event.type, event.trigger]}"]
        parts += [f"Theme{k if k > 1 else ''}:{ids[t]}" for k, t in enumerate(event.themes, 1)]
        parts += [f"Cause:{ids[event.cause]}"] if event.cause else []
        lines.append(f"E{n}\t{' '.join(parts)}\n")
        marks += [f"Negation E{n}"] * event.negated + [f"Speculation E{n}"] * event.speculated
    lines += [f"M{n}\t{mark}\n" for n, mark in enumerate(marks, 1)]
    return "".join(term(ids[m], "Protein", m) for m in annotation.mentions), "".join(lines)
