"""What the user hears while singing into the song."""

import math
from dataclasses import dataclass, replace

import numpy as np

from singer_studio.engine import Span, audible_tracks
from singer_studio.engine.cache import ArrayCache
from singer_studio.engine.metronome import clicks
from singer_studio.engine.mixdown import Mixdown
from singer_studio.engine.mixing import add_at
from singer_studio.samples import SAMPLE_RATE, Floats
from singer_studio.score import Meter, Song, TempoMap
from singer_studio.score.bars import bar_at
from singer_studio.score.time import Tempo

_LONGEST_TAKE_S = 600.0
_SHORTEST_COUNT_IN_S = 1.4
_PICKUP_S = 0.35


@dataclass(frozen=True)
class Accompaniment:
    """`samples` (n, 2) hold a count-in and then the song from `start_s` on."""

    samples: Floats
    start_s: float
    count_in_s: float
    beat_s: float

    @property
    def kept_from_s(self) -> float:
        """Where a take begins: after the last click, but in time for a first consonant."""
        return self.count_in_s - min(_PICKUP_S, 0.7 * self.beat_s)

    def song_time_s(self, elapsed_s: float) -> float:
        return self.start_s + elapsed_s - self.count_in_s


def bar_start_s(song: Song, tick: float) -> float:
    return song.tempo_map.seconds(bar_at(song.meters, max(round(tick), 0)).start_tick)


def accompany(
    song: Song, span: Span, cache: ArrayCache | None, *, silent_track: int | None, metronome: bool
) -> Accompaniment:
    """Slow enough to be kept off the UI thread. `span` starts on a bar line."""
    span = Span(span.start_s, min(span.end_s, span.start_s + _LONGEST_TAKE_S))
    count_in, beat_s = _count_in(song, round(song.tempo_map.tick(span.start_s)))
    first, last = (round(time_s * SAMPLE_RATE) for time_s in span)
    samples = np.zeros((len(count_in) + last - first, 2), np.float32)
    samples[: len(count_in)] = count_in[:, None]
    if metronome:
        samples[len(count_in) :] = clicks(song, first, last)[:, None]
    heard = tuple(track for track in audible_tracks(song) if track.id != silent_track)
    band, at = Mixdown(replace(song, tracks=heard), span=span, cache=cache), len(count_in)
    for (block,) in band.blocks([band.whole]) if band.tracks or band.has_backing else ():
        add_at(samples, at, block)
        at += len(block)
    return Accompaniment(samples, span.start_s, len(count_in) / SAMPLE_RATE, beat_s)


def _count_in(song: Song, tick: int) -> tuple[Floats, float]:
    """Whole bars of clicks in the tempo and metre at `tick`, and the length of their beat."""
    meter = next(meter for meter in reversed(song.meters) if meter.tick <= tick)
    # A pick-up's bar of one beat would give no feel of the metre.
    meter = Meter(0, meter.numerator if meter.numerator > 1 else 4, meter.denominator)
    tempo = Tempo(0, song.tempo_map.tempo_at(tick).bpm)
    bar_s = meter.bar_ticks * tempo.tick_s
    length_s = bar_s * math.ceil(_SHORTEST_COUNT_IN_S / bar_s)
    steady = Song(tempo_map=TempoMap((tempo,)), meters=(meter,))
    return clicks(steady, 0, round(length_s * SAMPLE_RATE)), bar_s / meter.numerator
