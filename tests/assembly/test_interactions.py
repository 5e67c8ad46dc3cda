import pytest

from kgbuild.assembly.paper import assemble, event_id
from tests.support import ev, reading

EXPRESSION = ev("expr", "expression", 1)
PHOSPHORYLATION = ev("phos", "phosphorylation", 1)

CASES = {
    "[Src] activates [STAT3]": (ev("up", "activates", 1, cause=0), "SRC + activity STAT3"),
    "[Src] up-regulates [STAT3]": (ev("up", "regulates", 1, cause=0), "SRC + expression STAT3"),
    "[Src] raises [STAT3] activity": (ev("up", "raises", 1, cause=0), "SRC + activity STAT3"),
    "[Src] alters [Myc] expression": (
        ev("reg", "alters", EXPRESSION, cause=0),
        "SRC 0 expression MYC",
    ),
    "[SOCS3] stops [STAT3] phosphorylation caused by [JAK2]": (
        ev("down", "stops", ev("up", "caused", PHOSPHORYLATION, cause=2), cause=0),
        "JAK2 + phosphorylation STAT3; SOCS3 - phosphorylation STAT3",
    ),
    # The cause's own factor
    "Decay of [Myc] raises [p21]": (
        ev("up", "raises", 1, cause=ev("cat", "Decay", 0)),
        "MYC - expression CDKN1A inferred",
    ),
    "[Myc] phosphorylation raises [p21]": (
        ev("up", "raises", 1, cause=ev("phos", "phosphorylation", 0)),
        "MYC 0 expression CDKN1A",
    ),
    # A loss turns the sign once, whether or not the extractor saw it
    "[Myc] siRNA raised [p21]": (
        ev("up", "raised", 1, cause=0),
        "MYC - expression CDKN1A inferred",
    ),
    "[Myc] shRNA raised [p21]": (
        ev("up", "raised", 1, cause=ev("down", "shRNA", 0)),
        "MYC - expression CDKN1A inferred",
    ),
    "Silencing by [siMyc] raised [p21]": (
        ev("up", "raised", 1, cause=ev("down", "Silencing", 0)),
        "MYC - expression CDKN1A inferred",
    ),
    "Loss of [Myc] expression raised [p21]": (
        ev("up", "raised", 1, cause=ev("expr", "expression", 0)),
        "MYC - expression CDKN1A inferred",
    ),
    "Inhibition of [Myc] by [Mxi1]": (ev("down", "Inhibition", 0, cause=1), "MXI1 - activity MYC"),
    "Loss of [TSC2], a repressor of [Myc]": (
        ev("down", "repressor", 1, cause=0),
        "TSC2 - expression MYC",
    ),
    "[Myc](L-KO) raised [p21]": (
        ev("up", "raised", 1, cause=0),
        "MYC - expression CDKN1A inferred",
    ),
    "The [TERT] promoter drives [Bax]": (ev("up", "drives", 1, cause=0), ""),
    "[Myc] siRNA lowered [Myc]": (ev("down", "lowered", 1, cause=0), ""),
    "[Myc] potentiates [EGFR] inhibitors": (ev("up", "potentiates", 1, cause=0), ""),
    "Mutant [KRAS] raised [Myc]": (ev("up", "raised", 1, cause=0), "KRAS 0 expression MYC"),
    "Mutant [KRAS] never raised [Myc]": (ev("up", "raised", 1, cause=0, negated=True), ""),
    # Reactions
    "[Calpain] cleaves [Bax]": (
        ev("up", "cleaves", ev("cat", "cleaves", 1), cause=0),
        "CAPN + cleavage BAX",
    ),
    "[SHP2] dephosphorylates [STAT3]": (
        ev("down", "dephosphorylates", ev("phos", "dephosphorylates", 1), cause=0),
        "PTPN11 - phosphorylation STAT3",
    ),
    "[SIRT1] deacetylates [FOXO1]": (
        ev("down", "deacetylates", 1, cause=0),
        "SIRT1 - acetylation FOXO1",
    ),
    "[Skp2] promotes ubiquitination of [p27]": (
        ev("up", "promotes", 1, cause=0),
        "SKP2 + ubiquitination CDKN1B",
    ),
    "[EGF] raised p-[Akt] expression": (
        ev("up", "raised", EXPRESSION, cause=0),
        "EGF + phosphorylation AKT",
    ),
    "[Fas] lowered [procaspase-8]": (ev("down", "lowered", 1, cause=0), "FAS 0 expression CASP8"),
    # Binding
    "[Max] binds [Myc]": (ev("bind", "binds", 0, 1), "MYC 0 binding MAX"),
    "[Max] associates with [Myc]": (ev("reg", "associates", 1, cause=0), "MYC 0 binding MAX"),
    "The [TERT] promoter binds [Myc]": (ev("bind", "binds", 0, 1), "MYC 0 dna_binding TERT"),
    "[Mxi1] stops [Myc] binding to [Max]": (
        ev("down", "stops", ev("bind", "binding", 1, 2), cause=0),
        "MYC 0 binding MAX; MXI1 - association MYC; MXI1 - association MAX",
    ),
    # Doubt
    "[Src] may raise [Myc] expression": (
        ev("up", "raise", EXPRESSION, cause=0, speculated=True),
        "SRC + expression MYC hedged",
    ),
    "[Src] never stops [STAT3] phosphorylation caused by [JAK2]": (
        ev("down", "stops", ev("up", "caused", PHOSPHORYLATION, cause=2), cause=0, negated=True),
        "JAK2 + phosphorylation STAT3; SRC - phosphorylation STAT3 denied",
    ),
    "Unexpressed [Src] raises [Myc]": (
        ev("up", "raises", 1, cause=ev("expr", "Unexpressed", 0, negated=True)),
        "SRC + expression MYC denied",
    ),
    # Names that are not what is acted on
    "[Akt] blocks [TNF]-induced necrosis": (ev("down", "blocks", 1, cause=0), ""),
    "[Akt] blocks [p53] target genes": (ev("down", "blocks", 1, cause=0), ""),
}


@pytest.mark.parametrize("marked", CASES)
def test_interactions(grounder, marked):
    event, expected = CASES[marked]
    found = [
        f"{i.source.entity.name} {'0+-'[i.sign]} {i.kind} {i.target.entity.name} {i.status}"
        + " inferred" * i.inferred
        for each in assemble(reading(marked, event), grounder).statements.values()
        for i in each
    ]
    assert "; ".join(found).replace(" asserted", "") == expected


def test_identity_ignores_wording_order_and_doubt_but_not_roles(grounder):
    def identity(marked, event):
        return event_id(list(assemble(reading(marked, event), grounder).statements)[-1])

    assert identity("[p53] binds [MDM2]", ev("bind", "binds", 0, 1)) == identity(
        "[Hdm2] never meets wild-type [TP53]", ev("bind", "meets", 0, 1, negated=True)
    )
    assert identity("[Src] cleaves [Myc]", ev("up", "cleaves", 1, cause=0)) == identity(
        "[Src] causes cleavage of [Myc]", ev("up", "causes", ev("cat", "cleavage", 1), cause=0)
    )
    assert identity("[Src] ups [Myc]", ev("up", "ups", 1, cause=0)) != identity(
        "[Src] ups [Myc]", ev("up", "ups", 0, cause=1)
    )


def binding_pairs(grounder, marked, pairs):
    found = reading(marked, *(ev("bind", "bind", a, b) for a, b in pairs))
    interactions = (i for each in assemble(found, grounder).statements.values() for i in each)
    return {"-".join(sorted([i.source.entity.name, i.target.entity.name])) for i in interactions}


def test_respectively_pairs_in_order(grounder):
    marked, every = "[EGF] and [HGF] bind [EGFR] and [MET]", [(0, 2), (0, 3), (1, 2), (1, 3)]
    assert binding_pairs(grounder, f"{marked}, respectively.", every) == {"EGF-EGFR", "HGF-MET"}
    assert len(binding_pairs(grounder, f"{marked}. Both rose, respectively.", every)) == 4


def test_no_pair_spans_a_contrast(grounder):
    marked = "[EGF] can bind [EGFR], whereas [HGF] takes [MET]."
    assert binding_pairs(grounder, marked, [(0, 1), (0, 3)]) == {"EGF-EGFR"}
