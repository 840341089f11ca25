import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from align import SentenceAligner, format_sentence_pair, sentence_path
from align.sentence_path import Side, best_path
from corpora import SentencePair, document_from_words


@pytest.fixture(scope="module")
def sentence_aligner(labse):
    return SentenceAligner(labse)


def translated(shapes, seed=0):
    """Two sides of random vectors whose true pairs have the given shapes, and those pairs."""
    random = np.random.default_rng(seed)
    sides, pairs = ([], []), []
    for shape in shapes:
        pairs.append(
            SentencePair(*(tuple(range(len(side), len(side) + n)) for side, n in zip(sides, shape, strict=True)))
        )
        parts = random.standard_normal((max(shape[0], 1), max(shape[1], 1), 256))
        sides[0].extend(parts.sum(axis=1)[: shape[0]])
        sides[1].extend(parts.sum(axis=0)[: shape[1]])
    return *(Side(np.reshape(side, (-1, 256)), np.ones(len(side))) for side in sides), pairs


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=12))
def test_every_sentence_is_in_one_pair_in_order(shapes):
    source, target, _ = translated(shapes)
    path = best_path(source, target)
    assert [index for pair in path for index in pair.source] == list(range(len(source)))
    assert [index for pair in path for index in pair.target] == list(range(len(target)))


def test_a_long_document_with_a_missing_chapter_is_searched_in_a_narrow_band(monkeypatch):
    chapter = [(1, 1), (1, 2), (1, 1), (2, 1), (1, 1), (3, 1)] * 60
    source, target, pairs = translated([*chapter, *[(0, 1)] * 300, *chapter, *[(1, 0)] * 200])
    cells, search = [], sentence_path._search

    def counting(source, target, bands):
        cells.append(sum(map(len, bands)))
        return search(source, target, bands)

    monkeypatch.setattr(sentence_path, "_search", counting)
    assert len(set(pairs) - set(best_path(source, target))) < 10
    assert sum(cells) < 100 * (len(source) + len(target))


def test_merges_splits_and_gaps_in_real_text(sentence_aligner):
    source = [
        "The train left Zurich at seven in the morning .",
        "It was nearly empty .",
        "Subscribe to our newsletter for weekly offers !",
        "Maria read a novel by the window , and her brother slept until they reached the lake .",
    ]
    target = [
        "Der Zug verließ Zürich um sieben Uhr morgens und war fast leer .",
        "Maria las am Fenster einen Roman .",
        "Ihr Bruder schlief , bis sie den See erreichten .",
    ]
    path = sentence_aligner.align(*(document_from_words(map(str.split, side)) for side in (source, target)))
    assert list(map(format_sentence_pair, path)) == ["[0, 1]:[0]", "[2]:[]", "[3]:[1, 2]"]


def test_a_denser_script_is_not_taken_for_a_length_mismatch(sentence_aligner):
    source = [
        "The government announced new economic policies yesterday.",
        "International markets responded positively.",
    ]
    path = sentence_aligner.align_texts(source, ["政府昨天宣布了新的经济政策。", "国际市场反应积极。"])
    assert list(map(format_sentence_pair, path)) == ["[0]:[0]", "[1]:[1]"]


def test_empty_documents_and_sentences(sentence_aligner):
    assert sentence_aligner.align_texts([], []) == ()
    assert sentence_aligner.align_texts(["Hello."], []) == (SentencePair((0,), ()),)
    assert SentencePair((1,), (0,)) in sentence_aligner.align_texts(["", "Good morning."], ["Guten Morgen.", "\u200b"])


def test_an_overlong_sentence_is_read_to_its_end(tiny_encoder):
    _, (subwords,) = SentenceAligner(tiny_encoder)._encode(["a b " * 300])
    assert len(subwords) == 600
