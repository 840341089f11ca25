import json
import subprocess
import sys

import pytest

from corpora import write_conllu
from tests.scoring.builders import document

TAGS = "PROPN NOUN PRON PRON NOUN NOUN"
KEY = document("1-2 3 4", "6", tags=TAGS)
RESPONSE = document("1 3", "6", tags=TAGS)

OFFICIAL_LINES = """\
The scorer is evaluating coreferential mentions, zeros (using dependent match method) using head match evaluation setting.
The following metrics will be evaluated: muc, bcub, ceafe, ceafm, blanc, lea, mor, zero

muc
Recall: 50.00  Precision: 100.00  F1: 66.67
bcub
Recall: 44.44  Precision: 100.00  F1: 61.54
ceafe
Recall: 80.00  Precision: 80.00  F1: 80.00
ceafm
Recall: 66.67  Precision: 100.00  F1: 80.00
blanc
Recall: 33.33  Precision: 100.00  F1: 50.00
lea
Recall: 33.33  Precision: 100.00  F1: 50.00
mor
Recall: 50.00  Precision: 100.00  F1: 66.67
zero
Recall: 0.00  Precision: 0.00  F1: 0.00
CoNLL score: 69.40
"""  # noqa: E501


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, documents in {"key": [KEY] * 2, "response": [RESPONSE] * 2, "cut": [RESPONSE]}.items():
        write_conllu(documents, tmp_path / f"{name}.conllu")
    rows = "".join(f"d 0 {i} w{i + 1} {tag}\n" for i, tag in enumerate(["(0", "0)", "(0)", "(0)", "-", "(1)"]))
    parts = (f"#begin document (d); part 00{part}\n{rows}\n#end document\n" for part in range(2))
    (tmp_path / "key.conll").write_text("".join(parts))
    (tmp_path / "words.txt").write_text("w1 w2 w3 w4 w5 w6\n")
    (tmp_path / "empty.conllu").touch()


def output(project, arguments):
    result = project("score", *arguments.split())
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_default_output_is_the_official_scorers(project):
    assert output(project, "key.conllu response.conllu") == OFFICIAL_LINES


def test_the_official_flags(project):
    lines = output(project, "key.conllu response.conllu -m lea muc -s -a partial -z linear").splitlines()
    assert "singletons, zeros (using linear match method) using partial-corefud match" in lines[0]
    assert lines[3:] == [
        "lea",
        "Recall: 50.00  Precision: 100.00  F1: 66.67",
        "muc",
        "Recall: 50.00  Precision: 100.00  F1: 66.67",
    ]


def test_json_holds_the_settings_and_every_metric(project):
    result = json.loads(output(project, "key.conllu response.conllu -a partial -x --json --bootstrap"))
    assert result["signature"] == "coref-projection|version:1|match:exact|singletons:no|zeros:dependent"
    assert result["metrics"]["mention"] == pytest.approx({"recall": 100 / 3, "precision": 50, "f1": 40})
    assert result["metrics"]["pronoun"]["f1"] == 0
    assert result["interval"]["low"] == pytest.approx(result["conll"])


def test_several_datasets_end_with_their_macro_average(project):
    arguments = "key.conllu response.conllu key.conllu key.conllu" + " --baseline response.conllu" * 2
    lines = output(project, f"{arguments} -m conll anaphors --bootstrap --samples 99 --signature").splitlines()
    assert lines[lines.index("pronoun") + 1] == "Recall: 50.00  Precision: 100.00  F1: 66.67"
    assert sum(line.startswith("Signature: ") for line in lines) == 2
    assert lines[-3:] == [
        "95% interval: 84.70 to 84.70 (99 samples, seed 0)",
        "Gain over the baseline: +15.30, 95% interval +15.30 to +15.30, p = 0.01 (99 samples, seed 0)",
        "CoNLL score: 84.70",
    ]
    result = json.loads(output(project, f"{arguments} --json"))
    assert [dataset["conll"] for dataset in result["datasets"]] == pytest.approx([69.40, 100], abs=0.01)
    assert (result["conll"], result["comparison"]["gain"]) == pytest.approx((84.70, 15.30), abs=0.01)


def test_a_conll_2012_key_is_scored_by_exact_match_and_says_so(project):
    result = project("score", "key.conll", "key.conllu")
    assert "using exact match" in result.stdout and result.stdout.endswith("CoNLL score: 100.00\n")
    assert "key.conll: The key names no mention heads" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("key.conllu", "Files come in pairs"),
        ("key.conllu absent.conllu", "absent.conllu: there is no such file"),
        ("key.conllu response.conllu -m b3", "no metric 'b3'"),
        ("key.conllu response.conllu -m muc b3", "b3: there is no such file, and no such metric"),
        ("key.conllu response.conllu -m muc --bootstrap", "muc bcub ceafe"),
        ("key.conllu response.conllu --baseline key.conllu --baseline key.conllu", "one --baseline for each key"),
        ("key.conllu cut.conllu", "cut.conllu does not fit the key key.conllu. The texts differ: the response ends"),
        ("key.conllu key.conll", "the key names mention heads, but the response does not"),
        ("key.conllu words.txt", "words.txt: this is plain text"),
        ("key.conllu empty.conllu", "empty.conllu: there are no documents"),
    ],
)
def test_a_mistake_gets_a_message_and_no_score(project, arguments, message):
    result = project("score", *arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr and "Traceback" not in result.stderr


def test_scoring_imports_no_heavy_library():
    arguments = ["score", "key.conllu", "response.conllu"]
    script = f"import sys, workflows.cli as cli; cli.app({arguments}, standalone_mode=False); print(*sys.modules)"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    modules = set(result.stdout.splitlines()[-1].split())
    assert "scoring" in modules and not modules & {"torch", "scipy", "dask", "stanza"}
