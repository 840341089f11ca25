"""Sentence alignment and word alignment. Only the aligners themselves load torch."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from align.aligners import (
    DEFAULT_ENCODER,
    SENTENCE_ENCODER,
    Aligner,
    align_document,
    aligner_encoder,
    load_aligner,
    pair_words,
)
from align.checks import FEWEST_PAIRS, check_order, check_translation
from align.evaluation import AlignmentScore, score_links, score_sentence_pairs
from align.formats import format_links, format_sentence_pair, read_document_links, read_links, read_sentence_pairs

if TYPE_CHECKING:
    from align.sentences import SentenceAligner
    from align.words import WordAligner

VERSION = 1  # rises whenever the same input would be aligned differently

__all__ = [
    "DEFAULT_ENCODER",
    "FEWEST_PAIRS",
    "SENTENCE_ENCODER",
    "VERSION",
    "Aligner",
    "AlignmentScore",
    "SentenceAligner",
    "WordAligner",
    "align_document",
    "aligner_encoder",
    "check_order",
    "check_translation",
    "format_links",
    "format_sentence_pair",
    "load_aligner",
    "pair_words",
    "read_document_links",
    "read_links",
    "read_sentence_pairs",
    "score_links",
    "score_sentence_pairs",
]

_LAZY = {"SentenceAligner": "align.sentences", "WordAligner": "align.words"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'align' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
