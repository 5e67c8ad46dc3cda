import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from extractor.candidates import Node
from extractor.decoding import decode_events, decode_mentions, decode_triggers
from extractor.encoding import Word
from extractor.types import LARGEST_EVENT, REGULATIONS, Event, EventType, Span


def window(pattern):
    """A word for each letter; P is a protein."""
    return tuple(Word(Span(n, n + 1), (1,), 1, c == "P") for n, c in enumerate(pattern))


def test_tags_become_spans_without_stray_punctuation():
    out, begin, inside, doubtful = np.array([*np.eye(3), [0.25, 0.75, 0]], np.float32)
    tags = np.array([begin, inside, inside, inside, out, doubtful, inside, out, begin, out, inside])
    text = "-a(b)c, - d"
    mentions = decode_mentions(text, window(text), tags)
    assert {span.of(text): sure for span, sure in mentions.items()} == {
        "a(b)": 1,
        "c": 0.75,
        "d": 1,
    }


def test_one_word_can_trigger_two_types():
    both = (EventType.PHOSPHORYLATION, EventType.POSITIVE_REGULATION)
    probabilities = np.array([[0.9, 0.1, 0], [0, 0.25, 0.75], [0, 1, 0]], np.float32)
    triggers = decode_triggers(window("..P"), probabilities, [(), both[:1], both])
    assert triggers == {Node(1, both[0]): 1.0, Node(1, both[1]): 0.75}


@given(
    st.lists(st.sampled_from([None, None, *EventType]), min_size=1, max_size=12),
    st.integers(0, 999),
)
def test_any_scores_give_well_formed_events(kinds, seed):
    rng = np.random.default_rng(seed)
    events = decode_events(
        window("." if kind else "P" for kind in kinds),
        {Node(n, kind): 1.0 for n, kind in enumerate(kinds) if kind},
        lambda rows: rng.dirichlet([0.05] * 3, len(rows)).astype(np.float32),
        lambda rows: rng.random((len(rows), 3), np.float32) ** 0.2,
    )
    seen = set()
    for event in events:
        inner = [a for a in event.arguments if isinstance(a, Event)]
        assert seen.issuperset(inner)
        assert event.size <= LARGEST_EVENT
        assert all(0 < event.confidence <= a.confidence for a in inner)
        assert event.type in REGULATIONS or not (inner or event.cause)
        assert len(event.themes) == 1 or event.type is EventType.BINDING
        seen.add(event)
