"""Scoring the zero-shot and the projected resolver from their cached predictions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

from corpora import Document, Mention, read_documents
from corpora.annotation import MASKED_COMMENT
from scoring import CONLL_METRICS, Interval, Scores, bootstrap_interval, paired_bootstrap, score
from workflows.job import Job, Resource
from workflows.predicting import prediction_file
from workflows.report import Agreement, GoldResult
from workflows.report.verdict import judge


def _without(document: Document, unwanted: Callable[[Mention], bool]) -> Document:
    entities = (replace(e, mentions=tuple(m for m in e.mentions if not unwanted(m))) for e in document.entities)
    return replace(document, entities=tuple(entity for entity in entities if entity.mentions))


def without_zeros(documents: Iterable[Document]) -> Iterator[Document]:
    return (_without(document, lambda mention: mention.is_zero) for document in documents)


def _compared(name: str, zero_shot: Scores, projected: Scores) -> GoldResult:
    intervals = bootstrap_interval(zero_shot), bootstrap_interval(projected)
    comparison = paired_bootstrap(zero_shot, projected)
    return GoldResult(name, projected.match, len(projected.documents), zero_shot, projected, *intervals, comparison)


class Baseline(NamedTuple):
    """Zero-shot transfer on a gold file. It counts under its best scheme, since beating a worse one is no gain."""

    gold: Resource
    scheme: str
    by_scheme: dict[str, Scores]


def score_baseline(job: Job, gold: Resource) -> Baseline:
    by_scheme = {
        scheme: score(read_documents(gold.path), read_documents(prediction_file(job, None, gold.path, scheme)))
        for scheme in job.zero_shot_schemes
    }
    return Baseline(gold, max(by_scheme, key=lambda scheme: by_scheme[scheme].conll), by_scheme)


def scheme_advice(job: Job, baseline: Baseline) -> list[str]:
    if baseline.scheme == job.scheme:
        return []
    best, own = (baseline.by_scheme[scheme].conll for scheme in (baseline.scheme, job.scheme))
    return [
        f"{baseline.gold.name}: zero-shot is scored under its best scheme, {baseline.scheme} ({best:.1f}, against "
        f"{own:.1f} under this run's {job.scheme}). A run with --scheme {baseline.scheme} may score higher too."
    ]


def score_gold(job: Job, model: Resource, baseline: Baseline) -> tuple[GoldResult, dict[str, Any]]:
    """The result for the report, and its record for scores.json."""
    gold = baseline.gold
    before = prediction_file(job, None, gold.path, baseline.scheme)
    after = prediction_file(job, model, gold.path, job.scheme)
    projected = score(read_documents(gold.path), read_documents(after))
    result = _compared(gold.name, baseline.by_scheme[baseline.scheme], projected)
    record = {"name": gold.name, "path": str(gold.path), **_record(result)}
    record["zero_shot_scheme"] = baseline.scheme
    record["zero_shot_by_scheme"] = {scheme: scores.conll for scheme, scores in baseline.by_scheme.items()}
    record["has_zeros"] = any(part.in_key for part in result.projected.totals("zero"))
    if record["has_zeros"]:
        overt = (
            score(without_zeros(read_documents(gold.path)), without_zeros(read_documents(each)), metrics=CONLL_METRICS)
            for each in (before, after)
        )
        record["without_zeros"] = _record(_compared(gold.name, *overt))
    return result, record


def _record(result: GoldResult) -> dict[str, Any]:
    def side(scores: Scores, interval: Interval) -> dict[str, Any]:
        return scores.to_json() | {"interval": [interval.low, interval.high]}

    return {
        "documents": result.documents,
        "match": result.match,
        "zero_shot": side(result.zero_shot, result.zero_shot_interval),
        "projected": side(result.projected, result.projected_interval),
        "comparison": asdict(result.comparison) | {"finding": str(judge(result))},
    }


def score_agreement(job: Job, model: Resource, held_out: Path) -> Agreement:
    """Masked sentences are left out, since the projection knows nothing there."""

    def unmasked(path: Path) -> Iterator[Document]:
        for document, key in zip(read_documents(path), read_documents(held_out), strict=True):
            masked = {index for index, sentence in enumerate(key.sentences) if sentence.comment(MASKED_COMMENT)}
            yield _without(document, lambda mention: mention.sentence in masked)  # noqa: B023

    zero_shot, projected = (
        score(unmasked(held_out), unmasked(prediction_file(job, each, held_out, job.scheme)), metrics=CONLL_METRICS)
        for each in (None, model)
    )
    return Agreement(len(projected.documents), zero_shot.conll, projected.conll)
