"""What surrounds a task on a worker: its checks, its threads, its models, and its messages to the driver."""

import gc
import socket
import sys
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from corpora import InputError
from workflows.job import versions

Result = TypeVar("Result")


@dataclass(frozen=True)
class Invocation:
    """What all the tasks of one invocation share."""

    topic: str  # of its progress events, and the name of a file in its scratch folder
    scratch: Path
    paths: tuple[Path, ...]
    versions: dict[str, object]


_task: ContextVar[tuple[Invocation, int | None] | None] = ContextVar("task", default=None)
_checked: set[str] = set()
_models: dict[Hashable, Any] = {}


def check_worker(invocation: Invocation) -> None:
    if invocation.topic in _checked:
        return
    worker = f"A worker on {socket.gethostname()}"
    for name, version in versions().items():
        if version != invocation.versions.get(name):
            raise InputError(
                f"{worker} has version {version} of {name}, and this program has {invocation.versions.get(name)}. "
                "Install the same coref-projection everywhere."
            )
    for path in (*invocation.paths, invocation.scratch / invocation.topic):
        if not path.exists():
            raise InputError(
                f"{worker} cannot see {path}. Put --out, the gold files and the models (HF_HOME) on a file system "
                "that all workers share, under the same paths."
            )
    _checked.add(invocation.topic)


def run_task(
    invocation: Invocation, threads: int | None, task: Callable[..., Result], *args: Any, after: object
) -> Result:
    """`after` holds the results of the tasks that had to come first. A worker that joins late is checked here."""
    check_worker(invocation)
    token = _task.set((invocation, threads))
    try:
        return task(*args)
    finally:
        _task.reset(token)


def scratch_folder() -> Path | None:
    """None outside a task."""
    task = _task.get()
    return task and task[0].scratch


def report_progress(pair: str, stage: str, **change: float) -> None:
    """`change` is `advance`, or `completed` and `total`."""
    if task := _task.get():
        from distributed import get_worker

        get_worker().log_event(task[0].topic, {"pair": pair, "stage": stage, **change})


def use_threads() -> None:
    """Gives torch the task's threads: Dask starts its workers with one."""
    if (task := _task.get()) and task[1]:
        import torch

        torch.set_num_threads(task[1])


def held_model(key: Hashable, load: Callable[[], Result], alone: bool = False) -> Result:
    """A model that is loaded once a worker. `alone` frees the others first."""
    use_threads()
    if key not in _models:
        if alone:
            release_models()
        _models[key] = load()
    return _models[key]


def release_models() -> None:
    _models.clear()
    gc.collect()
    if torch := sys.modules.get("torch"):
        torch.cuda.empty_cache()
