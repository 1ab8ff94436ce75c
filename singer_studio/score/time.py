"""Musical time: ticks, tempo and metre."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

TICKS_PER_BEAT = 480
DEFAULT_BPM = 120.0


@dataclass(frozen=True, slots=True)
class Tempo:
    """The speed from `tick` on, in quarter notes a minute."""

    tick: int
    bpm: float

    @property
    def tick_s(self) -> float:
        return 60.0 / (self.bpm * TICKS_PER_BEAT)


@dataclass(frozen=True, slots=True)
class Meter:
    """The time signature from `tick` on. A bar starts at `tick`, so a pick-up is a short bar."""

    tick: int = 0
    numerator: int = 4
    denominator: int = 4

    @property
    def beat_ticks(self) -> int:
        return TICKS_PER_BEAT * 4 // self.denominator

    @property
    def bar_ticks(self) -> int:
        return self.numerator * self.beat_ticks


@dataclass(frozen=True)
class TempoMap:
    """Converts between ticks and seconds. `tempos` is sorted, and its first is at tick 0."""

    tempos: tuple[Tempo, ...] = (Tempo(0, DEFAULT_BPM),)

    @cached_property
    def _ticks(self) -> list[int]:
        return [tempo.tick for tempo in self.tempos]

    @cached_property
    def _starts_s(self) -> list[float]:
        spans_s = ((b.tick - a.tick) * a.tick_s for a, b in pairwise(self.tempos))
        return list(accumulate(spans_s, initial=0.0))

    def tempo_at(self, tick: float) -> Tempo:
        return self.tempos[_last_at_or_before(self._ticks, tick)]

    def seconds(self, tick: float) -> float:
        index = _last_at_or_before(self._ticks, tick)
        tempo = self.tempos[index]
        return self._starts_s[index] + (tick - tempo.tick) * tempo.tick_s

    def tick(self, time_s: float) -> float:
        index = _last_at_or_before(self._starts_s, time_s)
        tempo = self.tempos[index]
        return tempo.tick + (time_s - self._starts_s[index]) / tempo.tick_s


def _last_at_or_before(positions: list[int] | list[float], position: float) -> int:
    return max(bisect_right(positions, position) - 1, 0)
