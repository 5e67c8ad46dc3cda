import csv
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.grounding.grounder import Method
from kgbuild.grounding.names import name_key
from kgbuild.grounding.terms import overall


@pytest.mark.parametrize(
    ("name", "entity"),
    [
        ("p53", "uniprot:P04637"),
        ("p04637", "uniprot:P04637"),
        ("uniprot:P04637", "uniprot:P04637"),
        ("Trp53", "uniprot:P04637"),
        ("PUMA", "uniprot:Q9BXH1"),
        ("CHOP", "uniprot:P35638"),
        ("p16INK4a", "uniprot:P42771"),
        ("p14ARF", "uniprot:Q8N726"),
        ("NF‐κB", "fplx:NFkappaB"),
        ("nf-kb", "fplx:NFkappaB"),
        ("Akt", "fplx:AKT"),
        ("ERK1/2", "fplx:ERK"),
        ("caspases", "fplx:Caspase"),
        ("Some New-Thing", "text:somenewthing"),
    ],
)
def test_entities(grounder, name, entity):
    assert grounder.ground(name).entity.id == entity


@pytest.mark.parametrize(
    ("term", "name", "relation"),
    [
        ("GSK-3β", "GSK3B", "equivalent"),
        ("ALG2", "ALG2", "equivalent"),
        ("CCL4", "CCL4", "equivalent"),
        ("Smac/DIABLO", "DIABLO", "equivalent"),
        ("wild-type p53 protein", "TP53", "equivalent"),
        ("human MDM2 promoter", "MDM2", "regulatory_element"),
        ("procaspase-9", "CASP9", "precursor"),
        ("p-ERK", "ERK", "phosphorylated"),
        ("pERK", "ERK", "phosphorylated"),
        ("PERK", "EIF2AK3", "equivalent"),
        ("P-selectin", "SELP", "equivalent"),
        ("pRb", "RB1", "equivalent"),
        ("siPTEN", "PTEN", "reagent"),
        ("SIRT1", "SIRT1", "equivalent"),
        ("dominant-negative p53", "TP53", "dominant_negative"),
        ("Akt kinase", "AKT", "equivalent"),
        ("Fas receptor", "FAS", "equivalent"),
        ("Fas ligand", "FASLG", "equivalent"),
    ],
)
def test_terms_map_to_their_protein(grounder, term, name, relation):
    match = grounder.ground(term)
    assert (match.entity.name, overall(a.relation for a in match.affixes)) == (name, relation)


@pytest.mark.parametrize(
    "term",
    [
        "capsid protein",
        "Bcl-2 homologue",
        "Bax family",
        "Jun kinase kinase",
        "ROS",
        "CCl4",
        "JNK kinase",
        "Bcl-2 proteins",
        "protein kinase B omega",
        "protein kinase B alpha",
        "ALG-2",  # PDCD6 as often as ALG2
        "PI3K/Akt",
        "",
        "-",
    ],
)
def test_terms_that_must_not_map(grounder, term):
    assert not grounder.ground(term).resolved


def test_fuzzy_lookup_forgives_a_slip_in_a_long_word(grounder):
    match = grounder.ground("interleukine 6")
    assert (match.entity.name, match.method) == ("IL6", Method.FUZZY)


@pytest.mark.parametrize(
    "name",
    [
        "caspase-33",
        "ubiquitin-like",
        "interleukin 99",
        "cathepsin Y",
        "protein kinase C mu2",
        "TNFRSF10E",
        "glycogen synthase kinase 3 zeta",
    ],
)
def test_fuzzy_lookup_never_crosses_what_tells_proteins_apart(grounder, name):
    assert not grounder.ground(name).resolved


def test_a_shared_synonym_is_not_guessed(grounder):
    match = grounder.ground("p35")
    assert match.method is Method.AMBIGUOUS
    assert {"CDK5R1", "IL12A"} <= {entity.name for entity in match.rivals}


def test_suggestions(grounder):
    assert "CASP3" in [entity.name for entity in grounder.suggestions("casspse3")]


@given(st.text(st.sampled_from("psihAB53 -/()κ.:'%"), max_size=30))
def test_any_name_gets_an_entity(grounder, name):
    match = grounder.ground(name)
    assert match.resolved != match.entity.id.startswith("text:")
    assert name_key(name_key(name)) == name_key(name)


def test_the_lexicon_has_the_reviewed_human_proteome(lexicon, shared):
    with gzip.open(
        shared / "reference/proteins/human_proteins.tsv.gz", "rt", encoding="utf-8"
    ) as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    known = [row for row in rows if lexicon.entity(f"uniprot:{row['accession']}")]
    assert len(known) > 0.975 * len(rows)
