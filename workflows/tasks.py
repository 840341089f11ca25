"""Submitting tasks to the workers that suit them, and waiting for all of them."""

import queue
from collections.abc import Callable, Sequence
from typing import Any

from distributed import Future, KilledWorker

from corpora import InputError
from workflows.clusters import Workers
from workflows.intake import Entry
from workflows.shards import Shard, write_shards
from workflows.worker import Invocation, check_worker, run_task


class Tasks:
    def __init__(self, workers: Workers, invocation: Invocation, shard_size: int | None, trainings: int) -> None:
        self.workers = workers
        self.invocation = invocation
        self.shard_size = shard_size
        self.model_resources = {"GPU": 1} if workers.have_gpus else None
        side_by_side = max(1, min(trainings, len(workers.client.nthreads())))
        self.training_threads = max(1, workers.cores // side_by_side) if workers.cores else workers.threads
        self.futures: list[Future] = []
        self.shard_files = 0

    def shards(self, entries: Sequence[Entry], size: int | None = None) -> list[Shard]:
        self.shard_files += 1
        return write_shards(
            entries, self.invocation.scratch / f"shards-{self.shard_files}.jsonl", size or self.shard_size
        )

    def whole(self, entries: Sequence[Entry]) -> Shard:
        return self.shards(entries, len(entries))[0]

    def plain(self, task: Callable[..., Any], *args: Any, **options: Any) -> Future:
        return self._submit(task, args, self.workers.threads, **options)

    def on_model(self, task: Callable[..., Any], *args: Any, **options: Any) -> Future:
        return self._submit(task, args, self.workers.threads, resources=self.model_resources, **options)

    def on_all_cores(self, task: Callable[..., Any], *args: Any, **options: Any) -> Future:
        return self._submit(task, args, self.training_threads, resources=self.model_resources, **options)

    def barrier(self, futures: Sequence[Future]) -> Future:
        """Stands for many tasks, so that many more can wait for them without an edge to each."""
        return self.plain(wait, after=futures)

    def _submit(
        self,
        task: Callable[..., Any],
        args: tuple[Any, ...],
        threads: int | None,
        after: Sequence[Future] = (),
        **options: Any,
    ) -> Future:
        # Dask estimates a task's time from others with the same first part of their key.
        key = f"{task.__name__}-{self.invocation.topic}-{len(self.futures)}"
        submit = self.workers.client.submit
        self.futures.append(
            submit(run_task, self.invocation, threads, task, *args, after=list(after), key=key, **options)
        )
        return self.futures[-1]

    def wait(self) -> None:
        """Returns when all are done, and raises the first error as soon as it comes."""
        done: queue.SimpleQueue[Future] = queue.SimpleQueue()
        for future in self.futures:
            future.add_done_callback(done.put)
        remaining = len(self.futures)
        while remaining:
            self.workers.tend()
            try:
                _raise_failure(done.get(timeout=1))
                remaining -= 1
            except queue.Empty:
                continue


def wait() -> None:
    """The task of a barrier."""


def _raise_failure(future: Future) -> None:
    if future.cancelled():
        raise InputError("The connection to the scheduler was lost. The same command carries on.")
    if future.status != "error":
        return
    try:
        future.result()
    except KilledWorker as error:
        raise InputError(
            f"Workers keep dying in the task {str(error.task).partition('-')[0]}, probably for lack of memory. "
            "Give each more, or use fewer; the same command carries on."
        ) from None


def check_workers(workers: Workers, invocation: Invocation) -> None:
    """Reports, before any work, a worker that lacks the package, has another version or cannot see the files."""
    for address, threads in workers.client.nthreads().items():
        if threads > 1:
            raise InputError(f"The worker {address} runs {threads} tasks at once. Start workers with --nthreads 1.")
    try:
        workers.client.run(check_worker, invocation)
    except (ImportError, AttributeError, TypeError) as error:
        raise InputError(
            f"A worker cannot run this program's tasks ({error}). Install the same coref-projection everywhere."
        ) from None
