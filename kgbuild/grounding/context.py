"""A document's mentions as entities, with what the words around each say about it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from extractor.types import Span
from kgbuild.grounding.grounder import Grounder, Match
from kgbuild.grounding.lexicon import Entity
from kgbuild.grounding.lists import coordinated
from kgbuild.grounding.meanings import meanings
from kgbuild.grounding.terms import (
    Affix,
    Relation,
    overall,
    participle_after,
    prefixes_before,
    suffixes_after,
)

_OWN_NOUN = r"(?:over-?expression|up-?regulation|activation|stimulation|treatment|addition)"
_OWN_NOUN_AFTER = re.compile(rf" {_OWN_NOUN}\b", re.I)
_OWN_NOUN_BEFORE = re.compile(rf"(?:{_OWN_NOUN}|expression) of \Z", re.I)
_OPENS_CLAUSE = re.compile(r"\b(?:after|upon|following|on|with|despite|by|in|through) \Z", re.I)
_REACH = 30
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
_Found = dict[Span, tuple[Grounded, ...]]


def ground_mentions(text: str, mentions: Mapping[Span, float], grounder: Grounder) -> Groundings:
    """Each mention's entities: several for a list, none for what is no protein."""
    found, spans = {}, list(mentions)
    for n, (mention, (name, matches)) in enumerate(meanings(text, mentions, grounder).items()):
        room = Span(
            spans[n - 1].end if n else 0, spans[n + 1].start if n + 1 < len(spans) else len(text)
        )
        found[mention] = _with_term(text, mention, name, room, matches, grounder)
    _share_with_aliases(text, found, grounder)
    for items in coordinated(text, [mention for mention in found if found[mention]]):
        _share_along_list(text, found, items)
    return found


def _with_term(
    text: str, mention: Span, name: Span, room: Span, matches: list[Match], grounder: Grounder
) -> tuple[Grounded, ...]:
    before, start = prefixes_before(text, name, room.start)
    after, end = suffixes_after(text, name, room.end)
    if participle_after(text, Span(start, end)) and any(map(_governs_the_noun, before)):
        before, start = [], name.start  # "blocking TNF-induced death" does not block TNF
    if after and after[0].words == "proteins" and text.endswith((" and ", " or "), 0, start):
        after = after[1:]  # the plural of "Bax and Bak proteins" is the list's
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


def _widen(found: _Found, mention: Span, term: Span, relations: Sequence[Relation]) -> None:
    """Make a mention part of a neighbour's term."""
    whole = Span(min(term.start, mention.start), max(term.end, mention.end))
    found[mention] = tuple(
        replace(g, relation=overall([g.relation, *relations]), term=whole) for g in found[mention]
    )


def _share_with_aliases(text: str, found: _Found, grounder: Grounder) -> None:
    """In "loss of sirtuin 1 (SIRT1)" and "(EGF) receptor", the affixes belong to both names."""
    for a, b in pairwise(mention for mention in found if found[mention]):
        left, alias = found[a][0], _ALIAS.match(text, a.end)
        if alias and left.entity == found[b][0].entity and alias.end() == b.end + 1:
            after, end = suffixes_after(text, Span(a.start, alias.end()), len(text))
            relations = [left.relation, *(grounder.settle(x, left.entity).relation for x in after)]
            for mention in (a, b):
                _widen(found, mention, Span(left.term.start, end), relations)


def _share_along_list(text: str, found: _Found, items: Sequence[Span]) -> None:
    """In "loss of A or B" and "A and B knockdown", both are lost."""
    first, last = found[items[0]][0], found[items[-1]][0]
    lead = text[max(0, first.term.start - _REACH) : first.term.start]
    if first.relation is Relation.LOSS and not _OWN_NOUN_AFTER.match(text, last.term.end):
        # In "after loss of A, B and C rose", the comma may end the clause.
        sure = text[items[0].end] != "," or not _OPENS_CLAUSE.search(lead)
        for item in items[1:]:
            _widen(found, item, first.term, [Relation.LOSS if sure else Relation.UNCLEAR])
    follows = last.relation in _TAKEN_AWAY and items[-1].end < last.term.end
    if follows and first.relation not in _TAKEN_AWAY and not _OWN_NOUN_BEFORE.search(lead):
        for item in items[:-1]:
            # "TRAIL and MEK inhibitors" may or may not inhibit TRAIL, so it gets no sign.
            sure = last.relation is Relation.LOSS or text[item.end] == "/"
            _widen(found, item, last.term, [last.relation if sure else Relation.UNCLEAR])
