import json

import pytest

from corpora import InputError
from workflows.cache import Cache
from workflows.run_folder import RunFolder


@pytest.fixture
def folder(tmp_path):
    return RunFolder(tmp_path / "en-de", Cache(tmp_path / "cache", tmp_path / "cache"))


def publish(folder, key, **texts):
    with folder.locked():
        outputs = {}
        for number, (name, text) in enumerate(texts.items()):
            outputs[name] = folder.scratch / str(number)
            outputs[name].write_text(text)
        folder.publish(outputs, key)


def test_a_second_run_is_refused_while_the_first_holds_the_folder(folder):
    with folder.locked():
        (folder.scratch / "mine").touch()
        with pytest.raises(InputError, match="Another run"), folder.locked():
            pass
        assert (folder.scratch / "mine").exists()
    with folder.locked():
        assert not list(folder.scratch.iterdir())


def test_a_run_replaces_its_own_files_and_leaves_others(folder):
    publish(folder, "first", **{"scores.json": "1", "model-seed2/weights": "w"})
    (folder.path / "notes.txt").write_text("mine")
    publish(folder, "second", **{"scores.json": "2"})
    assert sorted(path.name for path in folder.path.glob("[!.]*")) == ["notes.txt", "scores.json"]
    assert (folder.has_finished("first"), folder.has_finished("second")) == (False, True)
    (folder.path / "scores.json").unlink()
    assert not folder.has_finished("second")


@pytest.mark.parametrize("name", ["projected.conllu", "model/resolver.json"])
def test_an_edited_or_foreign_file_stops_the_run(folder, name):
    publish(folder, "first", **{"projected.conllu": "projected"})
    (folder.path / name).parent.mkdir(exist_ok=True)
    (folder.path / name).write_text("corrected")
    with pytest.raises(InputError, match="left alone"):
        publish(folder, "second", **{"projected.conllu": "again"})
    assert (folder.path / name).read_text() == "corrected"


def test_an_edited_run_toml_may_come_back_as_the_config(folder):
    publish(folder, "first", **{"run.toml": "max_docs = 1"})
    (folder.path / "run.toml").write_text("max_docs=2")
    publish(RunFolder(folder.path, folder.cache, folder.path / "run.toml"), "second", **{"run.toml": "max_docs = 2"})
    assert folder.has_finished("second")


def test_a_newer_format_is_refused(folder):
    (folder.path / ".run").mkdir(parents=True)
    (folder.path / ".run" / "record.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(InputError, match="has format 2"):
        folder.refuse_foreign_files()
