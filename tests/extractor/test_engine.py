import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.engine import SHIPPED_MODEL, Extractor
from extractor.types import Event, ExtractorError


@pytest.fixture(scope="module")
def read():
    extractor = Extractor()
    return lambda text: extractor.find_events(text, extractor.find_mentions(text))


def written(text, part):
    if not isinstance(part, Event):
        return part.of(text)
    marks = "not " * part.negated + "maybe " * part.speculated
    return f"{marks}{part.type}({', '.join(written(text, a) for a in part.arguments)})"


@pytest.mark.parametrize(
    ("text", "event"),
    [
        (
            "SOCS3 inhibits JAK2-mediated phosphorylation of STAT3.",
            "Negative_regulation(Phosphorylation(STAT3), SOCS3)",
        ),
        ("ATM phosphorylates Chk2 at Thr68.", "Positive_regulation(Phosphorylation(Chk2), ATM)"),
        ("In these cells, Grb2 interacts with SOS1.", "Binding(Grb2, SOS1)"),
        (
            "IL-4 did not induce the expression of CD23.",
            "not Positive_regulation(Gene_expression(CD23), IL-4)",
        ),
        (
            "We asked whether GATA3 regulates IL-5 expression.",
            "maybe Regulation(Gene_expression(IL-5), GATA3)",
        ),
    ],
)
def test_events(read, text, event):
    assert event in [written(text, found) for found in read(text).events]


def test_families_and_complexes_are_tagged_at_exact_offsets(read):
    text = "  😀 Signalling.\r\n\r\nBoth NF-κB and ERK lie downstream of  TNF-α."
    assert [m.of(text) for m in read(text).mentions] == ["NF-κB", "ERK", "TNF-α"]


def test_a_sentence_longer_than_the_window_is_read_to_its_end(read):
    text = "In cells " + "that were old and tired, and " * 150 + "STAT3 binds JAK2."
    assert {"STAT3", "JAK2"} <= {mention.of(text) for mention in read(text).mentions}


@settings(max_examples=30)
@given(st.text(max_size=60))
def test_any_text_can_be_read(read, noise):
    text = f"{noise} p53 binds MDM2 {noise}"
    assert all(0 <= m.start < m.end <= len(text) for m in read(text).mentions)


def test_a_folder_that_is_no_model(tmp_path):
    with pytest.raises(ExtractorError, match="not a model made by `kg train`"):
        Extractor(tmp_path)


def test_the_weights_stay_under_60_mb():
    assert sum(path.stat().st_size for path in SHIPPED_MODEL.rglob("*")) < 60_000_000
