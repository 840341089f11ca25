"""The best monotone path through two sequences of sentence vectors, in linear time and memory.

As in Vecalign (Thompson and Koehn 2019), a path between halved sequences says where the finer one is sought.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from corpora import Alignment, SentencePair

LONGEST_RUN = 5  # sentences on one side of a pair
UNRELATED_COSINE = 0.3
MERGE_COST = 0.04
LENGTH_COST = 0.5
_LENGTH_SMOOTHING = 10  # characters

_FULL_SEARCH = 128  # sentences
_BAND = 12

_PAIRS = [(m, n) for m in range(1, LONGEST_RUN + 1) for n in range(1, LONGEST_RUN + 1) if m + n <= LONGEST_RUN + 1]
_MOVES = [*_PAIRS, (1, 0), (0, 1)]
_SOURCE_RUN, _TARGET_RUN = np.array(_PAIRS).T


@dataclass(frozen=True, slots=True)
class Side:
    """A document's sentences. The sum of their vectors stands for a run of them."""

    vectors: np.ndarray  # [sentences, width]
    lengths: np.ndarray  # [sentences], in characters

    def __len__(self) -> int:
        return len(self.lengths)

    def halved(self) -> "Side":
        starts = np.arange(0, len(self), 2)
        # What all sentences share would add up until every long stretch looked like every other.
        vectors = self.vectors - self.vectors.mean(axis=0)
        return Side(np.add.reduceat(vectors, starts), np.add.reduceat(self.lengths, starts))

    def runs(self) -> tuple[np.ndarray, np.ndarray]:
        """Unit vectors [end, size - 1, width] and log lengths [end, size - 1] of the runs that end before `end`."""
        vectors = np.zeros((len(self) + 1, LONGEST_RUN, self.vectors.shape[1]), np.float32)
        lengths = np.zeros((len(self) + 1, LONGEST_RUN))
        for sums, values in ((vectors, self.vectors), (lengths, self.lengths)):
            sums[1:] = values[:, None]
            for size in range(1, LONGEST_RUN):
                sums[1:, size] += sums[:-1, size - 1]
        vectors /= np.linalg.norm(vectors, axis=2, keepdims=True) + 1e-9
        return vectors, np.log(lengths + _LENGTH_SMOOTHING)


def best_path(source: Side, target: Side) -> Alignment:
    """Pairs that hold every sentence once, in order. A sentence without a translation is a pair of its own."""
    pairs = []
    corners = _corners(source, target)
    for (i, j), (next_i, next_j) in pairwise(corners):
        pairs.append(SentencePair(tuple(range(i, next_i)), tuple(range(j, next_j))))
    return tuple(pairs)


def _corners(source: Side, target: Side) -> list[tuple[int, int]]:
    """The numbers of source and target sentences used up after each step."""
    if min(len(source), len(target)) <= _FULL_SEARCH:
        return _search(source, target, [range(len(target) + 1)] * (len(source) + 1))
    coarse = 2 * np.array(_corners(source.halved(), target.halved()))
    rows = np.arange(len(source) + 1)
    before = np.maximum(np.searchsorted(coarse[:, 0], rows - _BAND) - 1, 0)
    after = np.minimum(np.searchsorted(coarse[:, 0], rows + _BAND, side="right"), len(coarse) - 1)
    bands = [
        range(max(low - _BAND, 0), min(high + _BAND, len(target)) + 1)
        for low, high in zip(coarse[before, 1], coarse[after, 1], strict=True)
    ]
    return _search(source, target, bands)


def _search(source: Side, target: Side, bands: list[range]) -> list[tuple[int, int]]:
    """Dynamic programming over the cells (i, j) with j in bands[i]. A gap gains nothing and costs nothing."""
    source_vectors, source_lengths = source.runs()
    target_vectors, target_lengths = target.runs()
    sizes = _SOURCE_RUN + _TARGET_RUN
    totals, moves = [np.zeros(len(bands[0]))], [np.full(len(bands[0]), len(_MOVES) - 1)]
    for i, band in enumerate(bands[1:], 1):
        columns = slice(band.start, band.stop)
        cosines = (target_vectors[columns] @ source_vectors[i].T)[:, _TARGET_RUN - 1, _SOURCE_RUN - 1]
        mismatch = target_lengths[columns, _TARGET_RUN - 1] - source_lengths[i, _SOURCE_RUN - 1]
        gains = (cosines - UNRELATED_COSINE) * np.sqrt(sizes / 2) - MERGE_COST * (sizes - 2) - LENGTH_COST * mismatch**2

        options = np.full((len(_MOVES) - 1, len(band)), -np.inf)
        for move, (m, n) in enumerate(_MOVES[:-1]):
            if m <= i:
                options[move] = _within(totals[i - m], bands[i - m].start + n, band)
        options[:-1] += gains.T
        reached = options.max(axis=0)
        totals.append(np.maximum.accumulate(reached))  # target sentences are skipped along the row
        moves.append(np.where(totals[i] > reached, len(_MOVES) - 1, options.argmax(axis=0)))

    corners = [(len(source), len(target))]
    while corners[-1] != (0, 0):
        i, j = corners[-1]
        m, n = _MOVES[moves[i][j - bands[i].start]]
        corners.append((i - m, j - n))
    return corners[::-1]


def _within(values: np.ndarray, start: int, band: range) -> np.ndarray:
    """Values that begin at column `start`, for the columns of `band`; unreachable where there are none."""
    found = np.full(len(band), -np.inf)
    low, high = max(start, band.start), min(start + len(values), band.stop)
    if low < high:
        found[low - band.start : high - band.start] = values[low - start : high - start]
    return found
