"""These need the private Slurm that `.ci/slurm COMMAND` starts. They never submit to a real queue."""

import os
import subprocess
import time
from pathlib import Path

import pytest

import workflows
from corpora import InputError

CONFIGURATION = os.environ.get("SLURM_CONF")
pytestmark = pytest.mark.skipif(
    not CONFIGURATION or "ClusterName=private\n" not in Path(CONFIGURATION).read_text(),
    reason="needs a private Slurm: run the tests through .ci/slurm",
)
SLURM = {"jobs": 1, "cores": 1, "memory": "2GiB", "minutes": 10, "interface": "lo"}


def jobs():
    return subprocess.run(["squeue", "--noheader", "--format=%i"], capture_output=True, text=True).stdout.split()


def test_a_run_outlives_a_job_that_slurm_ends(run_command, assert_as_reference, tmp_path):
    settings = [word for name, value in SLURM.items() for word in ("--set", f"slurm.{name}={value}")]
    command = [*run_command, "--out", tmp_path, "--cluster", "slurm", *settings]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            while process.poll() is None and not any(tmp_path.glob("**/cache/source/*/*.gz")):
                time.sleep(0.02)
            # At its limit, Slurm ends a job with the same signals.
            subprocess.run(["scancel", *jobs()], check=True)
            _, errors = process.communicate(timeout=600)
        finally:
            process.kill()
    assert process.returncode == 0, errors
    assert_as_reference(tmp_path / "en-de")
    logs = [path.read_text() for path in (tmp_path / "en-de" / "logs").glob("*.err")]
    assert len(logs) == 2
    assert all("Registered to: " in log and "tcp://" not in log for log in logs)


def test_a_refused_job_is_reported(tiny, tmp_path):
    with pytest.raises(InputError, match=r"Slurm refuses the job.*partition"):
        workflows.run("en-de", out=tmp_path, cluster="slurm", slurm=SLURM | {"queue": "absent"}, **tiny)


def test_jobs_that_never_get_going_end_the_run(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr("workflows.slurm.POLL_SECONDS", 0)
    with pytest.raises(InputError, match="ended before their workers reached the scheduler"):
        workflows.run("en-de", out=tmp_path, cluster="slurm", slurm=SLURM | {"prologue": "exit 1"}, **tiny)
