"""Which entities each mention of a document names, given the document's other names."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from extractor.types import Span
from kgbuild.grounding.abbreviations import definitions
from kgbuild.grounding.generic import is_fragment, is_generic
from kgbuild.grounding.grounder import Grounder, Match, Method, unresolved
from kgbuild.grounding.lexicon import Entity, Source
from kgbuild.grounding.lists import continued, with_tail
from kgbuild.grounding.names import name_key, squeeze

# Where the lexicon gives no good reason to see a protein, the tagger must be this sure of one.
# Below it, most such mentions are drugs, cell lines and pieces of longer names.
_SURE = 0.97
_COMMON_WORDS = {"protein", "factor", "cell", "cells", "family", "member", "associated", "related"}
_PROTEIN_WORD = re.compile(
    r"protein|factor|ligand|receptor|activator|homolog|(?<!dise)ases?\b", re.I
)
_CODE_NUMBER = re.compile(r"[-\u2010\u2011]\d{3,}")  # makes a drug of a symbol: SKI-606

Meanings = dict[Span, tuple[Span, list[Match]]]


def meanings(text: str, mentions: Mapping[Span, float], grounder: Grounder) -> Meanings:
    """Each mention's full extent, and its matches: several for a list, none for no protein."""
    short_forms, long_forms = _defined(text, mentions, grounder)
    usual = (grounder.ground(mention.of(text)) for mention in mentions)
    named = {match.entity for match in usual if match.resolved and not _is_weak(match)}
    found: Meanings = {}
    name, end = "", 0
    for mention, following in pairwise([*mentions, Span(len(text), len(text))]):
        extent = with_tail(text, mention, following.start)
        name = continued(name, text[end : extent.start], extent.of(text)) or extent.of(text)
        end = extent.end
        if mention in long_forms:
            matches = long_forms[mention]
        elif _form(name) in short_forms:
            matches = [match for match in [short_forms[_form(name)]] if match]
        elif is_generic(name) or _CODE_NUMBER.match(text, end):
            matches = []
        else:
            matches = list(_undefined(name, mentions[mention], named, grounder))
        found[mention] = extent, matches
    return found


def _undefined(name: str, sure: float, named: set[Entity], grounder: Grounder) -> Iterator[Match]:
    match, *others = grounder.ground_each(name)
    if others:
        yield from (match, *others)
    elif match.resolved and (match.entity in named or not _is_weak(match)):
        yield match
    elif sure >= _SURE and not match.is_no_protein and not is_fragment(name):
        # Three letters can stand for too much to go by a synonym alone.
        terse = match.listed and re.fullmatch(r"[A-Za-z]{1,3}", match.listed.spelling)
        yield unresolved(name) if terse else match


def _is_weak(match: Match) -> bool:
    """A near miss, or a synonym of letters alone, which may as well be some other word."""
    listed = match.listed
    wordlike = listed is not None and listed.source >= Source.SYNONYM and listed.spelling.isalpha()
    return wordlike or match.method is Method.FUZZY


def _form(name: str) -> str:
    return squeeze(name).removesuffix("s")


def _defined(
    text: str, mentions: Mapping[Span, float], grounder: Grounder
) -> tuple[dict[str, Match | None], dict[Span, list[Match]]]:
    """What each short form means (None: no protein), and the mentions inside their long forms."""
    at = {n: mention for mention in mentions for n in range(mention.start, mention.end)}
    short_forms: dict[str, Match | None] = {}
    long_forms: dict[Span, list[Match]] = {}
    for short, span in definitions(text):
        tagged = mentions[at[span.end - 1]] if span.end - 1 in at else 0.0
        meaning = _meaning(short, span.of(text), tagged, grounder)
        short_forms.setdefault(_form(short), meaning)
        if meaning is None or not meaning.resolved:
            continue
        known = grounder.ground(span.of(text)).resolved
        for mention in {at[n] for n in range(span.start, span.end) if n in at}:
            unknown = not grounder.ground(mention.of(text)).resolved
            if mention.end <= span.end and (unknown or (known and span.contains(mention))):
                # The "p53" of "p53-binding protein 1 (53BP1)" is only a part of that name.
                long_forms[mention] = [meaning] if mention.end == span.end else []
    return short_forms, long_forms


def _meaning(short: str, long_form: str, tagged: float, grounder: Grounder) -> Match | None:
    """`tagged` is the tagger's confidence that the long form ends in a protein."""
    spelled, usual = grounder.ground(long_form), grounder.ground(short)
    lexicon = grounder.lexicon
    relatives = {*lexicon.members(usual.entity.id), *lexicon.families(usual.entity.id)}
    listed = usual.listed if usual.resolved else None
    established = listed is not None and listed.source < Source.FULL_NAME and len(short) > 2
    if spelled.resolved and not is_generic(long_form):
        overrules = not established or _is_full_name(long_form, spelled)
        return spelled if overrules and spelled.entity.id not in relatives else usual
    candidates = (e for e in (usual.entity, *usual.rivals) if e.id not in relatives)
    described = [entity for entity in candidates if _describes(long_form, entity)]
    if len(described) == 1:
        return grounder.ground(described[0].id)
    if established and _PROTEIN_WORD.search(long_form):
        return usual
    if usual.is_no_protein or is_generic(long_form):
        return None
    return usual if tagged >= _SURE or (tagged and usual.resolved) else None


def _is_full_name(name: str, match: Match) -> bool:
    listed = match.listed
    if listed is None or listed.source >= Source.SYNONYM:
        return False
    return bool(match.affixes) or name_key(listed.spelling) == name_key(name)


def _describes(long_form: str, entity: Entity) -> bool:
    ours, theirs = (
        set(re.findall(r"[a-z]{4,}", s.lower())) for s in (long_form, entity.description)
    )
    return len(ours & theirs - _COMMON_WORDS) >= 2
