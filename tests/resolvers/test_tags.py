import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st

from resolvers.tags import NO_LABEL, TAGS, Tag, decode, encode

spans = st.sets(st.tuples(st.integers(0, 11), st.integers(0, 11)).map(lambda ends: tuple(sorted(ends))), max_size=5)


def test_crossing_spans_pop_from_below_the_top():
    assert [TAGS[tag] for tag in encode([(0, 2), (1, 3)], 4)] == [Tag(1, ()), Tag(1, ()), Tag(0, (2,)), Tag(0, (1,))]


@given(spans)
def test_spans_come_back(given_spans):
    tags = encode(given_spans, 12)
    assume(NO_LABEL not in tags)
    assert decode(np.eye(len(TAGS), dtype=np.float32)[tags], [11]) == sorted(given_spans)


@given(st.integers(0, 1000))
def test_any_scores_give_spans_within_sentences(seed):
    scores = np.random.default_rng(seed).normal(size=(12, len(TAGS))).astype(np.float32)
    found = decode(scores, [4, 11])
    assert found
    assert all(0 <= start <= end <= 4 or 5 <= start <= end <= 11 for start, end in found)
