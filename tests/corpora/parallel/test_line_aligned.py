import gzip
import lzma
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora import InputError, SentencePair
from corpora.parallel import bitext, corpus_files, read_parallel

EN = "A bear woke.\nIt was hungry.\n\nThe owl slept.\n"
DE = "Ein Bär erwachte.\nEr hatte Hunger.\n\nDie Eule schlief.\n"
CLEAN = {
    "doc1": (["A bear woke.", "It was hungry."], ["Ein Bär erwachte.", "Er hatte Hunger."]),
    "doc2": (["The owl slept."], ["Die Eule schlief."]),
}


@pytest.fixture
def corpus(write):
    def corpus(english=EN, german=DE):
        write("c.de", german)
        return write("c.en", english).with_suffix("")

    return corpus


def numbered(count, start=0):
    return "".join(f"Line {number}.\n" for number in range(start, start + count))


def test_documents_words_ids_and_pairs(corpus):
    first, second = read_parallel(corpus(), "en", "de")
    assert first.target.sentences[0].forms == ["Ein", "Bär", "erwachte", "."]
    assert first.sentence_pairs == (SentencePair((0,), (0,)), SentencePair((1,), (1,)))
    sentences = first.target.sentences + second.target.sentences
    assert [sentence.comment("sent_id") for sentence in sentences] == ["doc1-s1", "doc1-s2", "doc2-s1"]


def test_tokenised_text_keeps_its_tokens(corpus):
    [pair] = read_parallel(corpus("It 's well-known , yes , Mr. Owl .\n", "Das ist bekannt .\n"), "en", "de")
    assert pair.source.sentences[0].forms == ["It", "'s", "well-known", ",", "yes", ",", "Mr.", "Owl", "."]


@pytest.mark.parametrize(
    "german",
    [
        "\ufeff" + DE,
        DE.replace("\n", "\r\n"),
        DE.rstrip(),
        DE + "\n\n\n",
        "\n" + DE,
        DE.replace("\n\n", "\n\n\n\n"),
        DE.replace("\n\n", "\n \t\n"),
        unicodedata.normalize("NFD", DE),
    ],
)
def test_one_side_saved_differently_reads_the_same(corpus, texts, german):
    assert texts(corpus(german=german)) == CLEAN


def test_compressed_sides(write, texts, tmp_path):
    files = [write("c.en.gz", gzip.compress(EN.encode())), write("c.de.xz", lzma.compress(DE.encode()))]
    assert texts(tmp_path / "c") == CLEAN
    assert corpus_files(tmp_path / "c", "en", "de") == files


@pytest.mark.parametrize("character", ["\u2028", "\u2029", "\x85", "\x0c", "\x0b"])
def test_unicode_line_separators_do_not_end_a_line(corpus, texts, character):
    assert texts(corpus(EN.replace("was ", f"was{character}"))) == CLEAN


@pytest.mark.parametrize("word", ["\u200b", "\u200c", "\ufeff", "\ufffd", "</s>", "[SEP]"])
def test_odd_words_stay_one_word(corpus, word):
    [pair] = read_parallel(corpus(f"An {word} owl.\n", "Eine Eule.\n"), "en", "de")
    assert pair.source.sentences[0].forms == ["An", word, "owl", "."]


def test_a_line_empty_on_one_side_keeps_its_place(corpus, texts):
    assert texts(corpus("A\n\nC\nD\n\nE\nF\n", "a\nb\n\nd\n\ne\n\n")) == {
        "doc1": (["A", "", "C", "D"], ["a", "b", "", "d"]),
        "doc2": (["E", "F"], ["e", ""]),
    }


def test_unequal_sides_are_refused_by_the_call_itself(corpus):
    with pytest.raises(InputError) as error:
        read_parallel(corpus(german=DE + "Sie träumte.\n"), "en", "de")
    for part in ("c.en has 4 lines", "c.de has 5", "document 2 (from line 4)", "sentence alignment"):
        assert part in str(error.value)


def test_sides_that_drift_apart_and_meet_again_are_refused(corpus):
    english, german = ("\n".join(map(numbered, sizes)) for sizes in ([4, 3, 5, 3, 3], [3, 3, 5, 3, 4]))
    with pytest.raises(InputError, match=r"out of step.*document 1 "):
        read_parallel(corpus(english, german), "en", "de")


def test_missing_and_empty_files(write, tmp_path):
    with pytest.raises(InputError, match=r"no such corpus.*c\.en and .*c\.de"):
        read_parallel(tmp_path / "c", "en", "de")
    english = write("c.en", EN)
    with pytest.raises(InputError, match=r"c\.de: no such file"):
        read_parallel(tmp_path / "c", "en", "de")
    with pytest.raises(InputError, match="without the language code"):
        read_parallel(english, "en", "de")
    write("c.de", "\n")
    with pytest.raises(InputError, match=r"c\.de holds no text"):
        read_parallel(tmp_path / "c", "en", "de")


def test_text_without_boundaries_is_cut_and_that_is_said_once(corpus, texts):
    notices = []
    documents = texts(corpus(numbered(120) + "\n", numbered(120)), notify=notices.append)
    assert [len(source) for source, _ in documents.values()] == [50, 50, 20]
    assert len(notices) == 1
    assert "running text" in notices[0]


def test_long_documents_stay_whole_up_to_the_limit(corpus, texts, monkeypatch):
    monkeypatch.setattr(bitext, "LONGEST_DOCUMENT", 70)
    notices = []
    text = "\n".join(map(numbered, [70, 71, 80]))
    documents = texts(corpus(text, text), notify=notices.append)
    assert [len(source) for source, _ in documents.values()] == [70, 50, 21, 50, 30]
    assert len(notices) == 1


def test_double_spaced_text_is_pointed_out(corpus, texts):
    notices = []
    text = numbered(30).replace("\n", "\n\n")
    texts(corpus(text, text), notify=notices.append)
    assert len(notices) == 1
    assert "one sentence each" in notices[0]


def test_a_short_document_counts_as_tokenised_if_the_text_before_it_is(corpus):
    text = "Yes , yes , yes .\n\nThe Half-Life of Owls\n"
    _, title = read_parallel(corpus(text, text), "en", "de")
    assert title.source.sentences[0].forms == ["The", "Half-Life", "of", "Owls"]


def test_later_documents_do_not_change_earlier_ones(corpus):
    short = list(read_parallel(corpus(), "en", "de"))
    tokenised = "\n" + "Yes , yes , yes .\n" * 20
    assert list(read_parallel(corpus(EN + tokenised, DE + tokenised), "en", "de"))[:2] == short


def test_moses_ids_give_the_documents(corpus, write, texts):
    names = ["2019/a b", "2019/a b", "2019/a b", "2020/a b"]
    write("c.ids", "".join(f"en/{name}.xml.gz\tde/{name}.xml.gz\ts1\ts1\n" for name in names))
    assert texts(corpus("A\n\n\nD\n", "a\n\nc\nd\n")) == {"a_b": (["A", ""], ["a", "c"]), "a_b-2": (["D"], ["d"])}


def test_moses_ids_of_another_length_are_refused(corpus, write):
    write("c.ids", "one\n")
    with pytest.raises(InputError, match=r"c\.ids has 1 lines"):
        read_parallel(corpus(), "en", "de")


def test_unaligned_sides_keep_their_lines_or_split_their_paragraphs(corpus, texts):
    path = corpus(german="Ein Bär erwachte. Er hatte Hunger.\n\nDie Eule schlief.\n")
    assert texts(path, by_line=False) == CLEAN
    assert [pair.sentence_pairs for pair in read_parallel(path, "en", "de", by_line=False)] == [None, None]


def test_unaligned_sides_need_the_same_documents(corpus):
    with pytest.raises(InputError, match=r"has 2 documents .* has 3"):
        read_parallel(corpus(german=DE + "\nEnde.\n"), "en", "de", by_line=False)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 4), st.integers(1, 3), st.integers(1, 3)), min_size=1, max_size=5))
def test_the_number_of_empty_lines_between_documents_never_matters(tmp_path_factory, documents):
    folder = tmp_path_factory.mktemp("gaps")
    for side, language in enumerate(["en", "de"], 1):
        (folder / f"c.{language}").write_text("".join(numbered(sizes[0]) + "\n" * sizes[side] for sizes in documents))
    pairs = list(read_parallel(folder / "c", "en", "de"))
    assert [len(pair.source.sentences) for pair in pairs] == [sizes[0] for sizes in documents]
    assert all(pair.source == pair.target for pair in pairs)
