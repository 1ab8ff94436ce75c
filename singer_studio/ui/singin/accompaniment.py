"""What the user hears while singing into the song."""

from dataclasses import dataclass, replace

import numpy as np

from singer_studio.engine import Span, audible_tracks
from singer_studio.engine.metronome import clicks
from singer_studio.engine.mixdown import render_mix
from singer_studio.samples import SAMPLE_RATE, Floats
from singer_studio.score import Meter, Song, TempoMap
from singer_studio.score.bars import bar_at
from singer_studio.score.time import Tempo

LONGEST_TAKE_S = 600.0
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
    song: Song, span: Span, *, silent_track: int | None, metronome: bool
) -> Accompaniment:
    """Slow enough to be kept off the UI thread. `span` starts on a bar line."""
    heard = tuple(track for track in audible_tracks(song) if track.id != silent_track)
    band = replace(song, tracks=heard)
    first, last = (round(time_s * SAMPLE_RATE) for time_s in span)
    if band.end_tick or band.backing:
        samples = render_mix(band, span=span)
    else:
        samples = np.zeros((last - first, 2), np.float32)
    if metronome:
        samples += clicks(song, first, first + len(samples))[:, None]

    tick = round(song.tempo_map.tick(span.start_s))
    meter = next(meter for meter in reversed(song.meters) if meter.tick <= tick)
    if meter.numerator == 1:  # a pick-up's own short bar would give no feel of the beat
        meter = replace(meter, numerator=4)
    tempo = Tempo(0, song.tempo_map.tempo_at(tick).bpm)
    steady = Song(
        tempo_map=TempoMap((tempo,)), meters=(Meter(0, meter.numerator, meter.denominator),)
    )
    bar_s = meter.bar_ticks * tempo.tick_s
    count_in_s = bar_s * np.ceil(_SHORTEST_COUNT_IN_S / bar_s)
    count_in = clicks(steady, 0, round(count_in_s * SAMPLE_RATE))
    whole = np.concatenate([np.repeat(count_in[:, None], 2, axis=1), samples.clip(-1, 1)])
    return Accompaniment(whole, span.start_s, float(count_in_s), bar_s / meter.numerator)
