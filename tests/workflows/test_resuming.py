"""Nothing lost, nothing redone."""

import errno
import os
import random
import shutil
import signal
import subprocess
import time
from contextlib import suppress

import pytest

from corpora import InputError, read_documents, sample_corpus


def stages(result):
    return {work.stage: work.documents for work in result.work}


def cached(folder):
    """The files of the model stages' results, with the times at which they were written."""
    kinds = ("cache/source", "en-de/cache/links", "en-de/cache/target")
    return {path: path.stat().st_mtime_ns for kind in kinds for path in folder.glob(f"{kind}/*/[!.]*")}


@pytest.fixture
def finished(reference, tmp_path):
    """A copy of the reference run, where `run` writes."""
    return shutil.copytree(reference[0].parent, tmp_path / "runs")


@pytest.mark.parametrize("shard_size", [1, 7])
def test_two_workers_and_other_shards_give_the_same_bytes(run, assert_as_reference, shard_size):
    assert_as_reference(run(shard_size=shard_size).folder)


def test_a_run_that_is_killed_again_and_again_ends_the_same(run_command, assert_as_reference, tmp_path):
    # A shell's background job ignores Ctrl-C, and would pass that on to the run.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    chance = random.Random(0)
    runs = tmp_path / "runs"
    command = [*run_command, "--out", runs]
    earlier = {}
    for ending in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL):
        wanted = len(earlier) + chance.randint(1, 15)
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
        try:
            while process.poll() is None and len(cached(runs)) < min(wanted, 60):
                time.sleep(0.005)
            os.killpg(process.pid, ending)
            _, errors = process.communicate(timeout=120)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        assert process.returncode == (130 if ending == signal.SIGINT else -ending), errors
        assert "Traceback" not in errors
        assert earlier.items() <= cached(runs).items()
        earlier = cached(runs)
    subprocess.run(command, check=True, capture_output=True)
    assert earlier.items() <= cached(runs).items()
    assert_as_reference(runs / "en-de")


def test_a_change_reruns_what_depends_on_it(run, finished, tiny_resolver, tmp_path):
    def planned(**settings):
        return set(stages(run(dry_run=True, **settings)))

    downstream = {"projection", "training", "scoring"}
    assert planned(shard_size=3) == set()
    assert planned(training={"steps": 3}) == {"training", "scoring"}
    assert planned(gold=sample_corpus() / "gold.es.conllu") == {"scoring"}
    assert planned(projection={"method": "links"}) == planned(dropped=["subject"]) == downstream
    assert planned(aligner="simalign") == {"links", *downstream}
    other = shutil.copytree(tiny_resolver, tmp_path / "other")
    assert planned(resolver=other) == set()
    (other / "resolver.json").write_text((other / "resolver.json").read_text() + "\n")
    assert planned(candidates=other) == {"target", *downstream}
    assert planned(resolver=other) == {"source", "target", *downstream}


def test_a_new_version_of_projection_keeps_analyses_and_links(run, finished, monkeypatch):
    monkeypatch.setattr("projection.VERSION", 1000)
    assert set(stages(run(dry_run=True))) == {"projection", "training", "scoring"}


def test_a_document_put_in_front_is_the_only_new_work(run, finished, tmp_path):
    for lang, text in (("en", "Ada sang. She smiled.\n\n"), ("de", "Ada sang. Sie lachte.\n\n")):
        (tmp_path / f"more.{lang}").write_text(text + (sample_corpus() / f"parallel.{lang}").read_text())
    before = cached(finished)
    result = run(corpus=tmp_path / "more")
    assert [stages(result)[stage] for stage in ("source", "links", "target")] == [1, 1, 1]
    assert before.items() < cached(finished).items()
    assert len(list(read_documents(result.folder / "projected.conllu"))) == 21


def test_damaged_results_are_made_again(run, finished, assert_as_reference):
    cache = finished / "en-de" / "cache"
    victims = [min(finished.glob(f"**/cache/{kind}/*/*.gz")) for kind in ("text", "source", "links", "projection")]
    for path in (*victims, *cache.glob("corpus/*/train.conllu"), *cache.glob("model/*/model/weights.safetensors")):
        path.write_bytes(path.read_bytes()[:-20])
    shutil.rmtree(finished / "en-de" / "model")
    result = run()
    assert (stages(result)["source"], stages(result)["links"], stages(result).get("target")) == (1, 1, None)
    assert_as_reference(result.folder)


def test_training_carries_on_after_a_full_disk(run, finished, on_workers, assert_as_reference, tmp_path):
    shares = tmp_path / "shares"

    def filling_the_disk(report):
        def wrapped(pair, stage, **change):
            if stage == "training":
                share = change["completed"] / change["total"]
                was_full = shares.exists()
                if share > 0.5 and not was_full:
                    shares.touch()
                    raise OSError(errno.ENOSPC, "No space left on device")
                if was_full:
                    shares.write_text(f"{shares.read_text()} {share}")
            report(pair, stage, **change)

        return wrapped

    shutil.rmtree(finished / "en-de" / "cache" / "model")
    on_workers("resolvers.training.CHECKPOINT_SECONDS", lambda _: 0)
    on_workers("workflows.training.report_progress", filling_the_disk)
    with pytest.raises(OSError, match="No space"):
        run()
    assert_as_reference(run().folder)
    assert float(shares.read_text().split()[0]) > 0.25


def failing_on(ids, failure):
    def wrap(project_document):
        def wrapped(sources, target, *others):
            if target.id in ids:
                failure()
            return project_document(sources, target, *others)

        return wrapped

    return wrap


@pytest.fixture
def ids(reference):
    return [document.id for document in read_documents(reference[0] / "projected.conllu")]


def test_one_bad_document_is_set_aside_and_many_fail_the_run(run, on_workers, ids):
    undo = on_workers("projection.project_document", failing_on(ids[:3], lambda: 1 / 0))
    with pytest.raises(InputError, match=r"3 of 6 documents failed.*ZeroDivisionError"):
        run(max_docs=6)
    undo()
    on_workers("projection.project_document", failing_on(ids[:1], lambda: 1 / 0))
    result = run(max_docs=6)
    assert [each["document"] for each in result.scores["left_out"]] == ids[:1]
    assert [document.id for document in read_documents(result.folder / "projected.conllu")] == ids[1:6]
    assert "ZeroDivisionError" in (result.folder / "report.html").read_text()


def test_a_killed_worker_changes_nothing(run, on_workers, ids, assert_as_reference, tmp_path):
    mark = tmp_path / "killed"

    def die_once():
        if not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)

    on_workers("projection.project_document", failing_on(ids[5:6], die_once))
    assert_as_reference(run().folder)
    assert mark.exists()


def test_a_document_that_kills_every_worker_is_set_aside(run, on_workers, ids):
    on_workers("projection.project_document", failing_on(ids[1:2], lambda: os.kill(os.getpid(), signal.SIGKILL)))
    [left_out] = run(max_docs=4).scores["left_out"]
    assert left_out["document"] == ids[1]
    assert "workers died" in left_out["reason"]
