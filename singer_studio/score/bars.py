"""Where the bars fall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from singer_studio.score.time import Meter


@dataclass(frozen=True, slots=True)
class Bar:
    """`number` counts from 1. A bar is cut short where the next metre starts inside it."""

    number: int
    start_tick: int
    end_tick: int
    meter: Meter


def bars_from(meters: Sequence[Meter], tick: float, stride: int = 1) -> Iterator[Bar]:
    """The bar that holds `tick`, then every later one, without end.

    With a `stride` of 4, only those of them that are among bars 1, 5, 9 and so on.
    """
    number = 1
    for meter, following in zip(meters, (*meters[1:], None), strict=True):
        size = meter.bar_ticks
        index = max(int(tick - meter.tick) // size, 0)
        index += (1 - number - index) % stride
        count = ceil((following.tick - meter.tick) / size) if following else 0
        while following is None or index < count:
            start = meter.tick + index * size
            end = min(start + size, following.tick) if following else start + size
            if end > tick:
                yield Bar(number + index, start, end, meter)
            index += stride
        number += count


def bar_at(meters: Sequence[Meter], tick: float) -> Bar:
    return next(bars_from(meters, tick))
