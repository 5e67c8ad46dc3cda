"""What the wording of a found event adds to its type.

The corpora tell neither cleavage from degradation nor amount from activity. Nothing here finds an
event; it only refines one that the networks found.
"""

import re

from extractor.spelling import plain
from extractor.types import EventType, Span
from kgbuild.grounding.context import Grounded
from kgbuild.grounding.terms import Relation, participle_after

CLEAVAGE = "Cleavage"
_STEMS = {
    "phosphorylat": "phosphorylation",
    "ubiquit": "ubiquitination",
    "acetylat": "acetylation",
    "methylat": "methylation",
    "sumoylat": "sumoylation",
    "neddylat": "neddylation",
    "glycosylat": "glycosylation",
    "hydroxylat": "hydroxylation",
    "palmitoylat": "palmitoylation",
}
# Event type -> the kind of interaction, and whether the event makes more or less of it.
MODIFICATIONS = (
    {kind.title(): (kind, 1) for kind in _STEMS.values()}
    | {f"De{kind}": (kind, -1) for kind in _STEMS.values()}
    | {CLEAVAGE: ("cleavage", 1)}
)
# The reaction that has made each form of a protein.
REACTION_OF_FORM: dict[Relation, str] = {
    Relation.PHOSPHORYLATED: EventType.PHOSPHORYLATION,
    Relation.CLEAVED: CLEAVAGE,
}
_STEM = re.compile(rf"(de-?|hypo)?({'|'.join(_STEMS)})")
_NOUN = rf"[\w-]*(?:(?:{'|'.join(_STEMS)})\w*ion|cleavage|degradation)"
_NOUN_AFTER = re.compile(rf" ({_NOUN})\b(?! of)", re.I)
_NOUN_BEFORE = re.compile(rf"\b({_NOUN}) of \Z", re.I)
_PARTICLE = re.compile(r"\b(?:up|down|de|over|under|transcriptional(?:ly)?)[- ]\Z", re.I)

_OF_AMOUNT = re.compile(
    r"(?:up|down)[- ]?regul|express|induc|accumul|stabili|increas|decreas|reduc|elevat|lower|rais"
    r"|transcription|repress|transactiv|deplet|silenc|knock"
)
_AMOUNT = r"(?:levels?|amounts?|abundance|expression|stability|accumulation|production|content)"
_ACTIVITY = r"(?:activit(?:y|ies)|activation|signall?ing|pathways?|function|axis|cascade)"
_AFTER = re.compile(rf" (?:\w+(?:al|ic) )?(?:(?P<amount>{_AMOUNT})|{_ACTIVITY})\b", re.I)
_BEFORE = re.compile(rf"\b(?:(?P<amount>{_AMOUNT})|{_ACTIVITY}) of \Z", re.I)
_REACH = 40


def trigger_word(text: str, trigger: Span) -> str:
    particle = _PARTICLE.search(text, max(0, trigger.start - 20), trigger.start)
    return plain(text[particle.start() if particle else trigger.start : trigger.end]).lower()


def reaction_named(word: str) -> str | None:
    """The type of event that a word such as "cleaves" or "deacetylation" names."""
    if found := _STEM.search(word.lower()):
        return f"De{_STEMS[found[2]]}" if found[1] else _STEMS[found[2]].title()
    if "cleav" in word.lower():
        return CLEAVAGE
    return EventType.PROTEIN_CATABOLISM if "degrad" in word.lower() else None


def reaction_on(text: str, protein: Grounded) -> str | None:
    """The reaction that a term speaks of: "p-Akt", "cleaved PARP", "ubiquitination of p53"."""
    if protein.relation in REACTION_OF_FORM:
        return REACTION_OF_FORM[protein.relation]
    found = _beside(text, protein.term, _NOUN_BEFORE, _NOUN_AFTER)
    return reaction_named(found[1]) if found else None


def speaks_of_amount(text: str, trigger: Span, protein: Grounded) -> bool:
    """Whether a regulation of a bare protein changes how much there is, not how active it is."""
    if protein.relation in (Relation.TRANSCRIPT, Relation.REGULATORY_ELEMENT):
        return True
    if found := _beside(text, protein.term, _BEFORE, _AFTER):
        return bool(found["amount"])
    return bool(_OF_AMOUNT.search(trigger_word(text, trigger)))


def only_modifies(text: str, trigger: Span, protein: Grounded) -> bool:
    """Whether the name only qualifies another noun, as TRAIL does in "TRAIL-induced death"."""
    word = participle_after(text, protein.term)
    return word is not None and not trigger.overlaps(word)


def _beside(
    text: str, term: Span, before: re.Pattern[str], after: re.Pattern[str]
) -> re.Match[str] | None:
    return after.match(text, term.end) or before.search(
        text, max(0, term.start - _REACH), term.start
    )
