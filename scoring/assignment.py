"""Optimal one-to-one assignment on a sparse graph.

Few mentions or entities overlap, so a dense matrix would make a long document cost quadratic time and memory.
"""

from collections import defaultdict
from collections.abc import Mapping
from heapq import heappop, heappush

_UNPAIRED = -1


def best_assignment(weights: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    """The (row, column) pairs with the largest total weight. Weights are positive; ties go to lower numbers.

    This is the Hungarian method: each new row takes the cheapest chain of displacements, which ends in a free column
    or in a row that gives its column up.
    """
    edges: dict[int, dict[int, float]] = defaultdict(dict)
    for (row, column), weight in sorted(weights.items()):
        edges[row][column] = weight

    profit: dict[int, float] = {}
    price: dict[int, float] = defaultdict(float)
    row_of: dict[int, int] = {}
    column_of: dict[int, int] = {}
    for new_row in edges:
        profit[new_row] = 0.0
        reached: dict[int, tuple[float, int]] = {}  # column -> its cost, and the row that would take it
        queue: list[tuple[float, bool, int, int]] = []
        row, cost = new_row, 0.0
        while True:
            # Negated, so that the latest row is the first to go without.
            heappush(queue, (cost + profit[row], False, _UNPAIRED, -row))
            for column, weight in edges[row].items():
                if column not in reached:
                    heappush(queue, (cost + profit[row] + price[column] - weight, column in row_of, column, -row))
            cost, taken, column, negated_row = heappop(queue)
            while column in reached:
                cost, taken, column, negated_row = heappop(queue)
            if not taken:
                break
            reached[column] = cost, -negated_row
            row = row_of[column]

        profit[new_row] -= cost
        for passed, (passed_cost, _) in reached.items():
            price[passed] += cost - passed_cost
            profit[row_of[passed]] -= cost - passed_cost

        row = -negated_row
        while True:
            given_up = column_of.pop(row, _UNPAIRED)
            if column != _UNPAIRED:
                row_of[column], column_of[row] = row, column
            if row == new_row:
                break
            column, row = given_up, reached[given_up][1]
    return sorted(column_of.items())
