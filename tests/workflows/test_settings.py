import tomllib
from pathlib import Path

import pytest

from corpora import InputError
from resolvers import FINE_TUNING
from workflows.settings import Settings, SlurmSettings, load_settings, override_table, parse_assignments, parse_dropped


def config(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "settings.toml"
    path.write_bytes(text.encode(encoding))
    return path


def test_flags_override_the_file_key_by_key(tmp_path):
    path = config(tmp_path, 'max_docs = 5\nscheme = "gum"\n[training]\nsteps = 9\nepochs = 2\n')
    settings = load_settings(path, {"max_docs": 7, "scheme": None, "training": {"steps": 3}})
    assert (settings.max_docs, settings.scheme, settings.training) == (7, "gum", {"steps": 3, "epochs": 2})


def test_a_file_from_windows_reads_the_same(tmp_path):
    path = config(tmp_path, 'pairs = "en-de"\r\ngold = "a.conllu"\r\n', "utf-8-sig")
    assert load_settings(path, {}) == Settings(pairs=("en-de",), gold=("a.conllu",))


def test_written_settings_come_back(tmp_path):
    settings = load_settings(None, {"cluster": "slurm", "slurm": {"memory": "2GiB"}, "dropped": [], "seeds": 3})
    assert tomllib.loads(settings.to_toml())["format"] == 1
    assert load_settings(config(tmp_path, settings.to_toml()), {}) == settings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("max_doc = 5", "Unknown setting max_doc in .*settings.toml.*Did you mean max_docs"),
        ("[slurm]\nqeue = 'x'", "Did you mean slurm.queue"),
        ("max_docs = 0", "max_docs .*cannot be 0"),
        ("dropped = ['verb']", "dropped .*cannot be 'verb'"),
        ("format = 2", "has format 2"),
        ("max_docs 5", "not TOML.*line 1"),
        ("scheduler = 'tcp://127.0.0.1:1'\ncluster = 'slurm'", "only one of them"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load_settings(config(tmp_path, text), {})


def test_the_manual_names_every_setting():
    docs = Path(__file__).parents[2] / "docs"
    manual = (docs / "running.md").read_text() + (docs / "clusters.md").read_text()
    assert [name for name in Settings.model_fields | SlurmSettings.model_fields if f"`{name}" not in manual] == []


def test_assignments_are_toml_or_text():
    assignments = ["training.steps=5", "training.mixing=log", "seeds=[1, 2]", "check-translation = false"]
    assert parse_assignments(assignments) == {
        "training": {"steps": 5, "mixing": "log"},
        "seeds": [1, 2],
        "check_translation": False,
    }
    assert [parse_dropped(text) for text in (None, "none", "Subject, object")] == [None, [], ["subject", "object"]]


def test_another_packages_table_is_checked_too():
    assert override_table(FINE_TUNING, "training", {"steps": 5}).steps == 5
    with pytest.raises(InputError, match=r"Did you mean training\.steps"):
        override_table(FINE_TUNING, "training", {"step": 5})
    with pytest.raises(InputError, match=r"training\.steps cannot be 'many'"):
        override_table(FINE_TUNING, "training", {"steps": "many"})
