import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from scoring.assignment import best_assignment

cells = st.tuples(st.integers(0, 7), st.integers(0, 7))


@settings(max_examples=200)
@given(st.dictionaries(cells, st.sampled_from([1 / 3, 0.5, 2 / 3, 1, 11]) | st.floats(0.01, 1), max_size=40))
def test_the_total_is_the_optimum_that_scipy_finds(weights):
    matrix = np.zeros((8, 8))
    for cell, weight in weights.items():
        matrix[cell] = weight
    pairs = best_assignment(weights)
    assert len({row for row, _ in pairs}) == len({column for _, column in pairs}) == len(pairs)
    assert sum(weights[pair] for pair in pairs) == pytest.approx(matrix[linear_sum_assignment(-matrix)].sum())


def test_ties_go_to_the_earlier_row_and_column():
    assert best_assignment({(0, 1): 1, (0, 0): 1}) == [(0, 0)]
    assert best_assignment({(1, 0): 1, (0, 0): 1}) == [(0, 0)]


def test_one_heavy_pair_beats_two_light_ones():
    assert best_assignment({(0, 0): 1, (1, 0): 5, (1, 1): 1}) == [(1, 0)]


def test_a_late_row_displaces_a_long_chain():
    length = 5000
    weights = {(row, row + step): 1 for row in range(length) for step in (0, 1)} | {(length, 0): 1}
    assert best_assignment(weights) == [(row, row + 1) for row in range(length)] + [(length, 0)]
