"""A document's mentions as entities, with what the words around each say about it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from extractor.types import Span
from kgbuild.grounding.grounder import Grounder, Match
from kgbuild.grounding.lexicon import Entity
from kgbuild.grounding.meanings import meanings
from kgbuild.grounding.terms import (
    Affix,
    Relation,
    overall,
    participle_after,
    prefixes_before,
    suffixes_after,
)

_JOINED = re.compile(r",? (?:and/or|and|or) (?:of )?|, |/")
_ALIAS = re.compile(r" ?\([^()]{1,30}\)")
_TAKEN_AWAY = {Relation.LOSS, Relation.REAGENT, Relation.DOMINANT_NEGATIVE}
# Antibodies to these receptors are the standard way to trigger them.
_TRIGGERED_BY_ANTIBODY = {"FAS", "CD3", "CD28", "CD40"}


@dataclass(frozen=True, slots=True)
class Grounded:
    """A mention's entity, and how the whole term around the mention relates to it."""

    entity: Entity
    relation: Relation
    mention: Span
    term: Span


Groundings = Mapping[Span, tuple[Grounded, ...]]


def ground_mentions(text: str, mentions: Mapping[Span, float], grounder: Grounder) -> Groundings:
    """Each mention's entities: several for a list, none for what is no protein."""
    found, spans = {}, list(mentions)
    for n, (mention, (name, matches)) in enumerate(meanings(text, mentions, grounder).items()):
        room = Span(
            spans[n - 1].end if n else 0, spans[n + 1].start if n + 1 < len(spans) else len(text)
        )
        found[mention] = _with_term(text, mention, name, room, matches, grounder)
    return _share_affixes(text, found)


def _with_term(
    text: str, mention: Span, name: Span, room: Span, matches: list[Match], grounder: Grounder
) -> tuple[Grounded, ...]:
    before, start = prefixes_before(text, name, room.start)
    after, end = suffixes_after(text, name, room.end)
    if participle_after(text, Span(start, end)) and any(map(_governs_the_noun, before)):
        before, start = [], name.start  # "blocking TNF-induced death" does not block TNF
    if after and after[0].relation is Relation.CLASS and len(matches) == 1:
        # The tagger stopped short, as at the "Fas" of "Fas ligand".
        whole = grounder.ground(text[name.start : name.end + 1 + len(after[0].words)])
        if whole.resolved:
            matches, after = [whole], after[1:]
    grounded = []
    for match in matches:
        outside = (grounder.settle(affix, match.entity) for affix in (*before, *after))
        relation = overall(affix.relation for affix in (*match.affixes, *outside))
        if relation is Relation.ANTIBODY and match.entity.name in _TRIGGERED_BY_ANTIBODY:
            relation = Relation.AGONIST
        grounded.append(Grounded(match.entity, relation, mention, Span(start, end)))
    return tuple(grounded)


def _governs_the_noun(affix: Affix) -> bool:
    return affix.relation is Relation.LOSS or affix.words.endswith(" of")


def _share_affixes(text: str, found: dict[Span, tuple[Grounded, ...]]) -> Groundings:
    """Carry a loss along a list ("loss of A or B", "A and B siRNAs"), and across an alias."""

    def take(receiver: Span, giver: Grounded, relation: Relation) -> None:
        term = Span(min(giver.term.start, receiver.start), max(giver.term.end, receiver.end))
        found[receiver] = tuple(
            replace(g, relation=overall([relation, g.relation]), term=term) for g in found[receiver]
        )

    neighbours = [(a, b) for a, b in pairwise(found) if found[a] and found[b]]
    for a, b in neighbours:
        left, right = found[a][0], found[b][0]
        alias = _ALIAS.match(text, a.end)
        if alias and left.entity == right.entity and alias.end() == b.end + 1:
            after, end = suffixes_after(text, Span(a.start, alias.end()), len(text))
            said = [affix.relation for affix in after if affix.relation is not Relation.CLASS]
            whole = replace(left, term=Span(left.term.start, end))
            for mention in (a, b):
                take(mention, whole, overall([left.relation, *said]))
        elif left.relation is Relation.LOSS and _JOINED.fullmatch(text, a.end, b.start):
            take(b, left, left.relation)
    for a, b in reversed(neighbours):
        left, right = found[a][0], found[b][0]
        follows = right.relation in _TAKEN_AWAY and b.end < right.term.end
        if follows and left.relation not in _TAKEN_AWAY and _JOINED.fullmatch(text, a.end, b.start):
            # "TRAIL and MEK inhibitors" may or may not inhibit TRAIL, so it gets no sign.
            sure = right.relation is Relation.LOSS or text[a.end] == "/"
            take(a, right, right.relation if sure else Relation.UNCLEAR)
    return found
