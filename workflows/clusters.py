"""Where the graph runs: on this machine, on a scheduler that is already running, or in Slurm jobs."""

import logging
import os
import shutil
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import dask
from dask.system import CPU_COUNT
from distributed import Client, LocalCluster, Worker, WorkerPlugin
from distributed.system import MEMORY_LIMIT

from corpora import InputError
from workflows.settings import Settings

LOOPBACK = "127.0.0.1:0"
WORKER_MEMORY = 4 * 2**30  # the default resolver and aligner, with room to work
CONNECT_SECONDS = 15
# Dask has glibc hand freed memory straight back, and a model then spends a third of its time in page faults.
ALLOCATOR_ENVIRONMENT = {"MALLOC_ARENA_MAX": 1, "MALLOC_MMAP_THRESHOLD_": 2**25, "MALLOC_TRIM_THRESHOLD_": 2**29}
DASK_CONFIG = {
    **{f"distributed.nanny.pre-spawn-environ.{name}": value for name, value in ALLOCATOR_ENVIRONMENT.items()},
    # Models are never freed, so a worker that paused for memory would stay paused.
    "distributed.worker.memory.pause": False,
    "distributed.worker.memory.spill": False,
    "distributed.worker.memory.target": False,
    "distributed.worker.profile.enabled": False,
    "distributed.worker.http.routes": [],
    "distributed.scheduler.http.routes": [],
    # A worker takes one task at a time, so that its death counts against that task alone.
    "distributed.scheduler.worker-saturation": 1.0,
    # Stages set aside a document that kills workers, and training outlives many jobs of a queue.
    "distributed.scheduler.allowed-failures": 20,
    # Slurm jobs are watched in the queue. This timer would cancel a lost worker's successor, which takes its name.
    "distributed.deploy.lost-worker-timeout": "365d",
}


@dataclass(frozen=True)
class Workers:
    """`threads` go to one model task, and `cores` to all training together. None leaves it to each worker."""

    client: Client
    threads: int | None = None
    cores: int | None = None
    tend: Callable[[], None] = lambda: None  # called every second or so while the run waits

    @property
    def have_gpus(self) -> bool:
        workers = self.client.scheduler_info(n_workers=-1)["workers"].values()
        return any(worker["resources"].get("GPU") for worker in workers)

    def wait_for_first(self, notify: Callable[[str], None]) -> None:
        if not self.client.nthreads():
            notify("Waiting for the first worker.")
        while not self.client.nthreads():
            self.tend()
            time.sleep(0.5)


def split_cores(settings: Settings) -> tuple[int, int]:
    """Workers and their threads on this machine: one thread each, as far as the memory goes."""
    cores = settings.cores or CPU_COUNT
    workers = settings.workers or max(1, min(cores, MEMORY_LIMIT // WORKER_MEMORY))
    return workers, max(1, cores // workers)


@contextmanager
def open_cluster(settings: Settings, scratch: Path, logs: Path) -> Iterator[Workers]:
    with ExitStack() as stack:
        stack.enter_context(dask.config.set(DASK_CONFIG))
        stack.enter_context(_quiet("distributed", "dask_jobqueue", "tornado"))
        if settings.scheduler:
            yield Workers(stack.enter_context(_connect(settings.scheduler)), threads=settings.cores)
        elif settings.cluster == "slurm":
            from workflows.slurm import slurm_workers

            yield stack.enter_context(slurm_workers(settings.slurm, scratch, logs))
        else:
            yield stack.enter_context(_local_workers(settings, scratch))


def _connect(address: str) -> Client:
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}: {error}. Give the address that `dask scheduler` prints."
        ) from None


@contextmanager
def _local_workers(settings: Settings, scratch: Path) -> Iterator[Workers]:
    gpus = _visible_gpus()
    if gpus and not settings.workers:
        settings = settings.model_copy(update={"workers": len(gpus)})
    workers, threads = split_cores(settings)
    with (
        _restored_environment(),
        _local_cluster(workers, gpus, scratch) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield Workers(client, threads, settings.cores or CPU_COUNT)


def _local_cluster(workers: int, gpus: list[str], scratch: Path) -> LocalCluster:
    try:
        return LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            memory_limit=0,
            resources={"GPU": 1} if gpus else None,
            host="127.0.0.1",
            security=True,
            dashboard_address=LOOPBACK,
            worker_dashboard_address=LOOPBACK,
            scheduler_kwargs={"dashboard": False},
            local_directory=str(scratch),
            silence_logs=logging.CRITICAL,
            plugins=[_LocalWorker(gpus)],
        )
    except RuntimeError as error:
        raise InputError(
            f"The local workers did not start ({error.__cause__ or error}). They import the main module, so a "
            'script has to be a file, and call workflows.run under `if __name__ == "__main__":`.'
        ) from error


def _visible_gpus() -> list[str]:
    if not shutil.which("nvidia-smi"):
        return []
    import torch

    count = torch.cuda.device_count()
    named = os.environ.get("CUDA_VISIBLE_DEVICES")
    return named.split(",")[:count] if named else [str(number) for number in range(count)]


class _LocalWorker(WorkerPlugin):
    def __init__(self, gpus: list[str]) -> None:
        self.gpus = gpus

    def setup(self, worker: Worker) -> None:
        # Ctrl-C reaches the whole process group, and it is the driver that closes the workers.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        # On a busy machine, threads that spin for long between operations starve the ones that they wait for.
        os.environ.setdefault("GOMP_SPINCOUNT", "2000")
        if self.gpus:
            os.environ["CUDA_VISIBLE_DEVICES"] = self.gpus[int(str(worker.name)) % len(self.gpus)]


@contextmanager
def _restored_environment() -> Iterator[None]:
    """Dask sets OMP_NUM_THREADS and the like in the process that starts the workers."""
    before = dict(os.environ)
    try:
        yield
    finally:
        for name in os.environ.keys() - before.keys():
            del os.environ[name]
        os.environ.update(before)


@contextmanager
def _quiet(*names: str) -> Iterator[None]:
    """Dask logs a traceback for every error that the run goes on to report in a plain sentence."""
    levels = {logger: logger.level for logger in map(logging.getLogger, names)}
    for logger in levels:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)
