"""Assembled papers as the rows of the graph's tables."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from extractor.sentences import split_sentences
from extractor.types import Span
from kgbuild.assembly.interactions import Interaction
from kgbuild.assembly.paper import Paper, content_id, event_id, event_label
from kgbuild.assembly.statements import Statement
from kgbuild.grounding.context import Grounded
from kgbuild.store.schema import Link, Row, Value

# Characters kept on either side of a statement, should a text never end its sentence.
_CONTEXT = 1000


@dataclass(frozen=True, slots=True)
class Rows:
    """Nodes by label and id, and relationships by their ends, so that repeats merge."""

    nodes: defaultdict[str, dict[str, Row]] = field(default_factory=lambda: defaultdict(dict))
    links: defaultdict[Link, dict[tuple[Value, ...], Row]] = field(
        default_factory=lambda: defaultdict(dict)
    )

    def node(self, label: str, key: str, **properties: Value) -> None:
        self.nodes[label].setdefault(key, {"id": key, **properties})

    def link(self, link: Link, tail: str, head: str, **properties: Value) -> None:
        row: Row = {"tail": tail, "head": head, **properties}
        self.links[link].setdefault(tuple(row.values()), row)


def rows_of(papers: Iterable[Paper]) -> Rows:
    rows = Rows()
    for paper in papers:
        document = paper.reading.document
        title, year, model = document.title, document.year, paper.reading.model
        rows.node("Document", document.id, title=title, year=year, model=model)
        sentences = split_sentences(document.text) if paper.statements else []
        ids = {s: content_id(document.id, n) for n, s in enumerate(paper.statements)}
        for statement, interactions in paper.statements.items():
            sentence = _sentence(statement, sentences)
            _add_evidence(rows, statement, ids[statement], sentence, document.text)
            rows.link(Link("Evidence", "FROM_DOC", "Document"), ids[statement], document.id)
            _add_event(rows, statement, ids, sentence)
            for interaction in interactions:
                _add_interaction(rows, interaction, ids[statement], sentence)
    return rows


def _sentence(statement: Statement, sentences: Sequence[Span]) -> Span:
    spans = [p.term if isinstance(p, Grounded) else p.trigger for p in statement.walk()]
    start, end = min(span.start for span in spans), max(span.end for span in spans)
    first, last = (bisect_right(sentences, n, key=lambda s: s.start) for n in (start, end - 1))
    return Span(
        min(start, max(start - _CONTEXT, sentences[first - 1].start if first else 0)),
        max(end, min(end + _CONTEXT, sentences[last - 1].end if last else 0)),
    )


def _add_evidence(rows: Rows, statement: Statement, key: str, sentence: Span, text: str) -> None:
    rows.node(
        "Evidence",
        key,
        sentence=sentence.of(text),
        start_char=sentence.start,
        end_char=sentence.end,
        trigger_start=statement.trigger.start - sentence.start,
        trigger_end=statement.trigger.end - sentence.start,
        confidence=statement.confidence,
        negated=statement.negated,
        speculated=statement.speculated,
    )


def _add_event(rows: Rows, statement: Statement, ids: dict[Statement, str], sentence: Span) -> None:
    event, evidence = event_id(statement), ids[statement]
    rows.node("Event", event, type=str(statement.type), text=event_label(statement))
    rows.link(Link("Evidence", "SUPPORTS", "Event"), evidence, event)
    for role, argument in statement.roles:
        label = "Event" if isinstance(argument, Statement) else "Entity"
        rows.link(Link("Event", role.upper(), label), event, event_id(argument))
        if isinstance(argument, Statement):
            rows.link(Link("Evidence", "ARGUMENT", "Evidence"), evidence, ids[argument], role=role)
            continue
        entity = argument.entity
        rows.node("Entity", entity.id, name=entity.name, description=entity.description)
        rows.link(
            Link("Evidence", "MENTIONS", "Entity"),
            evidence,
            entity.id,
            role=role,
            relation=argument.relation.value,
            start_char=argument.mention.start - sentence.start,
            end_char=argument.mention.end - sentence.start,
        )


def _add_interaction(rows: Rows, interaction: Interaction, evidence: str, sentence: Span) -> None:
    source, target = interaction.source, interaction.target
    identity: Row = {
        "source": source.entity.id,
        "target": target.entity.id,
        "kind": interaction.kind,
        "sign": interaction.sign,
    }
    key = content_id(*identity.values())
    rows.node("Interaction", key, **identity)
    rows.link(
        Link("Evidence", "STATES", "Interaction"),
        evidence,
        key,
        status=interaction.status.value,
        inferred=interaction.inferred,
        source_start=source.mention.start - sentence.start,
        source_end=source.mention.end - sentence.start,
        target_start=target.mention.start - sentence.start,
        target_end=target.mention.end - sentence.start,
    )
