"""The result of scoring."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from scoring.kinds import MENTION_KINDS
from scoring.metrics import CONLL_METRICS, Counts, Parts

VERSION = 1  # of the scoring rules, and of the layout of `to_json`


class Score(NamedTuple):
    """Percentages, from 0 to 100."""

    recall: float
    precision: float
    f1: float


@dataclass(frozen=True)
class DocumentCounts:
    id: str
    counts: Mapping[str, Parts]


@dataclass(frozen=True)
class Scores:
    """`scores["muc"]` is a `Score`. The counts of each document are kept, for resampling."""

    documents: tuple[DocumentCounts, ...]
    metrics: tuple[str, ...]
    match: str  # the one that was used; `notes` says why, where it is not the one asked for
    singletons: bool
    zeros: str
    notes: tuple[str, ...] = ()

    def __contains__(self, metric: str) -> bool:
        return metric in self.metrics

    def __getitem__(self, metric: str) -> Score:
        return _mean([_ratios(counts) for counts in self.totals(metric) if counts.in_key or counts.in_response])

    def totals(self, metric: str) -> Parts:
        """The metric's counts, summed over the documents."""
        if metric not in self:
            raise KeyError(f"{metric!r} was not scored; these were: {', '.join(self.metrics)}")
        parts = zip(*(document.counts[metric] for document in self.documents), strict=True)
        return tuple(Counts(*map(sum, zip(*part, strict=True))) for part in parts)

    @property
    def has_conll(self) -> bool:
        return all(metric in self for metric in CONLL_METRICS)

    @property
    def conll(self) -> float:
        """The mean F1 of MUC, B³ and CEAF-e."""
        return fmean(self[metric].f1 for metric in CONLL_METRICS)

    @property
    def signature(self) -> str:
        """All that two scores must share to be comparable."""
        singletons = "yes" if self.singletons else "no"
        return f"coref-projection|version:{VERSION}|match:{self.match}|singletons:{singletons}|zeros:{self.zeros}"

    def to_json(self) -> dict[str, Any]:
        """Plain data, ready for `json.dumps`."""
        return {
            "version": VERSION,
            "signature": self.signature,
            "match": self.match,
            "singletons": self.singletons,
            "zeros": self.zeros,
            "notes": list(self.notes),
            "documents": len(self.documents),
            "conll": self.conll if self.has_conll else None,
            "metrics": {metric: self[metric]._asdict() for metric in self.metrics},
        }


def macro_conll(datasets: Sequence[Scores]) -> float:
    """The mean CoNLL score, by which the CRAC shared tasks rank systems."""
    return fmean(dataset.conll for dataset in datasets)


def macro_average(datasets: Sequence[Scores]) -> dict[str, Score]:
    """Each metric's mean over the datasets. An anaphor's score counts only where the key has such anaphors."""
    averages = {}
    for metric in dict.fromkeys(metric for dataset in datasets for metric in dataset.metrics):
        scored = [dataset for dataset in datasets if metric in dataset]
        if metric in MENTION_KINDS:
            scored = [dataset for dataset in scored if dataset.totals(metric)[0].in_key]
        averages[metric] = _mean([dataset[metric] for dataset in scored])
    return averages


def _mean(scores: Sequence[Score]) -> Score:
    """F1 is averaged like the others, so it need not be the F1 of the mean recall and precision."""
    return Score(*map(fmean, zip(*scores, strict=True))) if scores else Score(0.0, 0.0, 0.0)


def _ratios(counts: Counts) -> Score:
    recall = counts.found / counts.in_key if counts.in_key else 0.0
    precision = counts.correct / counts.in_response if counts.in_response else 0.0
    f1 = 2 * recall * precision / (recall + precision) if recall + precision else 0.0
    return Score(100 * recall, 100 * precision, 100 * f1)
