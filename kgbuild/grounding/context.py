"""A document's mentions grounded together, with what the text around them says."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from extractor.types import Span
from kgbuild.grounding.abbreviations import definitions
from kgbuild.grounding.grounder import Grounder, Match, unresolved
from kgbuild.grounding.lexicon import Entity
from kgbuild.grounding.lists import members_of, with_tail
from kgbuild.grounding.names import name_key, squeeze
from kgbuild.grounding.terms import Relation, overall, prefixes_before, suffixes_after

_JOINED = re.compile(r",? (?:and/or|and|or) (?:of )?|, |/")
_ALIAS = re.compile(r" ?\([^()]{1,30}\)")
_TAKEN_AWAY = {Relation.LOSS, Relation.REAGENT, Relation.DOMINANT_NEGATIVE}
# Antibodies to these receptors are the standard way to trigger them.
_TRIGGERED_BY_ANTIBODY = {"FAS", "CD3", "CD28", "CD40"}
_COMMON_WORDS = {"protein", "factor", "cell", "cells", "family", "member", "associated", "related"}


@dataclass(frozen=True, slots=True)
class Grounded:
    """A mention's entity, and how the whole term around the mention relates to it."""

    entity: Entity
    relation: Relation
    mention: Span
    term: Span


Groundings = Mapping[Span, tuple[Grounded, ...]]


def ground_mentions(text: str, mentions: Sequence[Span], grounder: Grounder) -> Groundings:
    """Each mention's entities: several for a list, none for what is no protein."""
    defined = _defined(text, mentions, grounder)
    found = {}
    for n, mention in enumerate(mentions):
        room = Span(
            mentions[n - 1].end if n else 0,
            mentions[n + 1].start if n + 1 < len(mentions) else len(text),
        )
        found[mention] = _ground(text, mention, room, defined, grounder)
    return _share_affixes(text, found)


def _defined(text: str, mentions: Sequence[Span], grounder: Grounder) -> dict[str, Match | None]:
    """What the text's own abbreviations mean; None for something that is no protein."""
    tagged = {n for mention in mentions for n in range(mention.start, mention.end)}
    whole = set(mentions)
    meanings: dict[str, Match | None] = {}
    for short, span in definitions(text):
        spelled, usual = grounder.ground(span.of(text)), grounder.ground(short)
        described = [e for e in (usual.entity, *usual.rivals) if _describes(span.of(text), e)]
        meaning: Match | None = None
        if spelled.resolved and usual.entity.id not in grounder.lexicon.members(spelled.entity.id):
            meaning = spelled
        elif span.end - 1 in tagged or span.start in tagged:
            meaning = unresolved(short) if usual.is_no_protein else usual
            if len(described) == 1 and described[0] in usual.rivals:
                meaning = grounder.ground(described[0].id)
        elif usual.entity in described:
            meaning = usual
        meanings.setdefault(_form(short), meaning)
        if meaning and meaning.resolved and span in whole:
            meanings.setdefault(_form(span.of(text)), meaning)  # a long form that the lexicon lacks
    return meanings


def _form(name: str) -> str:
    """What recurrences of a name share. Case counts in a symbol, but not in words."""
    form = squeeze(name).removesuffix("s")
    return form.lower() if " " in name else form


def _describes(long_form: str, entity: Entity) -> bool:
    ours, theirs = (
        set(re.findall(r"[a-z]{4,}", s.lower())) for s in (long_form, entity.description)
    )
    return len(ours & theirs - _COMMON_WORDS) >= 2


def _ground(
    text: str, mention: Span, room: Span, defined: Mapping[str, Match | None], grounder: Grounder
) -> tuple[Grounded, ...]:
    name = with_tail(text, mention, room.end)
    matches = _matches(name.of(text), defined, grounder)
    before, start = prefixes_before(text, name, room.start)
    after, end = suffixes_after(text, name, room.end)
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


def _matches(name: str, defined: Mapping[str, Match | None], grounder: Grounder) -> list[Match]:
    match = defined.get(_form(name), usual := grounder.ground(name))
    if match is None or match.is_no_protein or not name_key(name):
        return []
    members = [] if usual.resolved else [grounder.ground(part) for part in members_of(name)]
    return members if members and all(member.resolved for member in members) else [match]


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
