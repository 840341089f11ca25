import tracemalloc
import unicodedata

import pytest

from align import WordAligner, align_document, load_aligner, read_links, score_links
from align.texts import read_word_pairs
from corpora import InputError, SentencePair, document_from_words


def linked(aligner, source, target):
    source, target = (side.split() if isinstance(side, str) else side for side in (source, target))
    return {(link.source, link.target): link.score for link in aligner.align([(source, target)])[0]}


def test_words_are_linked_across_a_change_of_order(aligner):
    links = linked(aligner, "She has read the book .", "Sie hat das Buch gelesen .")
    assert set(links) == {(0, 0), (1, 1), (2, 4), (3, 2), (4, 3), (5, 5)}
    assert all(0.8 < score <= 1 for score in links.values())


def test_a_repeated_pronoun_is_linked_to_its_own_counterpart(aligner):
    links = linked(aligner, "He said that he was tired , so he left .", "Er sagte , dass er müde war , also ging er .")
    assert {link for link in links if link[0] in (0, 3, 8)} == {(0, 0), (3, 4), (8, 10)}


def test_a_dropped_subject_has_no_confident_link(aligner):
    links = linked(aligner, "Yesterday she bought a new car .", "Ayer compró un coche nuevo .")
    assert links[2, 1] > 0.9
    assert all(score < 0.6 for (source, _), score in links.items() if source == 1)


@pytest.mark.parametrize(
    "odd", ["\u200b", "\u200c", "\ufeff", "\ufffd", "</s>", "[SEP]", "New York", "x" * 5000], ids=len
)
def test_an_odd_word_keeps_later_indices(aligner, odd):
    links = linked(aligner, ["The", odd, "dog", "sleeps", "."], "Der Hund schläft .")
    assert {(2, 1), (3, 2), (4, 3)} <= set(links)


def test_decomposed_text_gives_the_same_links(aligner):
    source, target = "Zoë opened the café .", "Zoë öffnete das Café ."
    decomposed = (unicodedata.normalize("NFD", side) for side in (source, target))
    assert linked(aligner, *decomposed) == linked(aligner, source, target)


def test_empty_sides_keep_their_place(aligner):
    links = aligner.align([([], ["Hund"]), (["dog"], ["Hund"]), (["dog"], []), ([], [])])
    assert [len(line) for line in links] == [0, 1, 0, 0]
    assert aligner.align([]) == []


def test_links_do_not_depend_on_the_batch(aligner, sample_pairs, monkeypatch):
    pairs = sample_pairs[:12]
    together = aligner.align(pairs)
    monkeypatch.setattr(aligner, "batch_subwords", 1)
    assert [aligner.align([pair])[0] for pair in pairs] == together


def test_a_line_of_thousands_of_words_is_linked_to_its_end(tiny_encoder, sample_pairs):
    words = [word for source, _ in sample_pairs for word in source][:1700]
    links = linked(WordAligner(tiny_encoder), words, words)
    assert len(words) == 1700
    assert sum((index, index) in links for index in range(1700)) > 1600
    assert (1699, 1699) in links


def test_links_count_through_joined_sentences(aligner):
    source = document_from_words([["Anna", "came", "."], ["She", "sang", "."], ["Applause"]])
    target = document_from_words([["Anna", "kam", "und", "sie", "sang", "."]])
    joined, gap = align_document(source, target, aligner, (SentencePair((0, 1), (0,)), SentencePair((2,), ())))
    assert {(0, 0), (3, 3), (4, 4)} <= {link[:2] for link in joined.links}
    assert gap == SentencePair((2,), ())
    with pytest.raises(InputError, match="3 sentences"):
        align_document(source, target, aligner)


def test_error_rate_on_spanish_gold_links(aligner, shared_data):
    path = shared_data / "word-alignment" / "en-es" / "dev.tsv"
    assert score_links(read_links(path), aligner.align(list(read_word_pairs(path, None)))).error_rate < 9


def test_simalign_gives_its_own_links_and_survives_hard_inputs(tiny_encoder, sample_pairs):
    import simalign

    ours = load_aligner("simalign", tiny_encoder)
    theirs = simalign.SentenceAligner(model=str(tiny_encoder), matching_methods="a", layer=2)
    assert sorted(linked(ours, *sample_pairs[0])) == theirs.get_word_aligns(*sample_pairs[0])["inter"]
    assert ours.align([([], ["a"]), (["\u200b"], ["a"])]) == [(), ()]
    assert (2, 2) in linked(ours, ["a", "[SEP]", "b"], ["a", "[SEP]", "b"])
    words = [word for source, _ in sample_pairs for word in source][:600]
    assert (599, 599) in linked(ours, words, words)


def test_an_unknown_aligner_is_refused():
    with pytest.raises(InputError, match="default or simalign"):
        load_aligner("giza")


def test_a_short_line_against_a_huge_one_needs_little_memory(tiny_encoder):
    aligner = WordAligner(tiny_encoder)
    tracemalloc.start()
    (links,) = aligner.align([(["a", "b", "c"], ["x"] * 10_000)])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6
    assert all(link.source < 3 and link.target < 10_000 for link in links)
