from itertools import accumulate, pairwise

from hypothesis import given
from hypothesis import strategies as st

from encoders.windows import plan_windows


@given(st.lists(st.lists(st.integers(1, 32), max_size=40), max_size=12), st.integers(0, 40))
def test_windows_fit_and_cover_every_word_once(sentences, context):
    lengths = [length for sentence in sentences for length in sentence]
    ranges = [range(*ends) for ends in pairwise(accumulate(map(len, sentences), initial=0))]
    windows = plan_windows(ranges, lengths, 64, context)
    assert [word for window in windows for word in window.words] == list(range(len(lengths)))
    for window in windows:
        specials = 1 + len(window.context + window.segments)
        assert sum(lengths[word] for word in window.encoded) + specials <= 64


def test_later_windows_repeat_whole_sentences():
    sentences = [range(start, start + 10) for start in range(0, 100, 10)]
    first, second, *_ = plan_windows(sentences, [1] * 100, 64, context=25)
    assert (first.words, first.context) == (range(50), ())
    assert (second.encoded, second.words) == (range(30, 80), range(50, 80))
