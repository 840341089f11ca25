"""How far a CoNLL score would move on another sample of documents (Koehn 2004; Berg-Kirkpatrick et al. 2012)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corpora import InputError
from scoring.metrics import CONLL_METRICS
from scoring.scores import Scores, macro_conll

SAMPLES = 1000
_ROUNDING_ERROR = 1e-9


@dataclass(frozen=True)
class Interval:
    """The CoNLL score, and the range that holds the middle 95% of its resampled values."""

    estimate: float
    low: float
    high: float


@dataclass(frozen=True)
class Comparison:
    """The system's CoNLL score less the baseline's, with its 95% interval and a two-sided p-value."""

    gain: float
    low: float
    high: float
    p_value: float


def bootstrap_interval(scores: Scores | Sequence[Scores], *, samples: int = SAMPLES, seed: int = 0) -> Interval:
    """Several datasets give the interval of their macro average; each is resampled on its own."""
    datasets = _as_datasets(scores)
    return Interval(macro_conll(datasets), *_middle_range(_resample(datasets, samples, seed)))


def paired_bootstrap(
    baseline: Scores | Sequence[Scores], system: Scores | Sequence[Scores], *, samples: int = SAMPLES, seed: int = 0
) -> Comparison:
    """Compares two responses to the same key, or keys, on the same draws of documents."""
    before, after = _as_datasets(baseline), _as_datasets(system)
    if list(map(_basis, before)) != list(map(_basis, after)):
        raise InputError(
            "A paired test needs two responses scored on the same documents, with the same match settings."
        )
    gain = macro_conll(after) - macro_conll(before)
    gains = _resample(after, samples, seed) - _resample(before, samples, seed)
    if all(len(dataset.documents) == 1 for dataset in before):
        # Every draw is the same, which would make any gain look certain.
        return Comparison(gain, *_middle_range(gains), p_value=1.0)
    # Centred on zero, the resampled gains show what chance alone gives.
    as_large = int(np.sum(np.abs(gains - gain) >= abs(gain) - _ROUNDING_ERROR))
    return Comparison(gain, *_middle_range(gains), p_value=(as_large + 1) / (samples + 1))


def _as_datasets(scores: Scores | Sequence[Scores]) -> Sequence[Scores]:
    datasets = [scores] if isinstance(scores, Scores) else scores
    if not all(dataset.has_conll for dataset in datasets):
        raise InputError(f"Resampling works on the CoNLL score. Include its metrics: {' '.join(CONLL_METRICS)}.")
    return datasets


def _basis(scores: Scores) -> tuple[str, list[str]]:
    return scores.signature, [document.id for document in scores.documents]


def _middle_range(values: np.ndarray) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)


def _resample(datasets: Sequence[Scores], samples: int, seed: int) -> np.ndarray:
    """The macro-averaged CoNLL score of each draw. The draws depend only on the seed and the numbers of documents."""
    if samples < 1:
        raise InputError(f"The bootstrap needs at least one sample, not {samples}.")
    random = np.random.default_rng(seed)
    f1 = []
    for dataset in datasets:
        # [document, metric, count]
        counts = np.array([[document.counts[name][0] for name in CONLL_METRICS] for document in dataset.documents])
        totals = np.array([counts[random.integers(len(counts), size=len(counts))].sum(axis=0) for _ in range(samples)])
        found, in_key, correct, in_response = totals.T  # each [metric, sample]
        recall, precision = _divide(found, in_key), _divide(correct, in_response)
        f1.append(_divide(2 * recall * precision, recall + precision))
    return 100 * np.mean(f1, axis=(0, 1))


def _divide(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    return np.divide(numerator, denominator, out=np.zeros(numerator.shape), where=denominator > 0)
