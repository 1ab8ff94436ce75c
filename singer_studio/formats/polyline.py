"""Lines through `(tick, value)` points."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from math import inf

Point = tuple[int, float]


def value_at(points: Sequence[Point], tick: float) -> float:
    """The line's value at `tick`. The end values hold outside it."""
    index = bisect_right(points, (tick, inf))
    if index in (0, len(points)):
        return points[min(index, len(points) - 1)][1]
    (tick_a, a), (tick_b, b) = points[index - 1], points[index]
    return a + (b - a) * (tick - tick_a) / (tick_b - tick_a)


def simplified(points: Iterable[Point], tolerance: float) -> tuple[Point, ...]:
    """Fewer points, at rising ticks, whose line stays within `tolerance` of all the others."""
    rising = sorted(dict(points).items())
    kept = rising[:1]
    low, high = -inf, inf  # the slopes from the last kept point that pass near all since
    for index, (tick, value) in enumerate(rising[1:], 1):
        if not low <= (value - kept[-1][1]) / (tick - kept[-1][0]) <= high:
            kept.append(rising[index - 1])
            low, high = -inf, inf
        rise, run = value - kept[-1][1], tick - kept[-1][0]
        low, high = max(low, (rise - tolerance) / run), min(high, (rise + tolerance) / run)
    return tuple((tick, round(value, 3)) for tick, value in kept + rising[1:][-1:])
