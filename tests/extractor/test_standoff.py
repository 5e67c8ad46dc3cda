import pytest

from extractor.standoff import format_standoff, parse_standoff
from extractor.training.corpora import in_genia_scheme
from extractor.types import EventType, ExtractorError, Span
from tests.support import ev, reading


def test_what_is_written_reads_back():
    found = reading(
        "[SOCS3] may block the binding of [JAK2] to [gp130].",
        ev("down", "block", ev("bind", "binding", 1, 2, negated=True), cause=0, speculated=True),
    )
    text = found.document.text
    proteins, events = format_standoff(text, found.annotation, {})
    assert "E1\tBinding:T4 Theme:T2 Theme2:T3\n" in events
    assert (
        in_genia_scheme(text, parse_standoff({"a1": proteins, "a2": events}, text))
        == found.annotation
    )


def test_given_proteins_keep_their_ids():
    found = reading("[Myc] is expressed.", ev("expr", "expressed", 0))
    _, events = format_standoff(found.document.text, found.annotation, {"T7": Span(0, 3)})
    assert events == "T8\tGene_expression 7 16\texpressed\nE1\tGene_expression:T8 Theme:T7\n"


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("T1\tProtein 0 99\tMyc", "line 1: the offsets are outside"),
        ("\nwhat is this", "line 2: not a standoff annotation"),
        ("T1\tBinding 0 3\tMyc\nE1\tBinding:T1 Theme:T9", "T9, which is absent"),
    ],
)
def test_faults_are_named(content, fault):
    with pytest.raises(ExtractorError, match=fault):
        parse_standoff({"x.a2": content}, "Myc binds.")


def test_an_enzyme_becomes_a_regulation_and_other_themes_go():
    text = "Src phosphorylates FAK and blocks death"
    lines = [
        "T1\tGene_or_gene_product 0 3\tSrc",
        "T2\tGene_or_gene_product 19 22\tFAK",
        "T3\tPhosphorylation 4 18\tphosphorylates",
        "T4\tNegative_regulation 27 33\tblocks",
        "T5\tCell_death 34 39\tdeath",
        "E1\tPhosphorylation:T3 Theme:T2 Cause:T1",
        "E2\tCell_death:T5",
        "E3\tNegative_regulation:T4 Theme:E2 Cause:T1",
    ]
    inner, outer = in_genia_scheme(text, parse_standoff({"a": "\n".join(lines)}, text)).events
    assert (inner.type, inner.cause) == (EventType.PHOSPHORYLATION, None)
    assert (outer.type, outer.themes, outer.cause) == (
        EventType.POSITIVE_REGULATION,
        (inner,),
        Span(0, 3),
    )
