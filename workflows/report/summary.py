"""What a run tells its report: plain data, gathered from small summaries of the shards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from statistics import fmean
from typing import TYPE_CHECKING, Any

from corpora import Alignment, Document, Statistics
from scoring import Comparison, Interval, Scores

if TYPE_CHECKING:
    from projection import Projection

CONFIDENCE_BINS = 20


@dataclass(frozen=True)
class Tally:
    """Counts over projected documents. Tallies add up with `+`, and `vars(tally)` is ready for JSON."""

    kept: Counter[str] = field(default_factory=Counter)  # source mentions by "FATE/KIND"
    lost: Counter[str] = field(default_factory=Counter)  # likewise
    confidence: Counter[str] = field(default_factory=Counter)  # kept mentions by the number of their bin
    words: Counter[str] = field(default_factory=Counter)  # "source", "target", "linked source", "linked target"
    masked: Counter[str] = field(default_factory=Counter)  # target sentences by reason

    def __add__(self, other: Tally) -> Tally:
        return Tally(*(getattr(self, part.name) + getattr(other, part.name) for part in fields(self)))

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Tally:
        return cls(**{name: Counter(counts) for name, counts in data.items()})


def tally_document(source: Document, alignment: Alignment, projection: Projection) -> Tally:
    tally = Tally(masked=Counter(projection.masked.values()))
    for outcome in projection.outcomes:
        (tally.lost if outcome.fate.is_lost else tally.kept)[f"{outcome.fate}/{outcome.kind}"] += 1
        if not outcome.fate.is_lost:
            tally.confidence[str(min(int(outcome.confidence * CONFIDENCE_BINS), CONFIDENCE_BINS - 1))] += 1
    tally.words["source"] = source.word_count
    tally.words["target"] = projection.document.word_count
    for pair in alignment:
        tally.words["linked source"] += len({link.source for link in pair.links})
        tally.words["linked target"] += len({link.target for link in pair.links})
    return tally


def document_confidence(projection: Projection) -> float:
    """The mean confidence over the source mentions, a lost one counting as 0."""
    return fmean([0 if outcome.fate.is_lost else outcome.confidence for outcome in projection.outcomes] or [0])


def choose_samples(confidences: Iterable[float], count: int = 6) -> list[int]:
    """The positions of documents spread evenly over the ranking, from the most to the least confident."""
    ranking = [position for position, _ in sorted(enumerate(confidences), key=lambda item: -item[1])]
    if len(ranking) <= count:
        return ranking
    return [ranking[round(step * (len(ranking) - 1) / max(count - 1, 1))] for step in range(count)]


@dataclass(frozen=True)
class Sample:
    """A document to show. `source` is the resolved source, without spare candidates."""

    source: Document
    alignment: Alignment
    projection: Projection


@dataclass(frozen=True)
class GoldResult:
    """Both resolvers on one gold file. `comparison` has zero-shot as its baseline."""

    name: str
    match: str  # "head" or "exact"
    documents: int
    zero_shot: Scores
    projected: Scores
    zero_shot_interval: Interval
    projected_interval: Interval
    comparison: Comparison


@dataclass(frozen=True)
class Agreement:
    """CoNLL scores (0 to 100) against projected documents that neither trained nor chose the model."""

    documents: int
    zero_shot: float
    projected: float


@dataclass(frozen=True)
class Training:
    losses: Sequence[tuple[int, float]]  # by step
    dev_scores: Sequence[tuple[int, float]] = ()  # CoNLL on held-out projected documents, by step
    best_step: int | None = None


@dataclass(frozen=True)
class Stage:
    name: str
    seconds: float  # summed over the workers; for a cached result, the time that it first took


@dataclass(frozen=True)
class LeftOut:
    """A document that was dropped or set aside."""

    document: str
    reason: str


@dataclass(frozen=True)
class Model:
    role: str  # such as "Source resolver" or "Word aligner"
    name: str
    licence: str


@dataclass(frozen=True)
class RunSummary:
    source_lang: str
    target_lang: str
    corpus: str
    tally: Tally
    source_statistics: Statistics
    target_statistics: Statistics
    samples: Sequence[Sample] = ()  # in the order of choose_samples
    gold: Sequence[GoldResult] = ()
    agreement: Agreement | None = None
    training: Training | None = None
    drop_rates: Mapping[str, float] = field(default_factory=dict)  # by argument, such as "subject"
    dropped_arguments: frozenset[str] = frozenset()
    stages: Sequence[Stage] = ()
    left_out: Sequence[LeftOut] = ()
    models: Sequence[Model] = ()
    notes: Sequence[str] = ()  # cautions to read before the scores, each a whole sentence
