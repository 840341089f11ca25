"""Names of documents, taken from the names of their files."""

import re
from collections import Counter
from pathlib import PurePosixPath

from corpora.files import plain_name
from corpora.sentences import sentence_id_stem

_FORMAT_SUFFIXES = (".txt", ".xml", ".conllu", ".conll")


def document_name(file_name: str) -> str:
    """`1996` for `en/1996.xml.gz`."""
    name = plain_name(PurePosixPath(file_name.strip()).name)
    return name.stem if name.suffix.lower() in _FORMAT_SUFFIXES else name.name


def without_language(name: str, language: str) -> str:
    """`400` for `en_400`, `400-en` and `400.en`."""
    code = re.escape(language)
    return re.sub(rf"^{code}[._-]|[._-]{code}$", "", name, count=1, flags=re.IGNORECASE)


class DocumentIds:
    """Hands out ids that are unique, and that depend on earlier documents only."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()
        self._taken: set[str] = set()

    def next(self, name: str) -> str:
        name = candidate = " ".join(name.split()) or f"doc{len(self._taken) + 1}"
        while sentence_id_stem(candidate) in self._taken:  # sentence ids derive from the stem, and must differ too
            self._uses[name] += 1
            candidate = f"{name}-{self._uses[name] + 1}"
        self._taken.add(sentence_id_stem(candidate))
        return candidate
