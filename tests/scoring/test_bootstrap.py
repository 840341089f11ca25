import random

import pytest

from corpora import InputError
from scoring import CONLL_METRICS, bootstrap_interval, paired_bootstrap, score
from tests.scoring.builders import document

KEY, WRONG = document("1 2"), document("3 4")


def scores_of(right):
    """Every metric's F1 is the share of documents that are right."""
    return score([KEY] * len(right), [KEY if is_right else WRONG for is_right in right], metrics=CONLL_METRICS)


def test_the_interval_of_a_proportion_is_the_binomial_one():
    interval = bootstrap_interval(scores_of([True, False] * 200))
    margin = 1.96 * 50 / 400**0.5
    assert (interval.estimate, interval.low, interval.high) == pytest.approx((50, 50 - margin, 50 + margin), abs=0.6)


def test_the_seed_fixes_the_draws():
    scores = scores_of([True, False] * 200)
    first, again, other = (bootstrap_interval(scores, samples=20, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_datasets_weigh_the_same_whatever_their_size():
    interval = bootstrap_interval([scores_of([True] * 30), scores_of([False] * 2)])
    assert (interval.estimate, interval.low, interval.high) == (50, 50, 50)


def test_pairing_finds_a_gain_that_the_separate_intervals_hide():
    baseline, system = scores_of([True] * 50 + [False] * 50), scores_of([True] * 60 + [False] * 40)
    assert bootstrap_interval(baseline).high > bootstrap_interval(system).low
    gain, loss = paired_bootstrap(baseline, system), paired_bootstrap(system, baseline)
    assert 0 < gain.low < gain.gain == pytest.approx(10)
    assert gain.p_value == loss.p_value < 0.01
    assert (loss.low, loss.high) == pytest.approx((-gain.high, -gain.low))


def test_a_response_does_not_differ_from_itself():
    scores = scores_of([True, False, True])
    assert vars(paired_bootstrap(scores, scores)) == {"gain": 0, "low": 0, "high": 0, "p_value": 1}


def test_equally_good_systems_are_seldom_called_different():
    chance = random.Random(0)
    systems = [scores_of([chance.random() < 0.5 for _ in range(40)]) for _ in range(120)]
    comparisons = [paired_bootstrap(a, b, samples=100) for a, b in zip(systems[::2], systems[1::2], strict=True)]
    assert sum(comparison.p_value < 0.05 for comparison in comparisons) <= 6


def test_one_document_proves_no_gain():
    comparison = paired_bootstrap(scores_of([False]), scores_of([True]))
    assert (comparison.gain, comparison.p_value) == (100, 1)


@pytest.mark.parametrize("other", [score([KEY], [KEY]), score([KEY] * 2, [KEY] * 2, match="exact")])
def test_scores_on_other_documents_or_settings_are_not_compared(other):
    with pytest.raises(InputError, match="same documents"):
        paired_bootstrap(scores_of([True, True]), other)


def test_resampling_needs_the_conll_metrics():
    with pytest.raises(InputError, match="muc bcub ceafe"):
        bootstrap_interval(score([KEY], [KEY], metrics=["lea"]))
