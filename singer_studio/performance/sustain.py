"""What keeps a held note alive: drift, vibrato, and the swell of the breath."""

import numpy as np

from singer_studio.performance.grid import Grid, bump, ease
from singer_studio.performance.phrase import Phrase
from singer_studio.performance.style import shipped_style
from singer_studio.performance.takes import Doubles, Takes
from singer_studio.score import Vibrato

DRIFT_SHARE = 0.5  # of the singer's own, which only the freest setting reaches: it costs tuning
SWELL_DB = 1.0
RELEASE_DB = 2.0
WANDER_DB = 0.4

_SHORTEST_VIBRATO_S = 0.3
_VIBRATO_RISE_S = 0.3
_VIBRATO_FALL_S = 0.06
_RELEASE_S = 0.2
_DRIFT_HZ = [0.5, 1.3, 2.9, 8.0]
_DRIFT_WEIGHTS = np.array([0.6, 0.85, 0.85, 0.45])  # their sines add up to unit variance


def vibratos(phrase: Phrase, takes: Takes, grid: Grid) -> tuple[Vibrato, ...]:
    """Each note's own vibrato or else the singer's, whose depth is 0 on a short note."""
    style = shipped_style()
    onset_s = (style.vibrato_half_s - _VIBRATO_RISE_S / 2) * np.clip(grid.length_s, 0.6, 1.2)
    onset_s *= 1 + 0.1 * takes.freedom * takes.vibrato_onset
    depth_cents = style.vibrato_depth_cents * takes.freedom * (1 + 0.2 * takes.vibrato_depth)
    depth_cents *= grid.length_s - onset_s >= _SHORTEST_VIBRATO_S
    rate_hz = style.vibrato_rate_hz * (1 + 0.04 * takes.freedom * takes.vibrato_rate)
    own = np.column_stack([np.minimum(onset_s, grid.length_s), depth_cents, rate_hz]).tolist()
    return tuple(note.vibrato or Vibrato(*v) for note, v in zip(phrase.notes, own, strict=True))


def waver(vibrato: tuple[Vibrato, ...], takes: Takes, grid: Grid) -> Doubles:
    """(T,) semitones of drift and vibrato. It is zero where one note meets the next."""
    note, since_s = grid.note, grid.since_s
    freedom = takes.freedom[note]
    *drifts, pace, depth = takes.waves(slice(0, 6), [*_DRIFT_HZ, 0.7, 0.5], note, since_s)
    cents = (_DRIFT_WEIGHTS @ drifts) * shipped_style().drift_cents * DRIFT_SHARE * freedom

    settings = np.array([(v.onset_s, v.depth_cents, v.rate_hz) for v in vibrato]).T
    rise_s = np.clip((grid.length_s - settings[0]) / 2, 0.01, _VIBRATO_RISE_S)
    onset_s, depth_cents, rate_hz = settings[:, note]
    running_s = since_s - onset_s
    swing = np.sin(2 * np.pi * (rate_hz * running_s + 0.04 * freedom * pace))
    cents += swing * depth_cents * ease(running_s / rise_s[note]) * (1 + 0.1 * freedom * depth)
    return np.asarray(cents / 100 * ease(np.minimum(since_s, grid.left_s) / _VIBRATO_FALL_S))


def effort_db(takes: Takes, grid: Grid) -> Doubles:
    """(T,): long notes swell and wander a little, and the last one eases off."""
    note, length_s = grid.note, grid.length_s
    arch = bump(grid.since_s / length_s[note])
    wander = takes.waves(slice(6, 8), [0.3, 0.8], note, grid.since_s).sum(axis=0)
    long = ease((length_s - 0.5) / 1.5)[note]
    effort = long * np.sqrt(arch) * (SWELL_DB * arch + WANDER_DB * wander)
    release_s = min(_RELEASE_S, 0.3 * length_s[-1])
    effort -= RELEASE_DB * ease(1 - grid.left_s / release_s) * (note == len(length_s) - 1)
    return np.asarray(effort * takes.freedom[note])
