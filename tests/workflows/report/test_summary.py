import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workflows.report import Tally, choose_samples, document_confidence
from workflows.report.charts import axis, curve
from workflows.report.verdict import verdict

from .pages import gold_result, run_summary, sample


def test_a_tally_counts_fates_confidence_and_distinct_linked_words():
    tally = run_summary().tally
    assert (tally.kept.total(), tally.lost.total(), tally.confidence) == (6, 1, {"18": 6})
    assert tally.words == {"source": 16, "target": 16, "linked source": 13, "linked target": 14}


def test_tallies_survive_json_and_add_up():
    tally = run_summary().tally
    total = sum([tally, Tally.from_json(json.loads(json.dumps(vars(tally))))], Tally())
    assert (total.kept.total(), total.words["source"]) == (12, 32)


def test_a_lost_mention_lowers_the_confidence_of_its_document():
    assert document_confidence(sample(confidence=0.7).projection) == pytest.approx(0.6)


def test_samples_run_from_the_most_to_the_least_confident():
    assert choose_samples([0.5, 0.1, 0.9, 0.3, 0.7], count=3) == [2, 0, 1]
    assert choose_samples([0.1, 0.9]) == [1, 0]


BETTER, WORSE, SAME, FEW = ("wwwwwwwr", "rrrrrrrr"), ("rrrrrrrr", "wwwwwwwr"), ("wrwrwrwr", "rwrwrwrr"), ("www", "rrr")


@pytest.mark.parametrize(
    ("results", "headline"),
    [
        ([], "No verdict without gold data"),
        ([BETTER], "Projection beats zero-shot transfer"),
        ([WORSE], "Projection falls behind zero-shot transfer"),
        ([SAME, FEW], "No significant difference from zero-shot transfer"),
        ([FEW], "Too few gold documents for a verdict"),
        ([BETTER, SAME], "Projection beats zero-shot transfer on 1 of 2 gold files"),
        ([BETTER, WORSE], "Projection helps on some gold files and harms on others"),
    ],
)
def test_the_verdict_claims_no_more_than_the_gold_files_show(results, headline):
    assert verdict([gold_result(*result) for result in results]).headline == headline


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.floats(-1e7, 1e7), min_size=1))
def test_an_axis_encloses_its_values_in_few_ticks(values):
    scale = axis(values)
    assert 2 <= len(scale.ticks) <= 7
    assert all(0 <= scale.at(value) <= 100 for value in values)


def test_a_long_curve_is_thinned_and_skips_losses_that_are_not_finite():
    drawn = curve([(0, math.nan), *((step, 2.0) for step in range(1, 10_001))])
    assert (len(drawn.points), drawn.points[-1]) == (200, (10_000, 2.0))
    assert curve([(1, math.inf)]) is None
