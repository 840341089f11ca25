"""Workers in Slurm jobs, which are replaced as they end."""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dask_jobqueue import SLURMCluster
from distributed import Client, Security

from corpora import InputError
from workflows.clusters import ALLOCATOR_ENVIRONMENT, LOOPBACK, Workers
from workflows.settings import SlurmSettings

POLL_SECONDS = 5
IDLE_SECONDS = 60  # after which a worker gives its job back
MAX_FAILED_STARTS = 3


@contextmanager
def slurm_workers(settings: SlurmSettings, scratch: Path, logs: Path) -> Iterator[Workers]:
    if not shutil.which("sbatch"):
        raise InputError("--cluster slurm needs sbatch, which is not on PATH. Start the run on a login node.")
    with _cluster(settings, scratch, logs) as cluster, Client(cluster, set_as_default=False) as client:
        # dask-jobqueue would only log a refusal, and wait for ever.
        trial = subprocess.run(["sbatch", "--test-only"], input=cluster.job_script(), capture_output=True, text=True)
        if trial.returncode:
            raise InputError(f"Slurm refuses the job: {' '.join(trial.stderr.split())}. Mend the [slurm] settings.")
        cluster.adapt(
            minimum_jobs=1, maximum_jobs=settings.jobs, interval="1s", wait_count=IDLE_SECONDS, target_duration="10ms"
        )
        yield Workers(client, threads=settings.cores, tend=_JobKeeper(cluster, logs))


def _cluster(settings: SlurmSettings, scratch: Path, logs: Path) -> SLURMCluster:
    for path in (scratch, logs, sys.executable):
        if odd := re.search(r"[^\w@+=:,./-]", str(path)):
            raise InputError(f"A Slurm job script cannot name {path}, for its {odd[0]!r}. Choose a plainer path.")
    # A worker retires ahead of its time limit, so that it hands its results on and no task takes the blame.
    lifetime = settings.minutes * 60 - min(120, settings.minutes * 15)
    environment = {"HF_HUB_OFFLINE": 1, **ALLOCATOR_ENVIRONMENT}
    try:
        return SLURMCluster(
            job_name="coref-projection",
            queue=settings.queue,
            account=settings.account,
            walltime=str(settings.minutes),
            cores=1,
            processes=1,
            job_cpu=settings.cores,
            memory=f"{int(settings.memory)}B",
            interface=settings.interface,
            security=_temporary_credentials(scratch),
            local_directory=str(scratch),
            log_directory=str(logs),
            job_extra_directives=["--gres=gpu:1"] * settings.gpu + list(settings.directives),
            job_script_prologue=[
                *(f"export {name}={value}" for name, value in environment.items()),
                *settings.prologue,
            ],
            scheduler_options={"dashboard_address": LOOPBACK, "dashboard": False},
            worker_extra_args=[
                *("--lifetime", f"{lifetime}s", "--memory-limit", "0"),
                *("--no-dashboard", "--dashboard-address", LOOPBACK),
                *("--resources", "GPU=1") * settings.gpu,
            ],
        )
    except (RuntimeError, ValueError) as error:
        raise InputError(f"The scheduler cannot start: {error.__cause__ or error}. Check slurm.interface.") from None


def _temporary_credentials(scratch: Path) -> Security:
    """The workers read theirs from files that only this user can open, and that go when the run ends."""
    security = Security.temporary()
    for name in ("tls_ca_file", "tls_worker_cert", "tls_worker_key"):
        path = scratch / f"{name}.pem"
        path.touch(mode=0o600)
        path.write_text(getattr(security, name))
        setattr(security, name, str(path))
    return security


class _JobKeeper:
    """Forgets jobs that have left the queue, so that the cluster submits others. Gives up where none gets going."""

    def __init__(self, cluster: SLURMCluster, logs: Path) -> None:
        self.cluster = cluster
        self.logs = logs
        self.connected: set[str] = set()  # job ids
        self.failed_starts = 0
        self.next_poll = 0.0

    def __call__(self) -> None:
        jobs = {name: job.job_id for name, job in dict(self.cluster.workers).items() if job.job_id}
        names = {worker["name"] for worker in list(self.cluster.scheduler_info["workers"].values())}
        working = {job for name, job in jobs.items() if name in names}
        if working - self.connected:
            self.failed_starts = 0
        self.connected |= working
        if time.monotonic() < self.next_poll:
            return
        self.next_poll = time.monotonic() + POLL_SECONDS
        queue = subprocess.run(["squeue", "--me", "--noheader", "--format=%i"], capture_output=True, text=True)
        ended = {name: job for name, job in jobs.items() if job not in queue.stdout.split()}
        if queue.returncode or not ended:
            return
        self.cluster.sync(self.cluster.scale_down, list(ended))
        self.failed_starts += len(set(ended.values()) - self.connected)
        if self.failed_starts >= MAX_FAILED_STARTS and not working:
            raise InputError(
                f"{self.failed_starts} Slurm jobs ended before their workers reached the scheduler. "
                f"Read their logs in {self.logs}, and check slurm.interface and slurm.prologue."
            )
