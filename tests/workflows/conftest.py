import logging
import pkgutil
import sys
from pathlib import Path

import pytest
import tomli_w

import workflows


@pytest.fixture(scope="session")
def tiny(tiny_resolver, tiny_encoder):
    """The settings of a run on the sample with the tiny models, whose links are no better than chance."""
    models = {"resolver": str(tiny_resolver), "aligner_encoder": str(tiny_encoder)}
    return models | {"sentence_encoder": str(tiny_encoder), "check_translation": False, "cores": 1}


@pytest.fixture(scope="session")
def tiny_config(tiny, tmp_path_factory):
    path = tmp_path_factory.mktemp("config") / "tiny.toml"
    path.write_text(tomli_w.dumps(tiny))
    return path


@pytest.fixture(scope="session")
def run_command(tiny_config):
    """The words of `project run en-de` with the tiny models."""
    return [Path(sys.executable).with_name("project"), "run", "en-de", "--config", tiny_config]


@pytest.fixture(scope="session")
def reference(project, tiny_config, tmp_path_factory):
    """The folder of one undisturbed run on one worker, and its finished process. Tests leave it as it is."""
    place = tmp_path_factory.mktemp("reference")
    process = project("run", "en-de", "--config", tiny_config, "--workers", 1, cwd=place)
    assert process.returncode == 0, process.stderr
    return place / "runs" / "en-de", process


@pytest.fixture(scope="session")
def assert_as_reference(reference):
    def check(folder):
        for name in ("projected.conllu", "model/weights.safetensors", "scores.json"):
            assert (folder / name).read_bytes() == (reference[0] / name).read_bytes(), name

    return check


@pytest.fixture(scope="session")
def scheduler(tmp_path_factory):
    """A client of a cluster of two processes. They outlive a run, which saves most tests the imports."""
    from distributed import Client, LocalCluster

    options = {"dashboard_address": "127.0.0.1:0", "silence_logs": logging.CRITICAL, "memory_limit": 0}
    folder = str(tmp_path_factory.mktemp("workers"))
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", local_directory=folder, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def run(scheduler, tiny, tmp_path):
    """`workflows.run` for one pair, on that cluster, into the test's folder."""

    def run(*pairs, **settings):
        defaults = tiny | {"scheduler": scheduler.scheduler.address, "out": tmp_path / "runs", "quiet": True}
        results = workflows.run(*pairs or ["en-de"], **defaults | settings)
        return results if len(pairs) > 1 else results[0]

    return run


@pytest.fixture
def on_workers(scheduler):
    """Replaces an attribute by `wrap(original)` on every worker, new ones too, until the test ends."""
    from distributed import WorkerPlugin

    class Patch(WorkerPlugin):
        def __init__(self, owner, attribute, wrap):
            self.owner, self.attribute, self.wrap = owner, attribute, wrap

        def setup(self, worker):
            self.original = getattr(pkgutil.resolve_name(self.owner), self.attribute)
            setattr(pkgutil.resolve_name(self.owner), self.attribute, self.wrap(self.original))

        def teardown(self, worker):
            setattr(pkgutil.resolve_name(self.owner), self.attribute, self.original)

    names = []

    def undo():
        while names:
            scheduler.unregister_worker_plugin(names.pop())

    def patch(name, wrap):
        scheduler.wait_for_workers(2)
        scheduler.register_plugin(Patch(*name.rsplit(".", 1), wrap), name=name)
        names.append(name)
        return undo

    yield patch
    undo()
