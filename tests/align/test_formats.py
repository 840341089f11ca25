import pytest
from hypothesis import given
from hypothesis import strategies as st

from align import (
    format_links,
    read_document_links,
    read_links,
    read_sentence_pairs,
    score_links,
    score_sentence_pairs,
)
from corpora import InputError, Link, SentencePair


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    def save(text):
        path = tmp_path_factory.getbasetemp() / "saved.links"
        path.write_bytes(text.encode())
        return path

    return save


@given(st.dictionaries(st.tuples(st.integers(0, 99), st.integers(0, 99)), st.integers(0, 100)))
def test_scored_links_survive_writing(saved, scores):
    links = tuple(Link(*words, score / 100) for words, score in sorted(scores.items()))
    assert read_links(saved(format_links(links, scores=True) + "\n")) == [links]


@pytest.mark.parametrize(
    "line",
    [
        "0-1 2?3",
        "\ufeff2p3  0-1 0-1\r\n",
        "0-1-S 2-3-P",
        "0-1\t2?3",
        "0-1 2?3\t",
        "7\t0-1 2?3",
        "a b c\tw x y z\t0-1 2?3\n",
    ],
)
def test_every_spelling_gives_the_same_links(saved, line):
    assert read_links(saved(line)) == [(Link(0, 1, 1), Link(2, 3, 0.5))]


@pytest.mark.parametrize(
    "line", ["0-x", "-1-2", "0-1:1.5", "0-1,1-2", "0-1\toops", "1" * 5000 + "-1"], ids=lambda s: s[:9]
)
def test_a_malformed_link_names_its_line(saved, line):
    with pytest.raises(InputError, match=r"saved.links:2: .* is not a link"):
        read_links(saved(f"0-0\n{line}\n"))


@pytest.mark.parametrize("text", ["0-0\n1-1\n0-1", "0-0\n1-1\n\n0-1\n\n\n", "\n0-0\n1-1\n\n\n\n0-1\n"])
def test_empty_lines_between_documents_are_optional(saved, text):
    documents = read_document_links(saved(text), [[(2, 2), (2, 2)], [(1, 2)]])
    assert documents == [[(Link(0, 0),), (Link(1, 1),)], [(Link(0, 1),)]]


@pytest.mark.parametrize("text", ["0-0\n\n0-1\n", "0-0\n\n\n0-1\n"])
def test_a_pair_without_links_may_open_a_document(saved, text):
    assert read_document_links(saved(text), [[(1, 1)], [(1, 1), (1, 2)]]) == [[(Link(0, 0),)], [(), (Link(0, 1),)]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0-0\n", "1 lines.*2 sentence pairs"),
        ("0-0\n0-0\n0-0\n", "3 lines"),
        ("0-0\n1-3\n", ":2: the link 1-3.*2 and 3"),
    ],
)
def test_links_that_do_not_fit_the_text_are_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_document_links(saved(text), [[(2, 3), (2, 3)]])


def test_possible_links_help_precision_and_do_not_hurt_recall():
    gold = [[Link(0, 0), Link(1, 1), Link(2, 2, 0.5), Link(3, 3, 0.5)]]
    score = score_links(gold, [[Link(0, 0, 0.7), Link(2, 2), Link(4, 4)]])
    assert (score.precision, score.recall, score.error_rate) == pytest.approx((200 / 3, 50, 40))


def test_sentence_gaps_count_in_precision_only(saved):
    gold = read_sentence_pairs(saved("[0]:[0]\n[]:[1]\n\n[1, 2]:[2]:0.31\n"))
    found = (SentencePair((0,), (0,)), SentencePair((), (1,)), SentencePair((1,), (2,)), SentencePair((2,), ()))
    score = score_sentence_pairs([gold], [found])
    assert (score.precision, score.recall) == (50, 50)
    with pytest.raises(InputError, match=":1: this is no sentence pair"):
        read_sentence_pairs(saved("0-0\n"))
