"""A run from start to end: prepare, plan, compute, publish."""

import json
import uuid
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from workflows.intake import take_in
from workflows.job import Job, versions
from workflows.outputs import write_outputs
from workflows.plan import Plan, Work, make_plan
from workflows.preparing import encoder_resource, prepare_jobs
from workflows.progress import describe_plan, notifier, progress_bars
from workflows.run_folder import RunFolder
from workflows.settings import Settings, load_settings
from workflows.worker import Invocation, release_models


@dataclass(frozen=True)
class RunResult:
    """`scores` is the content of scores.json. `work` is what had to be done, or in a dry run would have to be."""

    pair: str
    folder: Path
    scores: dict[str, Any]
    work: tuple[Work, ...] = ()
    plan: str = ""


def run(
    *pairs: str, config: str | Path | None = None, dry_run: bool = False, quiet: bool = False, **settings: Any
) -> list[RunResult]:
    """Does what `project run` does, and returns a result for each pair. Keywords are the settings of docs/running.md.

    Workers are processes that import the main module, so a script calls this under `if __name__ == "__main__":`.
    """
    notify = notifier(quiet)
    chosen = load_settings(config, {"pairs": pairs, **settings} if pairs else settings)
    jobs = prepare_jobs(chosen, dry_run, notify)
    folders = {job.pair: RunFolder(job.folder, job.cache, Path(config) if config else None) for job in jobs}
    with ExitStack() as stack:
        for folder in folders.values():
            if not dry_run:
                stack.enter_context(folder.locked())
            folder.refuse_foreign_files()

        keys = {job.pair: job.key for job in jobs}
        claimed: set[str] = set()
        plans = [_plan(job, claimed, notify) for job in jobs if not folders[job.pair].has_finished(keys[job.pair])]
        claimed.clear()
        results = {job.pair: RunResult(job.pair, job.folder, {}, plan=f"{job.pair}: up to date.") for job in jobs}
        for plan in plans:
            description = describe_plan(plan, _expected_cores(chosen))
            results[plan.job.pair] = replace(results[plan.job.pair], work=tuple(plan.work), plan=description)
        if dry_run:
            return list(results.values())

        notify("\n".join(result.plan for result in results.values()))
        if unfinished := [plan for plan in plans if plan.work]:
            _compute(unfinished, chosen, folders[jobs[0].pair], notify, quiet)
        stack.callback(release_models)
        for plan in plans:
            folder = folders[plan.job.pair]
            folder.publish(write_outputs(plan, folder.scratch), keys[plan.job.pair])
        return [
            replace(each, scores=json.loads((each.folder / "scores.json").read_bytes())) for each in results.values()
        ]


def _plan(job: Job, claimed: set[str], notify: Callable[[str], None]) -> Plan:
    intake = take_in(job, notify)
    for note in intake.notes:
        notify(note)
    if intake.needs_sentence_alignment and not job.sentence_encoder and job.settings.sentence_encoder:
        job = replace(job, sentence_encoder=encoder_resource(job.settings.sentence_encoder, job.cache))
    return make_plan(job, intake, claimed)


def _expected_cores(settings: Settings) -> int:
    from dask.system import CPU_COUNT

    return settings.slurm.jobs * settings.slurm.cores if settings.cluster == "slurm" else settings.cores or CPU_COUNT


def _compute(
    plans: Sequence[Plan], settings: Settings, folder: RunFolder, notify: Callable[[str], None], quiet: bool
) -> None:
    from workflows.clusters import open_cluster
    from workflows.graph import submit_graph
    from workflows.tasks import Tasks, check_workers

    for plan in plans:
        plan.job.cache.own.mkdir(parents=True, exist_ok=True)
    paths = tuple(path for plan in plans for path in plan.job.needed_paths)
    invocation = Invocation(uuid.uuid4().hex, folder.scratch, paths, versions())
    (invocation.scratch / invocation.topic).touch()
    with open_cluster(settings, folder.scratch, folder.path / "logs") as workers:
        workers.wait_for_first(notify)
        check_workers(workers, invocation)
        trainings = sum(work.stage.startswith("training") for plan in plans for work in plan.work)
        tasks = Tasks(workers, invocation, settings.shard_size, trainings)
        with progress_bars(plans, quiet) as handle_event:
            workers.client.subscribe_topic(invocation.topic, handle_event)
            submit_graph(tasks, plans)
            tasks.wait()
