"""The probability that two words are linked: a logistic regression over what the encoder sees in the sentence pair.

One set of weights serves every language. `benchmarks/word_alignment.py --fit` estimates them from gold links.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np
from scipy.ndimage import convolve1d

SHARPNESS = 25  # turns cosines into logits
REGION_DECAY = 2  # in words
REGION_REACH = 12

WEIGHTS = {
    "bias": -2.45,
    "cosine": 4.12,
    "behind_best": 2.54,
    "diagonal_cosine": -1.82,
    "lexical_match": 1.88,
    "contextual_match": 1.33,
    "diagonal_match": 1.07,
    "next_target_match": 2.68,
    "previous_target_match": 1.44,
    "region": 0.97,
    "source_taken": -0.97,
    "target_taken": 0.46,
    "both_taken": -2.78,
    "punctuation_with_word": -2.3,
    "source_length": 0.46,
}


@dataclass(frozen=True, slots=True)
class EncodedWords:
    """Words with at least one subword each, and those subwords' vectors from a middle and a top layer."""

    forms: Sequence[str]
    lengths: np.ndarray  # [words], in subwords
    lexical: np.ndarray  # [subwords, width]
    contextual: np.ndarray  # [subwords, width]

    @property
    def starts(self) -> np.ndarray:
        return np.cumsum(self.lengths) - self.lengths

    def __len__(self) -> int:
        return len(self.forms)

    def __getitem__(self, words: slice) -> "EncodedWords":
        first = self.lengths[: words.start].sum()
        subwords = slice(first, first + self.lengths[words].sum())
        return EncodedWords(self.forms[words], self.lengths[words], self.lexical[subwords], self.contextual[subwords])


def link_probabilities(source: EncodedWords, target: EncodedWords) -> np.ndarray:
    """[source words, target words]"""
    logits = np.zeros((len(source), len(target)))
    for name, values in link_features(source, target):
        logits += WEIGHTS[name] * values
    return 1 / (1 + np.exp(-logits))


def link_features(source: EncodedWords, target: EncodedWords) -> Iterator[tuple[str, np.ndarray]]:
    """The evidence for each link, by name, in arrays that broadcast to [source words, target words]."""
    yield "bias", np.ones(1)

    cosine = _cosines(*(np.add.reduceat(side.contextual, side.starts) for side in (source, target)))
    yield "cosine", cosine
    yield "behind_best", 2 * cosine - cosine.max(axis=0) - cosine.max(axis=1, keepdims=True)
    # Words in similar surroundings look alike whatever they mean, so this one counts against a link.
    yield "diagonal_cosine", _shifted(cosine, 1, 1) + _shifted(cosine, -1, -1)

    lexical = np.sqrt(best_of_subwords(mutual_choice(source.lexical, target.lexical), source, target))
    contextual = np.sqrt(best_of_subwords(mutual_choice(source.contextual, target.contextual), source, target))
    yield "lexical_match", lexical
    yield "contextual_match", contextual

    # Links come in runs. A target word may join its neighbour's link, as an article does. A source word may not:
    # that would tie a pronoun which the translation drops to the verb beside it.
    match = (lexical + contextual) / 2
    yield "diagonal_match", _shifted(match, 1, 1) + _shifted(match, -1, -1)
    yield "next_target_match", _shifted(match, 0, 1)
    yield "previous_target_match", _shifted(match, 0, -1)
    yield "region", np.log(_around(match) + 0.05)

    source_taken = np.minimum(match.sum(axis=1, keepdims=True) - match, 1)
    target_taken = np.minimum(match.sum(axis=0) - match, 1)
    yield "source_taken", source_taken
    yield "target_taken", target_taken
    yield "both_taken", source_taken * target_taken

    yield "punctuation_with_word", _is_word(source.forms)[:, None] != _is_word(target.forms)
    yield "source_length", np.log([min(len(normalize("NFC", form)) or 1, 16) for form in source.forms])[:, None]


def mutual_choice(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """How far each two vectors choose each other: the product of a softmax in each direction (Dou and Neubig 2021)."""
    weights = np.exp(SHARPNESS * _cosines(source, target))
    return weights / weights.sum(axis=0) * (weights / weights.sum(axis=1, keepdims=True))


def best_of_subwords(values: np.ndarray, source: EncodedWords, target: EncodedWords) -> np.ndarray:
    """[source subwords, target subwords] -> [source words, target words]"""
    return np.maximum.reduceat(np.maximum.reduceat(values, source.starts, axis=0), target.starts, axis=1)


def _cosines(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    lengths = np.outer(np.linalg.norm(source, axis=1), np.linalg.norm(target, axis=1))
    return source @ target.T / (lengths + 1e-9)


def _shifted(values: np.ndarray, rows: int, columns: int) -> np.ndarray:
    """Each cell holds its neighbour at that offset, or 0 past the edge."""
    height, width = values.shape
    padded = np.zeros((height + 2, width + 2), values.dtype)
    padded[1:-1, 1:-1] = values
    return padded[1 + rows : 1 + rows + height, 1 + columns : 1 + columns + width]


def _around(values: np.ndarray) -> np.ndarray:
    """Each cell's sum over the cells of other rows and columns, weighted by how near they are."""
    distance = np.abs(np.arange(-REGION_REACH, REGION_REACH + 1))
    weights = np.exp(-distance / REGION_DECAY) * (distance > 0)
    for axis in (0, 1):
        values = convolve1d(values, weights, axis, output=float, mode="constant")
    return values


def _is_word(forms: Sequence[str]) -> np.ndarray:
    return np.array([any(character.isalnum() for character in form) for form in forms])
