"""Drawn pitch from another program's samples of it."""

from collections.abc import Iterable

from singer_studio.score import Stroke
from singer_studio.score.polyline import Point, simplified

TOLERANCE_SEMITONES = 0.02


def stroke_through(samples: Iterable[Point]) -> Stroke:
    """As few points as follow the samples. Of two on one tick, the later counts."""
    points = simplified(tuple(sorted(dict(samples).items())), TOLERANCE_SEMITONES)
    return tuple((tick, round(semitones, 3)) for tick, semitones in points)
