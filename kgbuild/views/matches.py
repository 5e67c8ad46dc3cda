"""A grounding with its reasons, as `kg ground` shows it."""

from kgbuild.grounding.grounder import Match, Method
from kgbuild.grounding.lexicon import Source
from kgbuild.grounding.terms import overall

_SOURCES = {
    Source.COMMON_NAME: "a common name",
    Source.SYMBOL: "the HGNC symbol",
    Source.FAMPLEX_NAME: "a name in FamPlex",
    Source.FULL_NAME: "the full name",
    Source.SYNONYM: "an HGNC or NCBI synonym",
    Source.RODENT_NAME: "a name of the mouse or rat ortholog",
}


def match_row(name: str, match: Match) -> dict[str, object]:
    return {
        "query": name,
        "entity": match.entity.id,
        "name": match.entity.name,
        "description": match.entity.description,
        "method": match.method.value,
        "relation": overall(affix.relation for affix in match.affixes).value,
        "why": "; ".join(_reasons(match)),
    }


def _reasons(match: Match) -> list[str]:
    reasons = [f'stripped "{affix.words}" ({affix.relation})' for affix in match.affixes]
    rivals = ", ".join(entity.name for entity in match.rivals)
    if match.is_no_protein:
        return [*reasons, "usually not a protein"]
    if match.listed:
        near = "one letter from " if match.method is Method.FUZZY else ""
        reasons.append(f'{near}"{match.listed.spelling}", {_SOURCES[match.listed.source]}')
        return reasons + [f"preferred to {rivals}"] * bool(rivals)
    if match.method is Method.IDENTIFIER:
        return [*reasons, "its identifier"]
    return [f"shared by {rivals}" if rivals else "not in the lexicon"]
