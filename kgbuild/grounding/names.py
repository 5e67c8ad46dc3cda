"""Pure functions on the spelling of names."""

import re

from extractor.spelling import GREEK_NAMES, plain

_LATIN = {"alpha": "a", "beta": "b", "gamma": "g", "delta": "d", "epsilon": "e", "kappa": "k"}
_LATIN |= {"zeta": "z", "theta": "q"}
_HAS_LATIN = re.compile("|".join(_LATIN))
# Separators go, except that "1/2" must not become "12".
_SEPARATOR = re.compile(r"(?<=\d)([\W_]+)(?=\d)|[\W_]+")
_GREEK = re.compile("|".join(sorted(GREEK_NAMES, key=len, reverse=True)))


def squeeze(name: str) -> str:
    """The name without its hyphens, spaces and brackets, in its own case."""
    return _SEPARATOR.sub(lambda gap: "." if gap[1] else "", plain(name))


def name_key(name: str) -> str:
    """The normal form of Björne et al. 2010, section 4, under which names are looked up."""
    return squeeze(name).lower()


def latin_key(key: str) -> str:
    """Greek letters as gene symbols write them: "gsk3beta" is GSK3B."""
    return _HAS_LATIN.sub(lambda letter: _LATIN[letter[0]], key)


def distinguishers(name: str) -> list[str]:
    """The parts that tell a family's members apart, in which no spelling mistake is forgiven."""
    spelled = plain(name)
    parts = re.findall(r"\d+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])", spelled)
    marks = [part.lower() for part in parts if len(part) <= 4 or not part[1:].islower()]
    return marks + _GREEK.findall(spelled.lower())
