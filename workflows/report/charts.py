"""The geometry of the charts. Positions are percentages, so that a chart fits any width and its text keeps its size."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

MOST_POINTS = 200


@dataclass(frozen=True)
class Axis:
    ticks: tuple[float, ...]

    def at(self, value: float) -> float:
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)


@dataclass(frozen=True)
class Curve:
    points: Sequence[tuple[float, float]]
    x: Axis
    y: Axis


def axis(values: Iterable[float], least_step: float = 0.01, steps: int = 4) -> Axis:
    """Round ticks that enclose the values, in about that many steps."""
    values = list(values) or [0]
    low, high = min(values), max(values)
    rough = max((high - low) / steps, least_step)
    power = 10 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    return Axis(tuple(round(index * step, 10) for index in range(first, last + 1)))


def curve(points: Sequence[tuple[int, float]], least_step: float = 0.01) -> Curve | None:
    """A long series is drawn as the means of its stretches. Values that are not finite are left out."""
    finite = [point for point in points if math.isfinite(point[1])]
    if not finite:
        return None
    size = math.ceil(len(finite) / MOST_POINTS)
    stretches = (finite[start : start + size] for start in range(0, len(finite), size))
    means = [(stretch[-1][0], fmean(value for _, value in stretch)) for stretch in stretches]
    return Curve(means, axis([0, means[-1][0]], 1), axis((value for _, value in means), least_step))
