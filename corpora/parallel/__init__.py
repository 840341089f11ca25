"""Parallel text: its formats, its downloads, and the guard that keeps gold text out of it."""

from corpora.parallel.languages import parse_language_pair
from corpora.parallel.overlap import OverlapGuard
from corpora.parallel.reading import DocumentPair, corpus_files, fetch_corpus, read_pair, read_parallel

__all__ = [
    "DocumentPair",
    "OverlapGuard",
    "corpus_files",
    "fetch_corpus",
    "parse_language_pair",
    "read_pair",
    "read_parallel",
]
