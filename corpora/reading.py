"""Documents from any file or folder that a user brings."""

from collections.abc import Iterator
from pathlib import Path

from corpora.conllu_reader import read_conllu
from corpora.document import Document
from corpora.files import read_lines


def read_documents(path: str | Path) -> Iterator[Document]:
    return read_conllu(read_lines(path), str(path))
