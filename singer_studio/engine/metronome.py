"""Clicks on the beats, higher on the first of each bar."""

import math
from itertools import pairwise

import numpy as np

from singer_studio.engine.mixing import add_at
from singer_studio.samples import SAMPLE_RATE, Floats
from singer_studio.score import Meter, Song

_CLICK_S = 0.04
_TIME_S = np.arange(round(_CLICK_S * SAMPLE_RATE)) / SAMPLE_RATE
_BAR, _BEAT = (
    (level * np.sin(2 * np.pi * hz * _TIME_S) * np.exp(-_TIME_S / 0.006)).astype(np.float32)
    for level, hz in ((0.35, 1760.0), (0.25, 1175.0))
)


def clicks(song: Song, start: int, stop: int) -> Floats:
    """The metronome from sample `start` to `stop`, as (samples,)."""
    sound = np.zeros(stop - start, np.float32)
    first_tick = song.tempo_map.tick(start / SAMPLE_RATE - _CLICK_S)
    stop_tick = math.ceil(song.tempo_map.tick(stop / SAMPLE_RATE))
    for meter, following in pairwise([*song.meters, Meter(stop_tick)]):
        beat = max(math.ceil((first_tick - meter.tick) / meter.beat_ticks), 0)
        while (tick := meter.tick + beat * meter.beat_ticks) < min(following.tick, stop_tick):
            onset = round(song.tempo_map.seconds(tick) * SAMPLE_RATE)
            add_at(sound, onset - start, _BEAT if beat % meter.numerator else _BAR)
            beat += 1
    return sound
