import pytest

from kgbuild.pathways.comparison import compare, stand_ins
from kgbuild.pathways.kgml import parse_kgml
from kgbuild.views.report import report_row
from tests.pathways.maps import kgml


@pytest.fixture
def report(lexicon, grounder):
    def rows_for(*claims):
        """Each claim is "PAPER SOURCE SIGN KIND TARGET [STATUS]"."""
        evidence = [
            {"document": paper, "kind": kind, "sign": {"+": 1, "-": -1, "0": 0}[sign]}
            | {"source": grounder.ground(a).entity.id, "target": grounder.ground(b).entity.id}
            | {"status": status[0] if status else "asserted"}
            for paper, a, sign, kind, b, *status in map(str.split, claims)
        ]
        pathway = parse_kgml(kgml(), lexicon)
        findings = compare(pathway, stand_ins(pathway, lexicon), evidence).findings
        return {(f.source.label, f.target.label): report_row(f) for f in findings}

    return rows_for


@pytest.mark.parametrize(
    ("claims", "expected"),
    [
        ([], ("silent", 0, 0, 0)),
        (["a AKT - activity BAD denied", "b AKT - activity BAD hedged"], ("silent", 0, 0, 0)),
        (["a AKT1 - activity BAD", "a AKT - expression BAD"], ("supported", 1, 0, 0)),
        (["a AKT2 + degradation BAD", "b AKT + phosphorylation BAD"], ("supported", 2, 0, 0)),
        (["a AKT + activity BAD"], ("opposed", 0, 1, 0)),
        (["a AKT - phosphorylation BAD"], ("opposed", 0, 1, 0)),
        (["a AKT + activity BAD", "b AKT + phosphorylation BAD"], ("opposed", 1, 1, 0)),
        (["a AKT + activity BAD", "b AKT - activity BAD"], ("disputed", 1, 1, 0)),
        (
            ["a AKT + activity BAD", "b AKT - activity BAD", "c AKT + phosphorylation BAD"],
            ("disputed", 2, 1, 0),
        ),
        (["a AKT + cleavage BAD"], ("linked", 0, 0, 1)),
        (["a BAD 0 binding AKT", "b BAD - activity AKT"], ("linked", 0, 0, 2)),
    ],
)
def test_verdicts_count_papers(report, claims, expected):
    row = report(*claims)["AKT", "BAD"]
    assert (row["verdict"], row["supporting"], row["opposing"], row["other"]) == expected


@pytest.mark.parametrize(("sign", "verdict"), [("+", "supported"), ("-", "opposed")])
def test_cleavage_is_the_mechanism_of_a_protease(report, sign, verdict):
    assert report(f"a CASP3 {sign} cleavage BAD")["CASP3", "BAD"]["verdict"] == verdict


def test_papers_that_disagree_on_a_new_link_are_not_all_support(report):
    row = report("a BAX + activity BAD", "b BAX - activity BAD")["BAX", "BAD"]
    assert (row["effect"], row["supporting"], row["opposing"]) == ("unsigned", 1, 1)


def test_links_that_the_reference_lacks(report):
    rows = report(
        "a BAX + activity CASP3",
        "b BAD 0 binding AKT",  # covered by the reference's edge the other way
        "c BAX - expression TP53",
        "d BAD + activity BAX denied",
        "e AKT1 0 binding AKT2",  # within one box
    )
    extra = {pair: row["effect"] for pair, row in rows.items() if row["reference"] is None}
    assert extra == {("BAX", "CASP3"): "activation", ("BAX", "TP53"): "inhibition"}


def test_a_large_family_does_not_stand_for_one_member(lexicon):
    standing = stand_ins(parse_kgml(kgml(), lexicon), lexicon)
    assert "fplx:AKT" in standing
    assert "fplx:Caspase" not in standing
