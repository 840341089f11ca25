"""What a run shows on standard error: its plan, and then its progress."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.filesize import decimal
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from workflows.plan import Plan

LABELS = {
    "source": "resolve the source",
    "links": "align the words",
    "target": "propose target mentions",
    "projection": "project",
    "training": "train",
    "scoring": "resolve the test texts",
}
LINE_SECONDS = 60  # between two lines about one stage, in a log file


def notifier(quiet: bool) -> Callable[[str], None]:
    return lambda message: None if quiet else print(message, file=sys.stderr)


def label(stage: str) -> str:
    name, _, seed = stage.partition(" ")
    return f"{LABELS[name]}, seed {seed}" if seed else LABELS[name]


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 90 * 60 else f"{seconds / 3600:.1f} h"


def describe_plan(plan: Plan, cores: int) -> str:
    job, entries = plan.job, plan.intake.entries
    words = sum(entry.target_words for entry in entries)
    dropped = f"; {len(plan.intake.left_out):,} dropped" if plan.intake.left_out else ""
    lines = [f"{job.pair}: {len(entries):,} documents, {words:,} target words{dropped}."]
    for work in plan.work:
        documents = "" if work.documents is None else f"{work.documents:,} documents"
        estimate = duration(work.core_seconds / cores)
        lines.append(f"  {label(work.stage):<24}{documents:>18}{work.words:>12,} words{estimate:>9}")
    if not plan.work:
        return f"{lines[0]} The cache has the corpus and the model; only the outputs are left to write."
    existing = next(folder for folder in (job.cache.own, *job.cache.own.parents) if folder.exists())
    lines.append(
        f"  About {duration(sum(work.core_seconds for work in plan.work) / cores)} on {cores} CPU "
        f"core{'s' * (cores > 1)} with the default models, and {decimal(plan.disk_bytes)} of disk "
        f"({decimal(shutil.disk_usage(existing).free)} free)."
    )
    return "\n".join(lines)


@contextmanager
def progress_bars(plans: Sequence[Plan], quiet: bool) -> Iterator[Callable[[tuple[float, dict[str, Any]]], None]]:
    """A handler for the workers' events. Without a terminal it writes a line now and then."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    progress = Progress(
        *columns,
        TimeRemainingColumn(elapsed_when_finished=True),
        console=console,
        disable=quiet or not console.is_terminal,
        speed_estimate_period=600,
        redirect_stdout=False,
    )
    bars = {
        (plan.job.pair, work.stage): progress.add_task(f"{plan.job.pair} {label(work.stage)}", False, work.words)
        for plan in plans
        for work in plan.work
    }
    last_line = dict.fromkeys(bars.values(), -float(LINE_SECONDS))

    def handle(event: tuple[float, dict[str, Any]]) -> None:
        change = event[1]
        if (bar := bars.get((change["pair"], change["stage"]))) is None:
            return
        task = progress.tasks[bar]
        was_finished = task.finished
        progress.start_task(bar)
        progress.update(
            bar, advance=change.get("advance"), completed=change.get("completed"), total=change.get("total")
        )
        is_due = task.finished or time.monotonic() > last_line[bar] + LINE_SECONDS
        if not quiet and not console.is_terminal and is_due and not was_finished:
            last_line[bar] = time.monotonic()
            left = f", {duration(task.time_remaining)} left" if task.time_remaining else ""
            print(f"{task.description}: {task.percentage:.0f}%{left}", file=sys.stderr)

    with progress:
        yield handle
        for task in progress.tasks:
            progress.start_task(task.id)
            progress.update(task.id, completed=task.total)
