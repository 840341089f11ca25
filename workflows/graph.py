"""The Dask graph of a run. Tasks leave their results in the cache, and pass on only paths and small summaries."""

from collections.abc import Sequence
from typing import Any

from distributed import Future

from workflows import predicting, stages, training
from workflows.assembly import assemble
from workflows.plan import Plan
from workflows.tasks import Tasks


def submit_graph(tasks: Tasks, plans: Sequence[Plan]) -> None:
    annotated: list[Future] = []
    for plan in plans:
        # A pair also waits for the earlier pairs' analyses, since it may share source documents with them.
        annotated = [tasks.barrier([*annotated, *_annotate(tasks, plan)])]
        _train_and_predict(tasks, plan, plan.corpus or _project(tasks, plan, annotated), annotated)


def _annotate(tasks: Tasks, plan: Plan) -> list[Future]:
    """Resolves the source, aligns the words and proposes target mentions. A check for unrelated sides goes first."""
    job = plan.job
    checked = []
    if job.settings.check_translation and not plan.corpus:
        checked = [tasks.on_model(stages.check_translation, job, tasks.whole(plan.intake.entries), priority=2)]
    # The aligner takes the most memory while it loads, so it loads while the worker is still empty.
    return checked + [
        tasks.on_model(stages.annotate, job, stage, shard, priority=int(stage == "links"))
        for stage, entries in plan.missing.items()
        for shard in tasks.shards(entries)
    ]


def _project(tasks: Tasks, plan: Plan, annotated: list[Future]) -> Future:
    """Which arguments become zeros is judged on the whole corpus, before any document is projected."""
    job, shards = plan.job, tasks.shards(plan.intake.entries)
    counts = [tasks.plain(stages.count_pronouns, job, shard, after=annotated) for shard in shards]
    language = tasks.plain(stages.judge_language, job.projection.method, job.settings.dropped, counts)
    projected = [tasks.plain(stages.project, job, language, shard) for shard in shards]
    return tasks.plain(assemble, job, plan.corpus_key, language, tasks.whole(plan.intake.entries), after=projected)


def _train_and_predict(tasks: Tasks, plan: Plan, corpus: Any, annotated: list[Future]) -> None:
    """The zero-shot resolver predicts first, while the workers still hold it, and training then has the cores."""
    job = plan.job

    def predict(model: Future | None, after: list[Future]) -> list[Future]:
        on_gold = [tasks.on_model(predicting.predict, job, model, gold.path, after=after) for gold in job.gold]
        return [*on_gold, tasks.on_model(predicting.predict_held_out, job, model, corpus, after=after)]

    zero_shot = predict(None, after=annotated)
    for settings in job.trainings:
        predict(tasks.on_all_cores(training.train, job, corpus, settings, after=zero_shot), after=[])
