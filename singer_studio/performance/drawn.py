"""Drawn pitch, which is sung exactly."""

import numpy as np

from singer_studio.features.frames import FRAME_S
from singer_studio.performance.grid import Grid, ease
from singer_studio.performance.phrase import Phrase
from singer_studio.performance.takes import Doubles

_JOIN_FRAMES = 3
_JOIN = ease(np.arange(1, _JOIN_FRAMES + 1) / (_JOIN_FRAMES + 1))


def draw_over(contour: Doubles, phrase: Phrase, grid: Grid) -> None:
    """Write the notes' strokes into `contour`, which is eased towards their ends."""
    notes = phrase.notes
    drawn = [index for index, note in enumerate(notes) if note.drawn_pitch]
    if not drawn:
        return
    ticks, seconds = np.array(phrase.clock).T.copy()
    frame_ticks = np.interp(grid.time_s, seconds, ticks)
    exact = []
    for index in drawn:
        note = notes[index]
        # A stroke may reach into a rest, but never over another note.
        earliest_s = phrase.spans_s[index - 1][1] if index else -np.inf
        latest_s = phrase.spans_s[index + 1][0] if index + 1 < len(notes) else np.inf
        for stroke in filter(None, note.drawn_pitch):
            points = np.array(stroke, np.float64).T + np.array(
                [[note.start_tick], [note.pitch_midi]]
            )
            start_s, end_s = np.interp(points[0, [0, -1]], ticks, seconds)
            span_s = max(start_s - FRAME_S / 2, earliest_s), min(end_s + FRAME_S / 2, latest_s)
            first, end = np.searchsorted(grid.time_s, span_s)
            if first < end:
                exact.append((first, end, np.interp(frame_ticks[first:end], *points)))
    sung = contour.copy()
    for first, end, pitch in exact:
        before, after = contour[max(first - _JOIN_FRAMES, 0) : first], contour[end:][:_JOIN_FRAMES]
        before += (pitch[0] - sung[first]) * _JOIN[_JOIN_FRAMES - len(before) :]
        after += (pitch[-1] - sung[end - 1]) * _JOIN[::-1][: len(after)]
    for first, end, pitch in exact:
        contour[first:end] = pitch
