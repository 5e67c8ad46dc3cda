from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor.sentences import split_sentences

WRAPPED = (
    "In resting lymphocytes of either sex we found that the kinase named\n"
    "AKT is bound to the membrane, where it stays until it is needed by\n"
    "BAD."
)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Bax moved.", "p53 did not.", "mTOR rose.", "c-Myc fell.", "β-catenin stayed."],
        ["It released cytochrome c.", "Apaf-1 followed."],
        ["It needs protein kinase A.", "The rest is unclear."],
        ["In E. coli (Fig. 2) it rose 1.5-fold, e.g. Bax vs. Bak.", "Why?", "Nobody knows."],
        ["Smith et al. (1999) disagree."],
        ['They call it "the guardian."', "We agree."],
        [WRAPPED],
    ],
)
def test_awkward_sentences(sentences):
    text = " ".join(sentences)
    assert [span.of(text) for span in split_sentences(text)] == sentences


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\n\n", "\n \n"])
def test_a_title_needs_no_full_stop(gap):
    text = f"Bax and death{gap}Bak is its twin."
    assert [span.of(text) for span in split_sentences(text)] == [
        "Bax and death",
        "Bak is its twin.",
    ]


@given(st.text(st.sampled_from("ab AB.?\n\r)β😀1")))
def test_sentences_cover_all_but_white_space_in_order(text):
    spans = split_sentences(text)
    assert all(a.end <= b.start for a, b in pairwise(spans))
    assert all(span.of(text) == span.of(text).strip() != "" for span in spans)
    assert "".join("".join(span.of(text) for span in spans).split()) == "".join(text.split())
