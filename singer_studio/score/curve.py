"""Expression curves of a track."""

from dataclasses import dataclass
from enum import StrEnum


class Lane(StrEnum):
    """What a curve controls. Zero is neutral in every lane."""

    LOUDNESS = "loudness"  # dB
    BREATHINESS = "breathiness"
    TENSION = "tension"
    FORMANT = "formant"  # semitones
    BLEND = "blend"  # the share of the track's second voice

    @property
    def bounds(self) -> tuple[float, float]:
        return _BOUNDS[self]


_BOUNDS = {
    Lane.LOUDNESS: (-24.0, 6.0),
    Lane.BREATHINESS: (-1.0, 1.0),
    Lane.TENSION: (-1.0, 1.0),
    Lane.FORMANT: (-6.0, 6.0),
    Lane.BLEND: (0.0, 1.0),
}


@dataclass(frozen=True, slots=True)
class Curve:
    """`(tick, value)` points at rising ticks, joined by lines. The end values hold outside them."""

    lane: Lane
    points: tuple[tuple[int, float], ...] = ()
