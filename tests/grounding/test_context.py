import pytest

from kgbuild.grounding.context import ground_mentions
from tests.support import reading


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[Caspases-2, -6 and -7] rose.", "CASP2 CASP6 CASP7"),
        ("[Caspase-2], -6 and -7 rose.", "CASP2 CASP6 CASP7"),
        ("[Caspase-2], -[6] and -[7] rose in [3] days.", "CASP2 CASP6 CASP7"),
        ("[interleukin (IL)-6] and [tyrosine kinases], [proteins] and [SKI]-606", "IL6"),
        ("[TNF]-related apoptosis-inducing ligand ([TRAIL])", "TNFSF10"),
        ("[HAT] and [α3] were found", "hat"),
        ("[PARPi], [tBid] and [Otub1](D88A)", "PARP1:reagent BID:cleaved OTUB1:mutant"),
        ("[Caspase-2], -[6 and -7] rose.", "CASP2 CASP6 CASP7"),
        ("by blocking [sirtuin 1] ([SIRT1])-mediated repair", "SIRT1 SIRT1"),
        ("[Myc] siRNA-mediated death", "MYC:reagent"),
        ("After depletion of [MDM2], [p53] rose", "MDM2:loss TP53"),
        (
            "After depletion of [MDM2], [p53] and [p21] rose",
            "MDM2:loss TP53:unclear CDKN1A:unclear",
        ),
        ("Depletion of [MDM2], [p53] or [p21] did it", "MDM2:loss TP53:loss CDKN1A:loss"),
        ("It took loss of [MDM2], and [p53] rose", "MDM2:loss TP53"),
        ("Loss of [PTEN] and [Akt] overexpression", "PTEN:loss AKT"),
        ("Overexpression of [Akt] or [PTEN] knockdown", "AKT PTEN:loss"),
        ("Unlike [Akt], [PTEN] knockdown", "AKT PTEN:loss"),
        ("the [epidermal growth factor (EGF) receptor]", "EGFR"),
        ("the [epidermal growth factor] ([EGF]) receptor", "EGF:other EGF:other"),
        ("[Toll-like receptor (TLR) 4]", "TLR4"),
        ("[nuclear factor of activated T cells] ([NFAT])", "NFAT NFAT"),
        ("[eukaryotic translation initiation factor 2α] ([eIF2α])", "EIF2S1 EIF2S1"),
        ("[Fatty acid synthase] ([FAS])", "FASN FASN"),
        ("[Bcl-2] proteins and [Ras] proteins", "BCL2:other RAS"),
        ("[Bax] and [Bak] proteins", "BAX BAK1"),
        ("double-stranded RNA-activated protein kinase ([PKR])", "EIF2AK2"),
        ("[p38 mitogen-activated protein kinase] ([MAPK])", "p38 MAPK"),
        ("[IL-2], 6 hours later", "IL2"),
        ("[JAK1/2] and [MEK1/2]", "JAK1 JAK2 MEK"),
        ("[Fas] ligand", "FASLG"),
        ("[Rho] family and a [Bax] homologue", "RHO BAX:other"),
        ("Androgen receptor ([AR]) and [AR]", "AR AR"),
        ("[Amphiregulin] ([AR]) and [AR]", "AREG AREG AREG"),
        ("Coronary artery disease ([CAD]) is common. [CAD] kills.", ""),
        ("[Estrogen receptor alpha] ([ERα])", "ESR1 ESR1"),
        ("the [Myc] promoter", "MYC:regulatory_element"),
        ("[Myc] siRNA and [Max]", "MYC:reagent MAX"),
        ("[Myc]-/- and [Max](+/-) mice", "MYC:reagent MAX:reagent"),
        ("Depletion of [Myc] or [Max]", "MYC:loss MAX:loss"),
        ("[Myc] or [Max] knockdown", "MYC:loss MAX:loss"),
        ("[Myc] and [Max] inhibitors", "MYC:unclear MAX:reagent"),
        ("Loss of [sirtuin 1] ([SIRT1])", "SIRT1:loss SIRT1:loss"),
        ("[sirtuin 1] ([SIRT1]) deficiency", "SIRT1:loss SIRT1:loss"),
        ("[Myc] inhibition of [Max]", "MYC MAX:loss"),
        ("knockdown of mutant [KRAS]", "KRAS:mutant"),
        ("a dominant negative mutant of [Rac1]", "RAC1:dominant_negative"),
        ("anti-[EGFR] and anti-[CD95]", "EGFR:antibody FAS:agonist"),
        ("a blocking anti-[CD95] antibody", "FAS:reagent"),
    ],
)
def test_mentions_in_their_text(grounder, marked, expected):
    found = reading(marked)
    groundings = ground_mentions(found.document.text, found.annotation.mentions, grounder)
    terms = [f"{g.entity.name}:{g.relation}" for each in groundings.values() for g in each]
    assert " ".join(terms).replace(":equivalent", "") == expected


def test_an_unsure_tagger_needs_the_lexicon_to_agree(grounder):
    found = reading("[KRAS], [baicalin] and [Tel]")
    unsure = dict.fromkeys(found.annotation.mentions, 0.8)
    groundings = ground_mentions(found.document.text, unsure, grounder)
    assert [[g.entity.name for g in each] for each in groundings.values()] == [["KRAS"], [], []]
