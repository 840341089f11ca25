import zipfile

import pytest

from corpora import InputError, SentencePair
from corpora.parallel import corpus_files, read_parallel, xces

ENGLISH = "<text><p><s id='1'>A bear\n woke.</s><s id='2'>It <time/>ate.</s><s id='3'>No link.</s></p></text>"
GERMAN = "<text><s id='a'><w>Titel</w></s><s id='b'><chunk><w>Ein</w><w>Bär</w></chunk><w>z. B.</w></s></text>"


def links(*targets, german="de/x.xml.gz"):
    rows = "".join(f"<link xtargets='{target}'/>" for target in targets)
    return f"<cesAlign><linkGrp fromDoc='{german}' toDoc='en/x.xml.gz'>{rows}</linkGrp></cesAlign>"


@pytest.fixture
def documents(write):
    return [write("c/en/x.xml", ENGLISH), write("c/de/x.xml", GERMAN)]


def test_links_in_either_direction_with_merges_and_gaps(write, documents):
    path = write("c/de-en.xml", links("a;", "b;1 2"))
    [pair] = read_parallel(path, "en", "de")
    assert [s.forms for s in pair.source.sentences] == [
        ["A", "bear", "woke", "."],
        ["It", "ate", "."],
        ["No", "link", "."],
    ]
    assert pair.target.sentences[1].forms == ["Ein", "Bär", "z. B."]
    assert pair.sentence_pairs == (SentencePair((), (0,)), SentencePair((0, 1), (1,)), SentencePair((2,), ()))
    assert list(read_parallel(path.parent, "en", "de")) == [pair]
    assert corpus_files(path, "en", "de") == [path, *documents]


@pytest.mark.parametrize("archive_name", ["raw/{}.zip", "xml/{}.zip"])
def test_documents_in_archives(write, texts, tmp_path, archive_name):
    path = write("xml/de-en.xml", links("b;1"))
    for language, content in {"en": ENGLISH, "de": GERMAN}.items():
        with zipfile.ZipFile(write(archive_name.format(language), ""), "w") as archive:
            archive.writestr(f"Books/raw/{language}/x.xml", content)
    assert texts(path) == {"x": (["A bear woke.", "It ate.", "No link."], ["Titel", "Ein Bär z. B."])}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (links("b;9"), "the link 'b;9'"),
        (links("b"), "the link 'b'"),
        (links("b;1", german="de/y.xml"), "which is missing"),
        (links("b;1", german="fr/x.xml"), "language pair"),
        (links("b;1", german="de/../../outside.xml"), "outside its folder"),
        ("<html/>", "no parallel text"),
    ],
)
def test_bad_links_are_refused(write, documents, content, message):
    write("outside.xml", GERMAN)
    with pytest.raises(InputError, match=message):
        read_parallel(write("c/de-en.xml", content), "en", "de")


def test_a_document_past_the_limit_is_refused(write, documents, monkeypatch):
    monkeypatch.setattr(xces, "LARGEST_DOCUMENT", 20)
    with pytest.raises(InputError, match="more than 20 characters"):
        read_parallel(write("c/de-en.xml", links("b;1")), "en", "de")
