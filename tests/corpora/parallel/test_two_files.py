from dataclasses import replace

import pytest

from corpora import Entity, InputError, Mention, NodeId, document_from_words, format_conllu
from corpora.parallel import read_pair, read_parallel

BEAR = Entity("e1", (Mention(0, (NodeId(1),), NodeId(1)), Mention(1, (NodeId(1),), NodeId(1))))


def conllu(**sizes):
    documents = [document_from_words([["New York", f"{id}{n}"] for n in range(size)], id) for id, size in sizes.items()]
    return format_conllu(documents)


def shape(pairs):
    return [(pair.target.id, ["".join(s.forms) for s in pair.target.sentences]) for pair in pairs]


def test_an_annotated_source_keeps_its_words_and_entities_and_lends_its_id(write, tmp_path):
    document = replace(document_from_words([["Old Bear", "woke"], ["He", "ate"]], "story"), entities=(BEAR,))
    write("c.en.conllu", format_conllu([document]))
    write("c.de", "Der Bär erwachte.\nEr fraß.\n")
    [pair] = read_parallel(tmp_path / "c", "en", "de")
    assert pair.source.sentences[0].forms == ["Old Bear", "woke"]
    assert pair.source.entities[0].mentions == BEAR.mentions
    assert pair.target.sentences[1].comment("sent_id") == "story-s2"


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ("a\nb\nc\n\nd\ne\n", "b"),
        ("a\nb\nc\n\n\nd\ne\n\n", "b"),
        ("a\nb\nc\nd\ne\n", "b"),
        ("a\n\nc\n\nd\ne\n", ""),
    ],
)
def test_lines_are_dealt_to_the_documents_of_the_annotated_side(write, text, second):
    pairs = read_pair(write("en.conllu", conllu(x=3, y=2)), write("de.txt", text), "en", "de")
    assert shape(pairs) == [("x", ["a", second, "c"]), ("y", ["d", "e"])]


def test_an_annotated_target(write):
    pairs = list(read_pair(write("en.txt", "a\nb\nc\n"), write("de.conllu", conllu(x=2, y=1)), "en", "de"))
    assert [(pair.source.id, len(pair.source.sentences)) for pair in pairs] == [("x", 2), ("y", 1)]


def test_an_annotated_side_without_documents_takes_those_of_the_other(write):
    pairs = read_pair(write("en.conllu", conllu(x=2, y=1)), write("de.conllu", conllu(z=3)), "en", "de")
    assert shape(pairs) == [("x", ["New Yorkz0", "New Yorkz1"]), ("y", ["New Yorkz2"])]


def test_two_treebanks_without_documents_are_cut(write):
    pairs = read_pair(write("en.conllu", conllu(x=60)), write("de.conllu", conllu(x=60)), "en", "de")
    assert [len(pair.target.sentences) for pair in pairs] == [50, 10]


@pytest.mark.parametrize("text", ["a\nb\n\nd\ne\n", "a\nb\n\nc\nd\ne\n", "a\nb\nc\nd\n"])
def test_sides_out_of_step_are_refused(write, text):
    with pytest.raises(InputError, match=r"en\.conllu has 5 sentences.*document 1"):
        read_pair(write("en.conllu", conllu(x=3, y=2)), write("de.txt", text), "en", "de")


def test_documents_in_another_order_are_refused(write):
    with pytest.raises(InputError, match="same order"):
        read_pair(write("en.conllu", conllu(x=1, y=1)), write("de.conllu", conllu(y=1, x=1)), "en", "de")


def test_opposite_one_document_empty_lines_part_paragraphs(write):
    pairs = read_pair(write("en.conllu", conllu(x=3)), write("de.txt", "A\n\nB\n"), "en", "de", by_line=False)
    assert shape(pairs) == [("x", ["A", "B"])]


def test_a_missing_side(write, tmp_path):
    with pytest.raises(InputError, match=r"de\.txt: no such file"):
        read_pair(write("en.txt", "a\n"), tmp_path / "de.txt", "en", "de")


def test_two_annotated_sides_with_different_sentences_are_left_to_be_aligned(write):
    notices = []
    paths = write("en.conllu", conllu(x=2, y=1)), write("de.conllu", conllu(x=3, y=1))
    assert [pair.sentence_pairs for pair in read_pair(*paths, "en", "de", notify=notices.append)] == [None, None]
    assert len(notices) == 1
