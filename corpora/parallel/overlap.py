"""Finds training documents that hold the text of a gold document."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import regex
from numpy.typing import NDArray

from corpora.document import Document
from corpora.sentences import sentence_text

SHINGLE = 32  # letters, about six words: long enough to be rare, short enough to survive small edits
STRIDE = 8  # gold is indexed at every letter, so a document need only be probed at some
LONG_PASSAGE = 400  # letters, about three sentences: more than two reports of one event quote alike
BOILERPLATE_DOCUMENTS = 3  # text that this many gold documents share says little about any of them

# What Moses and treebank tokenisers write for punctuation, also where a later tokeniser has split it: `& quot ;`.
_ESCAPE = re.compile(r"& ?(?:amp|apos|quot|lt|gt|nbsp|# ?\d+) ?;|-[lr][rsc]b-")
_NOT_A_LETTER = regex.compile(r"[^\p{L}\p{N}]+")
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)


class OverlapGuard:
    """Compares bare letters and digits, so that tokenisation, sentence breaks, case and quotes make no difference."""

    def __init__(self, gold_documents: Iterable[Document]) -> None:
        self._ids: list[str] = []
        self._short_texts: dict[str, str] = {}
        lengths, shingles = [], [np.empty(0, np.uint64)]
        for document in gold_documents:
            letters = _letters(document)
            if len(letters) >= SHINGLE:
                self._ids.append(document.id)
                shingles.append(np.unique(_shingles(letters, stride=1)))
                lengths.append(len(shingles[-1]))
            elif letters:
                self._short_texts[letters] = document.id
        hashes = np.concatenate(shingles)
        order = np.argsort(hashes)
        self._hashes = hashes[order]
        self._lengths = np.array(lengths, np.int64)
        self._owners = np.repeat(np.arange(len(lengths), dtype=np.int32), self._lengths)[order]

    def overlapping(self, document: Document) -> str | None:
        """The id of the gold document that shares a long passage with `document`, or most of the shorter one's text."""
        letters = _letters(document)
        if len(letters) < SHINGLE or not self._ids:
            return self._short_texts.get(letters)
        probes = np.unique(_shingles(letters, STRIDE))
        starts, ends = np.searchsorted(self._hashes, probes, "left"), np.searchsorted(self._hashes, probes, "right")
        shared, distinctive = np.zeros((2, len(self._ids)), np.int64)
        for start, end in zip(starts[starts < ends], ends[starts < ends], strict=True):
            shared[self._owners[start:end]] += STRIDE
            if end - start < BOILERPLATE_DOCUMENTS:
                distinctive[self._owners[start:end]] += STRIDE
        shorter = np.minimum(self._lengths, len(probes) * STRIDE)
        leaked = (distinctive >= LONG_PASSAGE) | (2 * shared > shorter)
        return self._ids[np.argmax(shared * leaked)] if leaked.any() else None


def _letters(document: Document) -> str:
    text = " ".join(map(sentence_text, document.sentences))  # as written: `im`, not `in dem`
    return _NOT_A_LETTER.sub("", _ESCAPE.sub("", unicodedata.normalize("NFKD", text).casefold()))


def _shingles(letters: str, stride: int) -> NDArray[np.uint64]:
    """A polynomial hash of the `SHINGLE` letters at every `stride`-th position."""
    codes = np.frombuffer(letters.encode("utf-32-le"), np.uint32).astype(np.uint64)
    windows = np.lib.stride_tricks.sliding_window_view(codes, SHINGLE)[::stride]
    return windows @ _HASH_BASE ** np.arange(SHINGLE, dtype=np.uint64)
