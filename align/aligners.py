"""Choosing a word aligner, and running it over a document."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from corpora import Alignment, Document, InputError, Link, SentencePair

DEFAULT_ENCODER = "sentence-transformers/LaBSE"
SENTENCE_ENCODER = "sentence-transformers/LaBSE"
ALIGNER_ENCODERS = {"default": DEFAULT_ENCODER, "simalign": "google-bert/bert-base-multilingual-cased"}

Words = Sequence[str]


class Aligner(Protocol):
    def align(self, pairs: Sequence[tuple[Words, Words]]) -> list[tuple[Link, ...]]:
        """The links of each pair of sentences."""


def aligner_encoder(name: str = "default", encoder: str | Path | None = None) -> str | Path:
    """The encoder that `load_aligner` would load."""
    if name not in ALIGNER_ENCODERS:
        raise InputError(f"There is no aligner {name!r}. Choose {' or '.join(ALIGNER_ENCODERS)}.")
    return encoder or ALIGNER_ENCODERS[name]


def load_aligner(name: str = "default", encoder: str | Path | None = None) -> Aligner:
    encoder = aligner_encoder(name, encoder)
    if name == "simalign":
        from align.simalign_aligner import SimAligner

        return SimAligner(encoder)
    from align.words import WordAligner

    return WordAligner(encoder)


def align_document(
    source: Document, target: Document, aligner: Aligner, sentence_pairs: Alignment | None = None
) -> Alignment:
    """The sentence pairs with their links. Without `sentence_pairs`, the sentences correspond one to one."""
    if sentence_pairs is None:
        if len(source.sentences) != len(target.sentences):
            raise InputError(
                f"{source.id} has {len(source.sentences)} sentences and its translation {target.id} has "
                f"{len(target.sentences)}. Align the sentences first."
            )
        sentence_pairs = tuple(SentencePair((index,), (index,)) for index in range(len(source.sentences)))
    links = aligner.align([pair_words(source, target, pair) for pair in sentence_pairs])
    return tuple(replace(pair, links=found) for pair, found in zip(sentence_pairs, links, strict=True))


def pair_words(source: Document, target: Document, pair: SentencePair) -> tuple[list[str], list[str]]:
    """The words that the pair's links count through."""
    return (
        [form for index in pair.source for form in source.sentences[index].forms],
        [form for index in pair.target for form in target.sentences[index].forms],
    )
