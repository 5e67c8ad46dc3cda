"""One ASCII spelling for text that journals print in several ways."""

import unicodedata

GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma sigma tau upsilon phi chi psi omega"
).split()

_PLAIN = str.maketrans(
    {chr(0x3B1 + n): name for n, name in enumerate(GREEK_NAMES)}
    | {chr(0x391 + n): name.title() for n, name in enumerate(GREEK_NAMES)}
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u2032", "'")
    # Look-alikes that stand in for beta, kappa and epsilon, and the soft hyphen.
    | {"\u00df": "beta", "\u0138": "kappa", "\u043a": "kappa", "\u025b": "epsilon", "\u00ad": ""}
)


def plain(text: str) -> str:
    """Greek letters by name and every dash as a hyphen, as the training corpora have them."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN)
