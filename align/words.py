"""Word alignment from the lower layers of a multilingual encoder."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil
from pathlib import Path

import numpy as np

from align.aligners import DEFAULT_ENCODER, Words
from align.link_model import EncodedWords, link_probabilities
from corpora import Link
from encoders import Encoder
from encoders.batching import BATCH_SUBWORDS, encode_sentences, sliding_windows

LAYERS = 6
THRESHOLD = 0.4
_DOMINANT_SHARE = 0.7
_WORDS_IN_MEMORY = 20_000
_LONGEST_BLOCK = 800  # source words compared at once; fewer if the target is far longer


class WordAligner:
    """Links every two words whose probability of translating each other reaches `threshold`."""

    def __init__(
        self,
        encoder: str | Path = DEFAULT_ENCODER,
        *,
        threshold: float = THRESHOLD,
        device: str | None = None,
        batch_subwords: int = BATCH_SUBWORDS,
    ) -> None:
        self.encoder = Encoder(encoder, LAYERS, device)
        self.threshold = threshold
        self.batch_subwords = batch_subwords
        top = self.encoder.model.config.num_hidden_layers
        self._layers = (top // 2, top)
        self._centre = self._common_direction()

    def align(self, pairs: Sequence[tuple[Words, Words]]) -> list[tuple[Link, ...]]:
        """The links of each pair of sentences, in order of source and target word."""
        links: list[tuple[Link, ...]] = []
        for chunk in _chunks(pairs):
            sentences = list(dict.fromkeys(tuple(side) for pair in chunk if all(pair) for side in pair))
            encoded = dict(zip(sentences, self.encode(sentences), strict=True))
            links += [
                tuple(self._links(encoded[tuple(source)], encoded[tuple(target)])) if source and target else ()
                for source, target in chunk
            ]
        return links

    def encode(self, sentences: Sequence[Words]) -> list[EncodedWords]:
        """Each sentence's subword vectors, as the link model takes them."""
        pieces = iter(self.encoder.subwords(list(chain.from_iterable(sentences))))
        subwords = [[next(pieces) for _ in sentence] for sentence in sentences]
        ids = [list(chain.from_iterable(words)) for words in subwords]
        vectors = encode_sentences(self.encoder, ids, self._layers, self.batch_subwords)
        for layers in vectors:
            layers -= self._centre
        return [
            EncodedWords(sentence, np.array([len(word) for word in words]), layers[0], layers[1])
            for sentence, words, layers in zip(sentences, subwords, vectors, strict=True)
        ]

    def _common_direction(self) -> np.ndarray:
        """[layer, 1, width]: the mean vector, for an encoder such as XLM-R where it drives every cosine towards 1."""
        probe = np.linspace(0, len(self.encoder.tokenizer) - 1, 64, dtype=int).reshape(8, 8).T.tolist()
        vectors = np.concatenate(encode_sentences(self.encoder, probe, self._layers), axis=1)
        mean = vectors.mean(axis=1, keepdims=True)
        return mean * (np.square(mean).mean() > _DOMINANT_SHARE * np.square(vectors).mean())

    def _links(self, source: EncodedWords, target: EncodedWords) -> Iterator[Link]:
        """Very long lines are compared block by block along the diagonal, which keeps the cost linear."""
        ratio = len(target) / len(source)
        slack = _LONGEST_BLOCK // 4
        for rows, kept in sliding_windows(len(source), ceil(_LONGEST_BLOCK / max(ratio / 2, 1))):
            columns = slice(max(0, round(rows.start * ratio) - slack), round(rows.stop * ratio) + slack)
            scores = link_probabilities(source[rows], target[columns]).round(2)
            scores = scores[kept.start - rows.start : kept.stop - rows.start]
            for row, column in np.argwhere(scores >= self.threshold).tolist():
                yield Link(kept.start + row, columns.start + column, float(scores[row, column]))


def _chunks(pairs: Sequence[tuple[Words, Words]]) -> Iterator[Sequence[tuple[Words, Words]]]:
    start = words = 0
    for stop, (source, target) in enumerate(pairs, 1):
        words += len(source) + len(target)
        if words >= _WORDS_IN_MEMORY or stop == len(pairs):
            yield pairs[start:stop]
            start, words = stop, 0
