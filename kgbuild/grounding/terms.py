"""Term-GGP mapping (Björne et al. 2010, section 3): the words around a gene or product's name.

An affix says how the whole term relates to the name in it. The same table strips affixes inside a
mention and reads those just outside it, since taggers differ in how much they mark.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from extractor.types import Span


class Relation(StrEnum):
    """Of a term to the protein named in it. Where a term has several, the first here counts."""

    OTHER = "other"  # a different molecule: "p53 target", "Bcl-2 homologue"
    AGONIST = "agonist"
    DOMINANT_NEGATIVE = "dominant_negative"
    MUTANT = "mutant"
    UNCLEAR = "unclear"  # an affix may or may not reach this name
    REAGENT = "reagent"  # something that takes the protein away: siRNA, inhibitor, null cells
    LOSS = "loss"  # the taking away itself: "knockdown of", "deficiency"
    ANTIBODY = "antibody"
    CLEAVED = "cleaved"
    PHOSPHORYLATED = "phosphorylated"
    REGULATORY_ELEMENT = "regulatory_element"
    PRECURSOR = "precursor"
    TRANSCRIPT = "transcript"
    ISOFORM = "isoform"
    COMPONENT = "component"
    RECOMBINANT = "recombinant"
    SUBCLASS = "subclass"
    EQUIVALENT = "equivalent"
    # Equivalent if the protein is one ("Akt kinase", "Fas receptor"), else other ("Rho kinase").
    # Only a family can be "proteins": "Bcl-2 proteins" is not BCL2.
    CLASS = "class"


_GAP = r"[\s\-\u2010-\u2015]"
_RNAI = (
    r"(?:(?:lentiviral|specific) )?(?:s[ih]-?RNAs?|sgRNAs?|RNAi|RNA interference|morpholinos?"
    r"|(?:small|short) (?:interfering|hairpin) RNAs?|anti-?sense(?: oligo\w+| RNAs?)?)"
)
_DRUG = r"(?:inhibitors?|antagonists?|blockers?|degraders?)"
_TAKING = (
    r"(?:knock(?:ing|ed)?[ -]?(?:down|out)s?|silencing|depletion|deletion|ablation|loss|deficiency"
    r"|inhibition|blockade|inactivation|disruption|down-?regulation|suppression|neutrali[sz]ation"
    r"|haploinsufficiency)"
)
_BLOCKING = r"(?:neutrali[sz]ing|blocking|antagonistic|inhibitory)"
_ANTIBODY = r"(?:monoclonal )?(?:antibod(?:y|ies)|m?Abs?)"
_DOMINANT = r"dominant[ -](?:negative|interfering|inhibitory)"
_FORM_OF = r"(?: (?:forms?|mutants?|versions?|variants?|constructs?)(?: of)?)?"
_GENOTYPE = r"\(?[-+\u2212\u2013]/[-\u2212\u2013]\)?"

_PREFIXES = {
    Relation.OTHER: r"(?:homolog(?:ue)?s?|targets?|substrates?|ligands?|receptors?) (?:of|for)",
    Relation.AGONIST: (
        rf"agonist(?:ic)?(?: {_ANTIBODY} (?:to|against))?|(?:agonists?|activators?) of"
        rf"|constitutively[ -]activ(?:e|ated){_FORM_OF}|myr"
    ),
    Relation.DOMINANT_NEGATIVE: rf"{_DOMINANT}{_FORM_OF}|(?-i:dn|DN)",
    Relation.MUTANT: (
        r"mutant|mutated|truncated|(?:mutants?|mutations?|fragments?|variants?) (?:of|in)"
        rf"|(?:kinase|catalytically|phosphatase)[ -](?:dead|inactive|deficient|defective){_FORM_OF}"
        rf"|(?:non-?phosphorylatable|non-?degradable|uncleavable){_FORM_OF}"
    ),
    Relation.REAGENT: (
        rf"{_RNAI}(?: (?:directed |specific |targeted )?(?:against|targeting|to|for|of))?"
        rf"|{_DRUG} (?:of|for|against)|{_BLOCKING} {_ANTIBODY} (?:to|against|for)"
        rf"|{_BLOCKING} anti|lacking|(?:deficient|null) (?:in|for)|devoid of|s[ih](?=-)"
    ),
    Relation.LOSS: (
        rf"(?:{_TAKING}|absence|lack|blocking|blockage|reduction|removal) of"
        r"|knock(?:ing)?[ -]?(?:down|out)|silenc(?:ing|ed)|(?:deplet|delet|ablat|inhibit|block"
        r"|suppress|inactivat|down-?regulat|neutrali[sz]|disrupt|antagoni[sz]|target)ing"
    ),
    Relation.ANTIBODY: rf"anti|{_ANTIBODY} (?:to|against)",
    Relation.CLEAVED: r"cleaved(?: forms? of)?|(?-i:cl)",
    Relation.PHOSPHORYLATED: r"phospho(?:r|rylated)?(?: forms? of)?|p(?=\W)",
    Relation.REGULATORY_ELEMENT: r"(?:promoters?|enhancers?)(?: regions?)? of",
    Relation.PRECURSOR: r"pro|pre",
    Relation.COMPONENT: r"(?:domains?|subunits?|termin(?:us|i)) of",
    Relation.RECOMBINANT: r"recombinant|exogenous|ectopic|(?-i:E?GFP|YFP|GST|FLAG|Flag|HA|Ad|rh)",
    Relation.SUBCLASS: (
        r"human|mouse|murine|rat|mammalian|bovine|porcine|endogenous|nuclear|cytosolic"
        r"|cytoplasmic|mitochondrial|soluble"
    ),
    Relation.EQUIVALENT: (
        r"wild[ -]?type|wt|full[ -]length|the|total|activated|active|protein|kinase"
        r"|(?:proto-?)?onco(?:gene|protein)|tumou?r[ -]suppressor|transcription factor"
    ),
}
_SUFFIXES = {
    Relation.OTHER: (
        r"homolog(?:ue)?s?|like|mimetics?|target genes?|substrates?|ratios?"
        r"|(?:binding|interacting|associated|related) (?:proteins?|partners?|factors?|genes?)"
    ),
    Relation.AGONIST: rf"agonist(?:s|ic {_ANTIBODY})?|activators?(?! of)",
    Relation.DOMINANT_NEGATIVE: rf"{_DOMINANT}|(?-i:DN)",
    Relation.MUTANT: (
        r"(?:point |deletion |missense )?muta(?:nts?|tions?|ted)|variants?|fragments?|peptides?"
        r"|kinase[ -]dead|(?-i:\(?[A-Z]\d{2,4}[A-Z]\)?)"
    ),
    Relation.REAGENT: (
        rf"(?:(?:specific|selective|targeting|targeted)[ -])?(?:{_RNAI}|{_DRUG}(?! of))"
        rf"|{_BLOCKING} {_ANTIBODY}|null|deficient|(?-i:c?KO|KD|\([\w-]{{0,9}}KO\))"
        rf"|(?<=-)(?:depleted|silenced|deleted|ablated|negative)|{_GENOTYPE}"
    ),
    Relation.LOSS: rf"(?:(?:genetic|pharmacological|expression|activity) )?{_TAKING}(?! of)",
    Relation.ANTIBODY: _ANTIBODY,
    Relation.REGULATORY_ELEMENT: (
        r"(?:(?:proximal|distal|core) )?(?:promoters?|enhancers?)(?! of)|loc(?:us|i)"
        r"|(?:regulatory|5'[ -]flanking) (?:regions?|sequences?)"
    ),
    Relation.PRECURSOR: r"precursors?|zymogens?",
    Relation.TRANSCRIPT: r"mRNAs?|transcripts?",
    Relation.ISOFORM: r"isoforms?",
    Relation.COMPONENT: r"subunits?|domains?|[NC][ -]termin(?:us|al)",
    Relation.RECOMBINANT: r"cDNAs?|plasmids?|transgenes?|(?-i:E?GFP|YFP)",
    Relation.EQUIVALENT: (
        r"protein|genes?|(?:proto-?)?onco(?:genes?|proteins?)|tumou?r[ -]suppressor"
        r"|transcription factors?|(?:homo)?dimers?|complex(?:es)?|members?|(?-i:WT)"
    ),
    Relation.CLASS: (
        r"(?:protein |tyrosine )?(?:kinase|phosphatase|receptor|ligand|family)s?|proteins"
    ),
}
# Written onto a symbol with no gap, and told from it by case: siPTEN, pAkt, hTERT.
_GLUED = {
    Relation.DOMINANT_NEGATIVE: r"dn(?=[A-Z])",
    Relation.MUTANT: r"mut(?=[A-Z]|p\d)",
    Relation.REAGENT: r"s[ih](?=[A-Z]|p\d|[a-z]-[A-Z])",
    Relation.CLEAVED: r"t(?=B[Ii][Dd]\b)|c-(?=PARP|[Cc]asp)",
    Relation.PHOSPHORYLATED: r"p(?=[A-Z]|p\d)|gamma-?(?=H2A)",
    Relation.PRECURSOR: r"[Pp]ro(?=[A-Z]|caspase|cathepsin)",
    Relation.RECOMBINANT: r"r[hm](?=[A-Z])",
    Relation.SUBCLASS: r"[hm](?=[A-Z])",
    Relation.EQUIVALENT: r"wt(?=[A-Z]|p\d)",
}
_REACH = 60  # characters; longer than any affix
_MOST_AFFIXES = 5


def _either(patterns: Mapping[Relation, str]) -> str:
    return "|".join(f"(?P<{relation.name}>{pattern})" for relation, pattern in patterns.items())


_PREFIX = rf"(?<![^\W_])(?:{_either(_PREFIXES)}){_GAP}"
_SUFFIX = rf"(?:(?={_GENOTYPE}|\()|{_GAP})(?:{_either(_SUFFIXES)})(?![^\W_])"
_STARTS = re.compile(_PREFIX, re.I)
_PRECEDES = re.compile(rf"{_PREFIX}\Z", re.I)
_FOLLOWS = re.compile(_SUFFIX, re.I)
_ENDS = re.compile(rf"{_SUFFIX}\Z", re.I)
_STARTS_GLUED = re.compile(_either(_GLUED))
_ENDS_GLUED = re.compile(r"(?<=[A-Z\d]{2})(?P<REAGENT>is?)\Z")  # PARPi, an inhibitor
# After the name's alias, or the bracket that closes the alias itself.
_PARTICIPLE = re.compile(
    r"(?: ?\([^()]{1,30}\)|\))?"
    rf"({_GAP}(?:induced|mediated|(?:in)?dependent|triggered|driven|evoked)\b"
    r"|[-\u2010\u2011\u2013](?:\w+ed|\w+ing|positive|resistant|sensitive|responsive|specific)\b)"
)


@dataclass(frozen=True, slots=True)
class Affix:
    words: str
    relation: Relation


def _affix(found: re.Match[str]) -> Affix:
    name = str(found.lastgroup)
    return Affix(found[name], Relation[name])


def without_prefix(term: str) -> tuple[Affix, str] | None:
    found = _STARTS_GLUED.match(term) or _STARTS.match(term)
    return (_affix(found), term[found.end() :]) if found else None


def without_suffix(term: str) -> tuple[Affix, str] | None:
    found = _ENDS.search(term, 1) or _ENDS_GLUED.search(term)
    return (_affix(found), term[: found.start()]) if found else None


def prefixes_before(text: str, name: Span, limit: int) -> tuple[list[Affix], int]:
    """The affixes that lead up to a name, back to `limit`, and where they start."""
    affixes, start = list[Affix](), name.start
    while len(affixes) < _MOST_AFFIXES and (
        found := _PRECEDES.search(text, max(limit, start - _REACH), start)
    ):
        affixes.append(_affix(found))
        start = found.start()
    return affixes, start


def suffixes_after(text: str, name: Span, limit: int) -> tuple[list[Affix], int]:
    """The affixes that follow a name, up to `limit`, and where they end."""
    affixes, end = list[Affix](), name.end
    while len(affixes) < _MOST_AFFIXES and (found := _FOLLOWS.match(text, end)):
        if found.end() > limit:
            break
        affixes.append(_affix(found))
        end = found.end()
    return affixes, end


def participle_after(text: str, term: Span) -> Span | None:
    """The word that makes a term qualify the next noun, as in "TRAIL-induced death"."""
    found = _PARTICIPLE.match(text, term.end)
    return Span(*found.span(1)) if found else None


def overall(relations: Iterable[Relation]) -> Relation:
    present = set(relations)
    return next((relation for relation in Relation if relation in present), Relation.EQUIVALENT)
