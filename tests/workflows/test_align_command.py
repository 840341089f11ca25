import gzip

import pytest
from typer.testing import CliRunner

from corpora import InputError, document_from_words, write_conllu
from corpora.parallel import read_parallel
from workflows.cli import app

TEXT = "the house\n\n\nshe sees a\u2028house\nlost line\n"
SAME_ORDER = ["0-0 1-1", "0-0 1-1 2-2 3-3"]


@pytest.fixture
def align(tiny_encoder, tmp_path, monkeypatch):
    """Runs the command in this process, in a folder with the given files. The tiny encoder links equal words."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, **files):
        for name, text in files.items():
            (tmp_path / name).write_bytes(text.encode())
        command = ["align", *arguments.split(), "--encoder", str(tiny_encoder)]
        return CliRunner().invoke(app, command, catch_exceptions=False).stdout

    return run


def test_each_source_line_gets_a_line_of_links(align, tmp_path):
    assert align("a b -o out.gz", a=TEXT, b="\ufeffthe house\r\n\r\n\r\nshe sees a house\r\n\r\n") == ""
    assert gzip.decompress((tmp_path / "out.gz").read_bytes()).decode() == f"{SAME_ORDER[0]}\n\n\n{SAME_ORDER[1]}\n\n"


def test_one_file_with_both_sides_and_scores(align):
    links = align("a --scores", a="the house ||| the house\n").split()
    assert [link.partition(":")[0] for link in links] == ["0-0", "1-1"]
    assert all(0.4 <= float(link.partition(":")[2]) <= 1 for link in links)


def test_conllu_words_are_never_split_again(align, tmp_path):
    documents = [document_from_words([["the old", "house"]], "one"), document_from_words([list("abcd")], "two")]
    write_conllu(documents, tmp_path / "a.conllu")
    assert align("a.conllu a.conllu").splitlines() == [SAME_ORDER[0], "", SAME_ORDER[1]]


def test_gold_links_give_a_score(align):
    assert (
        align("a --gold a", a="the house\tthe house\t0-0 0-1 1?0\n") == "Precision: 50.00  Recall: 50.00  AER: 50.00\n"
    )


def test_sentences_are_named_by_their_lines_or_written_as_a_corpus(align, tmp_path):
    files = {"a": "the house\nshe sees it\n\nhe left\n", "b": "the house\nshe sees it\n\n\nhe left"}
    assert align("a b --sentences", **files) == "[0]:[0]\n[1]:[1]\n\n[3]:[4]\n"
    score = align("a b --sentences -o out.tsv --gold gold", gold="[0, 1]:[0, 1]\n[3]:[4]\n")
    assert score == "Precision: 33.33  Recall: 50.00  F1: 40.00\n"
    assert [len(pair.target.sentences) for pair in read_parallel(tmp_path / "out.tsv", "en", "de")] == [2, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a short", "a has 5 lines and short has 1.*with --sentences"),
        ("a missing", "missing"),
        ("a a -o a", "would be overwritten"),
        ("a", "a:1: this line is not a sentence and its translation"),
        ("a --sentences", "needs two files"),
        ("a a --sentences --scores", "for word links"),
        ("a a --aligner giza", "no aligner 'giza'"),
        ("short short --gold far", "far:1: the link 0-9"),
        ("short short --sentences --gold beyond", "past the end"),
        ("copy copy -o out", "same text.*--no-check"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(align, tmp_path, arguments, message):
    with pytest.raises(InputError, match=message):
        align(arguments, a=TEXT, short="one\n", far="0-9\n", beyond="[0]:[1]\n", copy="a house\n" * 50)
    assert not (tmp_path / "out").exists()


def test_the_check_can_be_skipped(align):
    assert align("a a --no-check", a="a house\n" * 50) == "0-0 1-1\n" * 50
