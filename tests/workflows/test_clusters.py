import ipaddress
import os
import socket
from urllib.parse import urlsplit

import psutil
import pytest
from distributed import get_task_stream

from corpora import InputError
from workflows import clusters
from workflows.clusters import open_cluster, split_cores
from workflows.settings import Settings


def test_a_local_cluster_listens_on_loopback_only_and_wants_its_own_certificates(tmp_path):
    environment = dict(os.environ)
    with open_cluster(Settings(workers=1), tmp_path, tmp_path) as workers:
        processes = [psutil.Process(), *map(psutil.Process, workers.client.run(os.getpid).values())]
        listening = [c for process in processes for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
        assert len(listening) >= 3
        assert all(ipaddress.ip_address(connection.laddr.ip).is_loopback for connection in listening)
        addresses = [workers.client.scheduler.address, *workers.client.nthreads()]
        assert {urlsplit(address).scheme for address in addresses} == {"tls"}
        assert workers.client.security.require_encryption
    assert dict(os.environ) == environment


def test_workers_get_one_thread_each_as_far_as_the_memory_goes(monkeypatch):
    monkeypatch.setattr(clusters, "MEMORY_LIMIT", 4 * clusters.WORKER_MEMORY)
    assert split_cores(Settings(cores=2)) == (2, 1)
    assert split_cores(Settings(cores=16)) == (4, 4)
    assert split_cores(Settings(cores=2, workers=3)) == (3, 1)


def test_an_absent_scheduler_is_named(run, monkeypatch):
    monkeypatch.setattr(clusters, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            run(scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")


def test_a_worker_of_another_version_is_reported_at_the_start(run, on_workers, tmp_path):
    on_workers("projection.VERSION", lambda version: version + 1)
    with pytest.raises(InputError, match=r"has version \d+ of projection"):
        run()
    assert not (tmp_path / "runs" / "cache" / "source").exists()


def test_a_worker_that_cannot_see_the_folder_is_reported_at_the_start(run, on_workers, tmp_path):
    def without_the_folder(exists):
        return lambda path: tmp_path not in path.parents and exists(path)

    on_workers("pathlib.Path.exists", without_the_folder)
    with pytest.raises(InputError, match=r"cannot see .*en-de"):
        run()


def test_a_worker_with_a_gpu_gets_the_model_tasks(run, scheduler):
    scheduler.wait_for_workers(2)
    chosen = min(scheduler.nthreads())

    async def offer(count, dask_worker):
        await dask_worker.set_resources(GPU=count)

    scheduler.run(offer, 1, workers=[chosen])
    try:
        with get_task_stream(scheduler) as stream:
            run(max_docs=6)
    finally:
        scheduler.run(offer, 0, workers=[chosen])
    on_models = [task for task in stream.data if task["key"].startswith(("annotate", "train", "predict"))]
    assert len(on_models) > 9
    assert {task["worker"] for task in on_models} == {chosen}
