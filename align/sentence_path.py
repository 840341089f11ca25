"""The best monotone path through two sequences of sentence vectors, in linear time and memory.

As in Vecalign (Thompson and Koehn 2019), a path between halved sequences says where the finer one is sought.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from corpora import Alignment, SentencePair

LONGEST_RUN = 5  # sentences on one side of a pair
UNRELATED_COSINE = 0.3
MERGE_COST = 0.04  # for each sentence past the first two
# These three count in the refined path only.
LENGTH_COST = 0.25
SHARED_WEIGHT = 6.0
SHARED_MERGE_COST = 0.1  # a merge always gathers some shared words by chance
_LENGTH_SMOOTHING = 10  # characters

_FULL_SEARCH = 128  # sentences
_BAND = 12

Corners = list[tuple[int, int]]  # the numbers of source and target sentences used up after each step
SharedWords = list[tuple[int, np.ndarray]]  # for each source sentence: a target index, and what it shares from there on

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
    return _pairs(_corners(source, target))


def refined_path(source: Side, target: Side, path: Alignment, shared: SharedWords) -> Alignment:
    """The best path near `path`, when a pair is also judged by its lengths and by the words its sentences share."""
    ratios = [
        source.lengths[list(pair.source)].sum() / max(target.lengths[list(pair.target)].sum(), 1)
        for pair in path
        if pair.source and pair.target
    ]
    # Scripts differ severalfold in the characters they need, so the path says what ratio is normal here.
    target = Side(target.vectors, target.lengths * np.median(ratios or [1]))
    corners = np.cumsum([(0, 0), *((len(pair.source), len(pair.target)) for pair in path)], axis=0)
    return _pairs(_search(source, target, _bands(corners, len(source), len(target)), shared))


def _pairs(corners: Corners) -> Alignment:
    return tuple(
        SentencePair(tuple(range(i, next_i)), tuple(range(j, next_j))) for (i, j), (next_i, next_j) in pairwise(corners)
    )


def _corners(source: Side, target: Side) -> Corners:
    if min(len(source), len(target)) <= _FULL_SEARCH:
        return _search(source, target, [range(len(target) + 1)] * (len(source) + 1))
    coarse = 2 * np.array(_corners(source.halved(), target.halved()))
    return _search(source, target, _bands(coarse, len(source), len(target)))


def _bands(corners: np.ndarray, sources: int, targets: int) -> list[range]:
    """For each number of source sentences, the numbers of target sentences that lie near the path."""
    rows = np.arange(sources + 1)
    before = np.maximum(np.searchsorted(corners[:, 0], rows - _BAND) - 1, 0)
    after = np.minimum(np.searchsorted(corners[:, 0], rows + _BAND, side="right"), len(corners) - 1)
    return [
        range(max(low - _BAND, 0), min(high + _BAND, targets) + 1)
        for low, high in zip(corners[before, 1], corners[after, 1], strict=True)
    ]


def _search(source: Side, target: Side, bands: list[range], shared: SharedWords | None = None) -> Corners:
    """Dynamic programming over the cells (i, j) with j in bands[i]. A gap gains nothing and costs nothing."""
    source_vectors, source_lengths = source.runs()
    target_vectors, target_lengths = target.runs()
    sizes = _SOURCE_RUN + _TARGET_RUN
    totals, moves = [np.zeros(len(bands[0]))], [np.full(len(bands[0]), len(_MOVES) - 1)]
    for i, band in enumerate(bands[1:], 1):
        columns = slice(band.start, band.stop)
        cosines = (target_vectors[columns] @ source_vectors[i].T)[:, _TARGET_RUN - 1, _SOURCE_RUN - 1]
        gains = (cosines - UNRELATED_COSINE) * np.sqrt(sizes / 2) - MERGE_COST * (sizes - 2)
        if shared:
            mismatch = target_lengths[columns, _TARGET_RUN - 1] - source_lengths[i, _SOURCE_RUN - 1]
            gains += SHARED_WEIGHT * _shared_by_pair(shared, i, band) - SHARED_MERGE_COST * (sizes - 2)
            gains -= LENGTH_COST * mismatch**2

        options = np.full((len(_MOVES) - 1, len(band)), -np.inf)
        for move, (m, n) in enumerate(_MOVES[:-1]):
            if m <= i:
                options[move] = _within(totals[i - m], bands[i - m].start + n, band, -np.inf)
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


def _shared_by_pair(shared: SharedWords, end: int, band: range) -> np.ndarray:
    """[band, pair shape]: what is shared inside each pair that ends at the cell (end, j)."""
    columns = range(band.start - LONGEST_RUN - 1, band.stop - 1)
    rows = np.zeros((LONGEST_RUN, len(columns)))
    for back, (start, values) in enumerate(reversed(shared[max(end - LONGEST_RUN, 0) : end])):
        rows[back] = _within(values, start, columns, 0)
    sums = rows.cumsum(axis=0).cumsum(axis=1)
    last = np.arange(LONGEST_RUN, len(columns))[:, None]
    return sums[_SOURCE_RUN - 1, last] - sums[_SOURCE_RUN - 1, last - _TARGET_RUN]


def _within(values: np.ndarray, start: int, band: range, outside: float) -> np.ndarray:
    """Values that begin at column `start`, for the columns of `band`."""
    found = np.full(len(band), outside, float)
    low, high = max(start, band.start), min(start + len(values), band.stop)
    if low < high:
        found[low - band.start : high - band.start] = values[low - start : high - start]
    return found
