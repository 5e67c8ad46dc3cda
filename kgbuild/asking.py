"""Questions to a graph."""

from collections.abc import Sequence
from dataclasses import dataclass

from kgbuild.errors import KgError
from kgbuild.grounding.grounder import Grounder, Method
from kgbuild.grounding.lexicon import Entity, Lexicon
from kgbuild.pathways.comparison import Comparison, compare, stand_ins
from kgbuild.pathways.model import Pathway
from kgbuild.store.graph import Answer, Reader
from kgbuild.store.guard import check_read_only
from kgbuild.store.location import Location
from kgbuild.store.templates import template

_COUNTED = {
    "documents": "(x:Document)",
    "entities": "(x:Entity)",
    "events": "(x:Event)",
    "evidence": "(x:Evidence)",
    "interactions": "(x:Interaction)",
}


@dataclass(frozen=True, slots=True)
class Result:
    rows: Answer
    why_empty: str = ""


def query(location: Location, name: str, arguments: Sequence[str] = ()) -> Result:
    """Run a template from cypher/, with any synonym or accession for each protein."""
    question = template(name)
    wanted = question.parameters
    open_ended = any(parameter.many for parameter in wanted)
    if len(arguments) < len(wanted) or (len(arguments) > len(wanted) and not open_ended):
        raise KgError(f"usage: kg query {question.usage}")
    grounder = Grounder(Lexicon())
    with location.reading() as reader:
        entities = [_entity(argument, grounder, reader) for argument in arguments]
        ids = [entity.id for entity in entities]
        rows = question.run(
            reader, {p.name: ids[n:] if p.many else ids[n] for n, p in enumerate(wanted)}
        )
        if rows:
            return Result(rows)
        absent = [entity.name for entity in entities if not _holds(reader, entity)]
    reason = f"no event in the graph involves {' or '.join(absent)}" if absent else None
    return Result([], reason or "the loaded papers state nothing that answers this")


def cypher(location: Location, statement: str) -> Answer:
    check_read_only(statement)
    with location.reading() as reader:
        return reader.run(statement)


def stats(location: Location) -> dict[str, int]:
    with location.reading() as reader:
        return {
            name: reader.run(f"MATCH {pattern} RETURN count(x) AS n")[0]["n"]
            for name, pattern in _COUNTED.items()
        }


def rebuild_pathway(location: Location, pathway: Pathway, lexicon: Lexicon) -> Comparison:
    """The reference only chooses what to look at. It has no say in what was extracted."""
    boxes = stand_ins(pathway, lexicon)
    with location.reading() as reader:
        rows = template("pathway").run(reader, {"proteins": sorted(boxes)})
    return compare(pathway, boxes, rows)


def unknown_protein(name: str, grounder: Grounder) -> str:
    ambiguous = grounder.ground(name).method is Method.AMBIGUOUS
    fault = f"{name!r} names several proteins" if ambiguous else f"unknown protein {name!r}"
    near = ", ".join(entity.name for entity in grounder.suggestions(name))
    return f"{fault}; did you mean {near}?" if near else fault


def _entity(name: str, grounder: Grounder, reader: Reader) -> Entity:
    match = grounder.ground(name)
    if match.resolved:
        return match.entity
    # A name that the lexicon lacks may still be in the papers.
    as_text = Entity(name, name) if name.startswith("text:") else match.entity
    if match.method is Method.AMBIGUOUS or not _holds(reader, as_text):
        raise KgError(unknown_protein(name, grounder))
    return as_text


def _holds(reader: Reader, entity: Entity) -> bool:
    return bool(reader.run("MATCH (e:Entity {id: $id}) RETURN e.id", {"id": entity.id}))
