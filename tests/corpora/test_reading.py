import bz2
import gzip
import lzma
import os
import subprocess
import sys

import pytest

from corpora import InputError, atomic_write, is_plain_text, read_documents, read_lines
from tests.corpora.helpers import conllu


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".xz", lzma), (".bz2", bz2)])
def test_compressed_files_both_ways(suffix, module, tmp_path):
    path = tmp_path / f"a.txt{suffix}"
    with atomic_write(path) as file:
        file.write("één\ntwee\n")
    assert module.decompress(path.read_bytes()).decode() == "één\ntwee\n"
    assert list(read_lines(path)) == ["één", "twee"]
    path.write_bytes(path.read_bytes()[:-6])
    with pytest.raises(InputError, match="cannot be read"):
        list(read_lines(path))


def test_only_real_line_ends_end_a_line(tmp_path):
    (tmp_path / "a").write_bytes("\ufeffa\u2028b\x85c\x0cd\r\ne\rf\n\ng".encode())
    assert list(read_lines(tmp_path / "a")) == ["a\u2028b\x85c\x0cd", "e", "f", "", "g"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"fine\n" * 5000 + "café".encode("latin-1") + b"\n", "a.txt:5001: this is not UTF-8"),
        ("text".encode("utf-16"), "a.txt:1: this is not UTF-8"),
        ("text".encode("utf-16-le"), "not UTF-8"),
        (b'<?xml version="1.0"?>\n<tmx/>', "this is XML"),
        (b"1\tShe\t_\t_\t(1)\n2\tleft\t_\t_\t_\n", "neither CoNLL-U"),
        (None, "a.txt: no such file"),
    ],
    ids=["latin-1", "utf-16", "utf-16 without bom", "xml", "columns", "missing"],
)
def test_what_is_not_text_is_refused(content, message, tmp_path):
    if content:
        (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read_documents(tmp_path / "a.txt"))


@pytest.mark.parametrize("name", ["a.key", "a.txt", "a.conll"])
@pytest.mark.parametrize(
    "content",
    [conllu("Entity=(e1--1)"), "#begin document (d);\nd 0 0 w1 (1)\n#end document", '{"sentences": [["w1"]]}'],
    ids=["conllu", "conll", "jsonlines"],
)
def test_content_tells_the_format_whatever_the_name(name, content, tmp_path):
    (tmp_path / name).write_text(content)
    assert [document.sentences[0].forms for document in read_documents(tmp_path / name)] == [["w1"]]
    assert not is_plain_text(tmp_path / name)


def test_a_folder_is_read_in_natural_order_without_its_notes(tmp_path):
    for name in ["doc10.txt", "doc2.txt", "more/doc2.txt", "README.txt", ".hidden/a.txt", "cover.png"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("One.\n\nTwo.")
    assert [document.id for document in read_documents(tmp_path)] == ["doc2", "doc10", "more/doc2"]
    assert is_plain_text(tmp_path)
    (tmp_path / "gold.conllu").write_text(conllu("_", header=""))
    assert [document.id for document in read_documents(tmp_path)] == ["gold"]


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="no files to read"):
        list(read_documents(tmp_path))


def test_writing_keeps_links_and_pipes(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        for name in ["link", "pipe"]:
            with atomic_write(tmp_path / name) as file:
                file.write("text")
        assert (tmp_path / "real").read_text() == pipe.read() == "text"
    with pytest.raises(InputError, match="is a folder"), atomic_write(tmp_path):
        pass


def test_importing_the_package_loads_nothing_heavy():
    script = "import sys, corpora; print(*{'numpy', 'regex', 'stanza', 'torch', 'udapi'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
