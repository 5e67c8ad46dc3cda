"""Words that describe a kind of protein without naming one."""

import re

from extractor.spelling import GREEK_NAMES, plain

_WORDS = frozenset(
    """
    activated activator adaptor and anti antiapoptotic antibody antigen apoptosis apoptotic
    associated atpase binding bh3 box cell channel chaperone chemokine complex cysteine cytokine
    deacetylase death dependent deubiquitinase dna domain e1 e2 e3 effector enzyme factor family
    gene glycoprotein growth gtpase helicase immunoglobulin inflammatory inhibitor isomerase kinase
    ligand ligase like lipase lncrna marker member membrane microrna mir mirna
    mitochondrial molecule nuclear of oncogene oncoprotein only pan peroxidase phosphatase phospho
    pro proapoptotic prosurvival protease protein receptor regulator related rna ser serine
    signaling subunit suppressor surface survival threonine thr transcription transferase
    transporter tumor tumour type tyrosine
    """.split()
)
_SUBUNIT = re.compile(rf"\A(?:{'|'.join(GREEK_NAMES[:5])})\W?\d*\Z")  # "alpha3", of what?


def _specific_words(name: str) -> list[str]:
    words = re.findall(r"[^\W_]+", _SUBUNIT.sub("", plain(name).lower()))
    return [word for word in words if word not in _WORDS and word.removesuffix("s") not in _WORDS]


def is_generic(name: str) -> bool:
    """As "tyrosine kinases" is, even though some gene may have it as a synonym."""
    return not _specific_words(name)


def is_fragment(name: str) -> bool:
    """As "factor 4" is, unless the lexicon knows it."""
    return all(len(word) < 2 or word.isdigit() for word in _specific_words(name))
