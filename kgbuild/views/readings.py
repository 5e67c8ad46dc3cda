"""A reading as `kg extract` writes it: the stored form, plus entities and interactions."""

from typing import Any

from kgbuild.assembly.paper import assemble
from kgbuild.documents import Deletion, Reading
from kgbuild.grounding.grounder import Grounder, unresolved
from kgbuild.grounding.terms import Relation
from kgbuild.readings import encode


def reading_line(record: Reading | Deletion, grounder: Grounder) -> dict[str, Any]:
    line = encode(record)
    if isinstance(record, Deletion):
        return line
    paper = assemble(record, grounder)
    # A list such as "caspase-3/9" has a row for each of its entities.
    line["mentions"] = [
        mention | {"entity": entity.id, "name": entity.name, "relation": relation.value}
        for mention, grounded in zip(line["mentions"], paper.groundings.values(), strict=True)
        for entity, relation in [(g.entity, g.relation) for g in grounded]
        or [(unresolved(mention["text"]).entity, Relation.OTHER)]
    ]
    line["interactions"] = [
        {
            "source": interaction.source.entity.id,
            "target": interaction.target.entity.id,
            "kind": interaction.kind,
            "sign": interaction.sign,
            "status": interaction.status.value,
            "inferred": interaction.inferred,
            "confidence": statement.confidence,
            "trigger": {"start": statement.trigger.start, "end": statement.trigger.end},
        }
        for statement, interactions in paper.statements.items()
        for interaction in interactions
    ]
    return line
