import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.documents import Deletion
from kgbuild.errors import KgError
from kgbuild.readings import decode, encode
from kgbuild.views.readings import reading_line
from tests.store.corpus import random_reading
from tests.support import ev, reading

FOUND = reading(
    "[Caspase-3/9] and [ROS] block [Myc] expression.",
    ev("down", "block", ev("expr", "expression", 2), cause=0),
)


@given(st.randoms(use_true_random=False))
def test_a_reading_survives_its_line(grounder, rng):
    found = random_reading(rng, "pmid:1")
    assert decode(json.loads(json.dumps(reading_line(found, grounder)))) == found


def test_a_deletion_is_a_line_too():
    assert decode(encode(Deletion("pmid:1"))) == Deletion("pmid:1")


def test_a_line_has_each_entity_of_a_list_and_keeps_what_is_no_protein(grounder):
    line = reading_line(FOUND, grounder)
    assert [m["name"] for m in line["mentions"]] == ["CASP3", "CASP9", "ros", "MYC"]
    assert [(i["source"], i["sign"]) for i in line["interactions"]] == [
        ("uniprot:P42574", -1),
        ("uniprot:P55211", -1),
    ]
    assert decode(line) == FOUND


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"themes": [{"event": 1}]}, "no earlier event"),
        ({"themes": [{"start": 0, "end": 1}]}, "no mention"),
        ({"themes": []}, "events.1.themes"),
        ({"trigger": {"start": 5, "end": 500}}, "outside the text"),
        ({"type": "Gene_expression"}, "cannot take"),
        ({"type": "Magic"}, "events.1.type"),
        ({"confidence": 2}, "events.1.confidence"),
    ],
)
def test_a_wrong_event_is_refused(change, fault):
    line = encode(FOUND)
    line["events"][1] |= change
    with pytest.raises(KgError, match=fault):
        decode(line)


def test_nesting_that_doubles_is_refused_early():
    line = encode(FOUND)
    outer = line["events"][1]
    line["events"] += [
        outer | {"themes": [{"event": n}], "cause": {"event": n}} for n in range(1, 99)
    ]
    with pytest.raises(KgError, match="nests more than"):
        decode(line)


def test_a_newer_format_is_refused():
    with pytest.raises(KgError, match="upgrade kg"):
        decode(encode(FOUND) | {"kg_reading": 2})
