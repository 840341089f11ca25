"""`project view`, up to the file that it writes."""

import re
import subprocess
import sys
from dataclasses import replace

import pytest

from corpora import InputError
from workflows.report import write_view

from .pages import ENGLISH, SPANISH, document, save


def labels(page):
    return re.findall("<option>(.*)</option>", page.read_text(encoding="utf-8"))


def test_the_command_writes_a_page_without_importing_torch(tmp_path):
    source, target = save(tmp_path / "en.conllu", ENGLISH), save(tmp_path / "es.conllu.gz", SPANISH)
    page = tmp_path / "pages" / "view.html"
    command = [sys.executable, "-X", "importtime", "-c", "from workflows.cli import main; main()"]
    result = subprocess.run(
        [*command, "view", target, source, "--key", target, "-o", page], capture_output=True, text=True
    )
    assert (result.returncode, result.stdout) == (0, f"{page}\n")
    assert "jinja2" in result.stderr
    assert "torch" not in result.stderr
    assert labels(page) == ["story · 1 lost"]


def test_sources_are_found_by_id_where_documents_were_left_out(tmp_path):
    source = save(tmp_path / "en.conllu", ENGLISH, document("[e50 Dropped ]", id="dropped"))
    write_view(save(tmp_path / "es.conllu", SPANISH), tmp_path / "view.html", source=source)
    assert labels(tmp_path / "view.html") == ["story · 1 lost"]


def test_sources_are_found_by_position_where_the_ids_differ(tmp_path):
    source = save(tmp_path / "en.conllu", replace(ENGLISH, id="story.en"))
    write_view(save(tmp_path / "es.conllu", SPANISH), tmp_path / "view.html", source=source)
    assert labels(tmp_path / "view.html") == ["story · 1 lost"]


def test_mentions_pair_although_writing_made_the_entity_ids_unique(tmp_path):
    source = save(tmp_path / "en.conllu", ENGLISH, replace(ENGLISH, id="again"))
    target = save(tmp_path / "es.conllu", SPANISH, replace(SPANISH, id="again"))
    write_view(target, tmp_path / "view.html", source=source)
    assert labels(tmp_path / "view.html") == ["story · 1 lost", "again · 1 lost"]


@pytest.mark.parametrize(
    ("ids", "message"),
    [("x", "2 documents to pair with 1"), ("xyz", "number 3"), ("ax", "number 2"), ("xa", "number 2")],
)
def test_documents_that_cannot_be_paired_are_refused(tmp_path, ids, message):
    source = save(tmp_path / "en.conllu", document("One", id="a"), document("Two", id="b"))
    target = save(tmp_path / "es.conllu", *(document("Uno", id=name) for name in ids))
    with pytest.raises(InputError, match=message):
        write_view(target, tmp_path / "view.html", source=source)


def test_a_key_with_other_text_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(InputError, match="texts differ"):
        write_view(
            save(tmp_path / "es.conllu", SPANISH), tmp_path / "view.html", key=save(tmp_path / "en.conllu", ENGLISH)
        )
    assert not (tmp_path / "view.html").exists()


def test_plain_text_is_refused_as_a_key(tmp_path):
    (tmp_path / "key.txt").write_text("One\n")
    with pytest.raises(InputError, match=r"key\.txt is plain text"):
        write_view(save(tmp_path / "a.conllu", document("One")), tmp_path / "view.html", key=tmp_path / "key.txt")


def test_no_corpus_is_overwritten(tmp_path):
    corpus, other = save(tmp_path / "es.conllu", SPANISH), save(tmp_path / "en.conllu", ENGLISH)
    before = corpus.read_bytes(), other.read_bytes()
    for path in corpus, other:
        with pytest.raises(InputError, match=r"\.html"):
            write_view(corpus, path)
    assert (corpus.read_bytes(), other.read_bytes()) == before


def test_max_docs_shows_the_first_documents(tmp_path):
    corpus = save(tmp_path / "three.conllu", *(document("Word", id=name) for name in "abc"))
    write_view(corpus, tmp_path / "view.html", source=corpus, key=corpus, max_docs=2)
    assert labels(tmp_path / "view.html") == ["a", "b"]
