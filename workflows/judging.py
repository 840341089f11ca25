"""Scoring the zero-shot and the projected resolver from their cached predictions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from corpora import Document, Mention, read_documents
from corpora.annotation import MASKED_COMMENT
from scoring import CONLL_METRICS, Interval, Scores, bootstrap_interval, paired_bootstrap, score
from workflows.job import Job, Resource
from workflows.report import Agreement, GoldResult
from workflows.report.verdict import judge
from workflows.training import PREDICTION_FILE, prediction_key


def prediction_folder(job: Job, model: Resource | None, text: Path) -> Path:
    return job.cache.folder("prediction", prediction_key(job, model, text))


def _predicted(job: Job, model: Resource | None, text: Path) -> Iterator[Document]:
    return read_documents(prediction_folder(job, model, text) / PREDICTION_FILE)


def _without(document: Document, unwanted: Callable[[Mention], bool]) -> Document:
    entities = (replace(e, mentions=tuple(m for m in e.mentions if not unwanted(m))) for e in document.entities)
    return replace(document, entities=tuple(entity for entity in entities if entity.mentions))


def without_zeros(documents: Iterable[Document]) -> Iterator[Document]:
    return (_without(document, lambda mention: mention.is_zero) for document in documents)


def _compared(name: str, zero_shot: Scores, projected: Scores) -> GoldResult:
    intervals = bootstrap_interval(zero_shot), bootstrap_interval(projected)
    comparison = paired_bootstrap(zero_shot, projected)
    return GoldResult(name, projected.match, len(projected.documents), zero_shot, projected, *intervals, comparison)


def score_gold(job: Job, model: Resource, gold: Resource) -> tuple[GoldResult, dict[str, Any]]:
    """The result for the report, and its record for scores.json."""
    both = (None, model)
    result = _compared(gold.name, *(score(read_documents(gold.path), _predicted(job, m, gold.path)) for m in both))
    record = {"name": gold.name, "path": str(gold.path), **_record(result)}
    record["has_zeros"] = any(part.in_key for part in result.projected.totals("zero"))
    if record["has_zeros"]:
        overt = (
            score(
                without_zeros(read_documents(gold.path)),
                without_zeros(_predicted(job, each, gold.path)),
                metrics=CONLL_METRICS,
            )
            for each in both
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

    def unmasked(documents: Iterable[Document]) -> Iterator[Document]:
        for document, key in zip(documents, read_documents(held_out), strict=True):
            masked = {index for index, sentence in enumerate(key.sentences) if sentence.comment(MASKED_COMMENT)}
            yield _without(document, lambda mention: mention.sentence in masked)  # noqa: B023

    zero_shot, projected = (
        score(unmasked(read_documents(held_out)), unmasked(_predicted(job, each, held_out)), metrics=CONLL_METRICS)
        for each in (None, model)
    )
    return Agreement(len(projected.documents), zero_shot.conll, projected.conll)
