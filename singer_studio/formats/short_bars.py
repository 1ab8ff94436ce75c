"""Meters for formats that know only whole bars."""

from dataclasses import replace
from itertools import pairwise

from singer_studio.score import Meter
from singer_studio.score.limits import BEAT_UNITS, MAX_BEATS_PER_BAR


def whole_bar_meters(meters: tuple[Meter, ...]) -> list[tuple[int, Meter]]:
    """Each meter with its bar, from 0. A short bar, such as a pick-up, gets a meter of its own."""
    found = []
    bar = tick = 0
    for meter, following in pairwise((*meters, None)):
        assert meter is not None
        whole, rest = divmod(following.tick - tick, meter.bar_ticks) if following else (1, 0)
        if whole:
            found.append((bar, replace(meter, tick=tick)))
            bar, tick = bar + whole, tick + whole * meter.bar_ticks
        beats = (Meter(tick, 1, unit) for unit in BEAT_UNITS if unit >= meter.denominator)
        beat = next((beat for beat in beats if rest % beat.beat_ticks == 0), None)
        if beat and 1 <= rest // beat.beat_ticks <= MAX_BEATS_PER_BAR:
            found.append((bar, replace(beat, numerator=rest // beat.beat_ticks)))
            bar, tick = bar + 1, tick + rest
    return found
