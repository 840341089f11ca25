import random

import pytest

from align import check_order, check_translation
from corpora import InputError, Link, read_lines, sentence_from_line
from corpora.alignment import linked_share


@pytest.fixture(scope="module")
def pairs(sample_pairs):
    return sample_pairs[:50]


def test_linked_share_counts_each_word_once():
    assert linked_share([Link(0, 0), Link(0, 1), Link(1, 1)], 3, 5) == 0.5
    assert linked_share([], 0, 0) == 0


def test_translations_pass(aligner, pairs):
    assert check_translation(pairs, aligner, ("en", "de")) > 0.7


def test_shuffled_pairs_are_refused_with_both_causes(aligner, pairs):
    sources, targets = zip(*pairs, strict=True)
    shuffled = list(zip(sources, random.Random(1).sample(targets, len(targets)), strict=True))
    with pytest.raises(InputError, match=r"not look like translations.*does not know the language.*--force"):
        check_translation(shuffled, aligner, override="--force")
    assert check_translation(shuffled[:49] + [([], ["leer"])] * 5, aligner) is None


def test_a_language_that_the_encoder_hardly_knows_passes(aligner, shared_data):
    sides = (read_lines(shared_data / "parallel" / "ntrex" / f"en-wo.{lang}.xz") for lang in ("en", "wo"))
    lines = [pair for pair in zip(*sides, strict=True) if all(pair)][:50]
    wolof = [tuple(sentence_from_line(line).forms for line in pair) for pair in lines]
    assert check_translation(wolof, aligner, ("en", "wo")) < 0.5


def test_a_copy_is_no_translation(aligner, pairs):
    with pytest.raises(InputError, match="same text"):
        check_translation([(source, source) for source, _ in pairs], aligner)


def test_swapped_sides_are_refused(pairs):
    swapped = [(target, source) for source, target in pairs]
    check_order(swapped, ("de", "en"))
    with pytest.raises(InputError, match="the de side reads as English"):
        check_order(swapped, ("en", "de"))
    with pytest.raises(InputError, match="the de side reads as English"):
        check_order(pairs, ("de", "en_GB"))
