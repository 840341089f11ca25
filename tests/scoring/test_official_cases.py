"""Agreement with the recorded output of the official CorefUD scorer."""

import json
from functools import cache
from pathlib import Path

import pytest

from corpora import read_documents
from scoring import score

# Here a response zero has the id of a key zero that is not its partner, and the official zero score follows the id.
# These (recall, precision) follow the partners. That scorer gives them too, once the ids are moved apart.
ZERO_SCORES_WITHOUT_COLLISION = {
    # The key's only zero is paired with one in the wrong entity.
    **{("TC-ZF-4.response", match): (0, 0) for match in ("head", "partial", "exact")},
    **{("TC-ZF-5.response", match): (0, 0) for match in ("head", "partial", "exact")},
    # It is paired with one in the right entity, and the response's other zero is spurious.
    **{("TC-ZG-2.response", match): (1, 1 / 2) for match in ("head", "partial", "exact")},
    **{("TC-ZG-3.response", match): (1, 1 / 2) for match in ("head", "partial", "exact")},
    # One missed zero is also counted as a wrong one: the official denominator is 606.
    ("es_ancora-test.perturbed.conllu.xz", "head"): (519 / 813, 519 / 605),
    ("es_ancora-test.perturbed.conllu.xz", "partial"): (503 / 813, 503 / 605),
    ("es_ancora-test.perturbed.conllu.xz", "exact"): (497 / 813, 497 / 605),
}


def test_every_recorded_case(shared_data):
    folder = shared_data / "scorer-cases"
    read = cache(lambda name: list(read_documents(folder / name)))
    cases = [json.loads(line) for line in (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()]
    assert len(cases) == 374
    for case in cases:
        expected = case.pop("scores")
        corrected = ZERO_SCORES_WITHOUT_COLLISION.get((Path(case["response"]).name, case["match"]))
        if corrected and case["zeros"] == "dependent":
            expected["zero"] = corrected
        settings = {name: case[name] for name in ("match", "singletons", "zeros")}
        scores = score(read(case["key"]), read(case["response"]), metrics=expected, **settings)
        for metric, values in expected.items():
            shares = [value / 100 for value in scores[metric][: len(values)]]
            assert shares == pytest.approx(values, abs=1e-6), (case, metric)
