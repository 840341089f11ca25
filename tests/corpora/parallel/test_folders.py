import pytest

from corpora import InputError, document_from_words, format_conllu
from corpora.parallel import corpus_files, read_parallel


@pytest.mark.parametrize(
    "pattern",
    ["{l}/{n}.txt", "{l}/{l}_{n}.txt", "{l}/{n}_{l}.txt", "{l}/{n}.{l}", "en-de/{l}/{n}.txt", "{n}.{l}", "{l}_{n}.txt"],
)
def test_files_pair_up_by_name_in_natural_order(write, texts, tmp_path, pattern):
    for number in (10, 2):
        for language in ("en", "de"):
            write(pattern.format(l=language, n=number), f"{language} {number}\n")
    write(".DS_Store", b"\xff")
    assert list(texts(tmp_path).items()) == [("2", (["en 2"], ["de 2"])), ("10", (["en 10"], ["de 10"]))]
    assert len(corpus_files(tmp_path, "en", "de")) == 4


def test_a_folder_with_the_files_of_several_pairs(write, texts, tmp_path):
    for name in ("news.de-en.en", "news.de-en.de", "news.en-ru.en", "news.en-ru.ru"):
        write(name, f"{name}\n\nmore\n")
    assert texts(tmp_path) == {"doc1": (["news.de-en.en"], ["news.de-en.de"]), "doc2": (["more"], ["more"])}


@pytest.mark.parametrize(
    ("english", "german", "expected"),
    [
        ("A\n\nB\n", "a\nb\n", (["A", "B"], ["a", "b"])),
        ("A\n\nB\n", "a\n\nb\n", (["A", "B"], ["a", "b"])),
        ("A\nB\nC\n", "a\n\nc\n", (["A", "B", "C"], ["a", "", "c"])),
        ("A\nB\n\nD\n", "a\n\nc\nd\n", (["A", "B", "", "D"], ["a", "", "c", "d"])),
    ],
)
def test_a_file_is_one_document_whatever_its_empty_lines(write, texts, tmp_path, english, german, expected):
    write("en/x.txt", english)
    write("de/x.txt", german)
    assert texts(tmp_path) == {"x": expected}


def test_an_annotated_folder_opposite_text(write, texts, tmp_path):
    write("en/x.conllu", format_conllu([document_from_words([["A"], ["B"]], "x")]))
    write("de/x.txt", "a\n\nb\n")
    assert texts(tmp_path) == {"x": (["A", "B"], ["a", "b"])}


def test_sentence_ids_that_restart_in_each_file_become_unique(write, tmp_path):
    for name in "ab":
        write(f"en/{name}.txt", "Yes")
        write(f"de/{name}.conllu", "# sent_id = 1\n1\tJa" + "\t_" * 8 + "\n\n")
    pairs = read_parallel(tmp_path, "en", "de")
    assert [pair.target.sentences[0].comment("sent_id") for pair in pairs] == ["1", "b-s1"]


def test_files_without_a_translation_are_named(write, texts, tmp_path):
    for name, text in {"en/a.txt": "A", "de/a.txt": "a", "en/b.txt": "B", "en/c.txt": "C", "de/c.txt": ""}.items():
        write(name, text)
    notices = []
    assert list(texts(tmp_path, notify=notices.append)) == ["a"]
    assert len(notices) == 2
    assert "b.txt" in notices[0]
    assert "c.txt" in notices[1]


def test_a_fault_in_the_last_file_shows_at_once_unless_sentences_are_to_be_aligned(write, texts, tmp_path):
    for name, text in {"en/a.txt": "A", "de/a.txt": "a", "en/b.txt": "B\nC", "de/b.txt": "b"}.items():
        write(name, text)
    with pytest.raises(InputError, match=r"b\.txt has 2 lines"):
        read_parallel(tmp_path, "en", "de")
    assert texts(tmp_path, by_line=False)["b"] == (["B", "C"], ["b"])


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["en/a.txt", "de/b.txt"], "same name"),
        (["en/a.txt", "fr/a.txt"], "no text in both en and de"),
        (["en/a.txt", "en/en_a.txt", "de/a.txt"], "both the document 'a'"),
    ],
)
def test_folders_that_do_not_pair_up(write, tmp_path, names, message):
    for name in names:
        write(name, "text")
    with pytest.raises(InputError, match=message):
        read_parallel(tmp_path, "en", "de")
