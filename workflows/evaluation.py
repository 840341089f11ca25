"""What `project score` works out: the scores of each dataset, and how certain they are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpora import Document, InputError
from corpora.reading import Format, read_with_formats
from scoring import (
    CONLL_METRICS,
    MENTION_KINDS,
    METRICS,
    OFFICIAL_METRICS,
    Comparison,
    Interval,
    MismatchError,
    Scores,
    bootstrap_interval,
    paired_bootstrap,
    score,
)

_METRICS_BY_NAME: dict[str, Sequence[str]] = {
    "all": OFFICIAL_METRICS,
    "conll": CONLL_METRICS,
    **{metric: [metric] for metric in (*OFFICIAL_METRICS, "mention")},
    "anaphors": MENTION_KINDS,
}


@dataclass(frozen=True)
class Dataset:
    key: str
    response: str
    baseline: str | None = None


@dataclass(frozen=True)
class Resampling:
    with_interval: bool
    samples: int
    seed: int


@dataclass(frozen=True)
class Uncertainty:
    interval: Interval | None
    comparison: Comparison | None


@dataclass(frozen=True)
class Result:
    dataset: Dataset
    scores: Scores
    uncertainty: Uncertainty


@dataclass(frozen=True)
class Evaluation:
    results: list[Result]
    macro_uncertainty: Uncertainty
    resampling: Resampling
    notes: list[str]

    @property
    def scores(self) -> list[Scores]:
        return [result.scores for result in self.results]


def split_arguments(words: list[str], metrics: list[str], baselines: list[str]) -> tuple[list[Dataset], list[str]]:
    """The datasets and the metrics' names. In `-m muc bcub` the parser takes `bcub` for a file, so it moves back."""
    paths = [word for word in words if not (metrics and word in _METRICS_BY_NAME)]
    metrics = metrics[:1] + [word for word in words if word not in paths] + metrics[1:]
    for position, path in enumerate(paths):
        if not Path(path).exists():
            or_metric = f", and no such metric ({', '.join(_METRICS_BY_NAME)})" if metrics and position > 1 else ""
            raise InputError(f"{path}: there is no such file{or_metric}. Check the name.")
    if not paths or len(paths) % 2:
        raise InputError(f"Files come in pairs, each key followed by its response; the number given is {len(paths)}.")
    datasets = [Dataset(*pair) for pair in zip(paths[::2], paths[1::2], strict=True)]
    if not baselines:
        return datasets, metrics
    if len(baselines) != len(datasets):
        raise InputError(f"Give one --baseline for each key, in their order: {len(datasets)}, not {len(baselines)}.")
    return [Dataset(d.key, d.response, baseline) for d, baseline in zip(datasets, baselines, strict=True)], metrics


def choose_metrics(names: list[str]) -> list[str]:
    """The metrics that the names stand for, in the order given, or in the official order if one name is `all`."""
    if unknown := [name for name in names if name not in _METRICS_BY_NAME]:
        raise InputError(f"There is no metric {unknown[0]!r}. Choose from: {', '.join(_METRICS_BY_NAME)}.")
    metrics = [metric for name in names for metric in _METRICS_BY_NAME[name]]
    return [metric for metric in METRICS if metric in metrics] if "all" in names else metrics


def evaluate(datasets: list[Dataset], resampling: Resampling, **settings: Any) -> Evaluation:
    """`settings` are those of `scoring.score`."""
    results, baselines, notes = [], [], []
    for dataset in datasets:
        scores = _score_files(dataset.key, dataset.response, settings)
        baseline = [_score_files(dataset.key, dataset.baseline, settings)] if dataset.baseline else []
        uncertainty = _uncertainty([scores], baseline, resampling)
        results.append(Result(dataset, scores, uncertainty))
        baselines += baseline
        notes += [f"{dataset.key}: {note}" for note in scores.notes]
        if any(metric not in scores for metric in settings["metrics"]):
            notes.append(f"{dataset.key}: Without heads and UPOS tags, the only kind of anaphor scored is the zero.")
        if len(scores.documents) == 1 and (uncertainty.interval or uncertainty.comparison):
            notes.append(f"{dataset.key}: Resampling draws whole documents, so it says nothing about a key with one.")
    if len(results) == 1:
        return Evaluation(results, results[0].uncertainty, resampling, notes)
    macro_uncertainty = _uncertainty([result.scores for result in results], baselines, resampling)
    return Evaluation(results, macro_uncertainty, resampling, notes)


def _score_files(key: str, response: str, settings: dict[str, Any]) -> Scores:
    try:
        return score(_annotated_documents(key), _annotated_documents(response), **settings)
    except MismatchError as error:
        raise InputError(f"{response} does not fit the key {key}. {error}") from error


def _annotated_documents(path: str) -> Iterator[Document]:
    is_empty = True
    for found, document in read_with_formats(path):
        if found is Format.TEXT:
            raise InputError(f"{path}: this is plain text, without coreference. Give CorefUD, CoNLL-2012 or jsonlines.")
        is_empty = False
        yield document
    if is_empty:
        raise InputError(f"{path}: there are no documents in it. Check that it was written to the end.")


def _uncertainty(scores: list[Scores], baselines: list[Scores], resampling: Resampling) -> Uncertainty:
    draws = {"samples": resampling.samples, "seed": resampling.seed}
    return Uncertainty(
        interval=bootstrap_interval(scores, **draws) if resampling.with_interval else None,
        comparison=paired_bootstrap(baselines, scores, **draws) if baselines else None,
    )
