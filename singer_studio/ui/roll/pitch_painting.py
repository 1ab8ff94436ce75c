"""The sung pitch over the notes: the singer's own line, and what the user drew."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from PySide6.QtGui import QPainter

from singer_studio.score import Note
from singer_studio.ui import theme
from singer_studio.ui.roll.rendition import MAX_DETAILED_NOTES
from singer_studio.ui.roll.scene import Scene
from singer_studio.ui.roll.shapes import draw_line, thinned
from singer_studio.ui.roll.viewport import Array


def detailed_notes(scene: Scene) -> Sequence[Note]:
    """The notes whose pitch may show: none, once the view is too wide to make it out."""
    shown = scene.visible_notes(margin=1)
    notes = scene.document.track.notes
    return notes[shown.start : shown.stop] if len(shown) <= MAX_DETAILED_NOTES else ()


def drawn_line(notes: Sequence[Note]) -> tuple[Array, Array]:
    """The ticks and pitches of all their strokes, with a NaN pitch after each."""
    parts = [np.empty((0, 2))]
    for note in notes:
        for stroke in note.drawn_pitch:
            values = chain(chain.from_iterable(stroke), (stroke[-1][0], np.nan))
            points = np.fromiter(values, np.float64).reshape(-1, 2)
            parts.append(np.add(points, (note.start_tick, note.pitch_midi)))
    ticks, pitches = np.concatenate(parts).T
    return ticks, pitches


def sung_pitch(scene: Scene, ticks: Array) -> Array:
    """The line as it is painted, at rising ticks in view. NaN where nothing is sung."""
    own = _sampled(*scene.rendition.contour, ticks)
    drawn = _sampled(*drawn_line(detailed_notes(scene)), ticks)
    return np.where(np.isnan(drawn), own, drawn)


def draw_pitch(painter: QPainter, scene: Scene, *, bold: bool) -> None:
    view, colours = scene.view, theme.colours()
    notes = detailed_notes(scene)
    if not notes:
        return
    drawn_ticks, drawn = drawn_line(notes)
    ticks, pitches = _in_view(scene, *scene.rendition.contour)
    pitches = np.where(np.isnan(_sampled(drawn_ticks, drawn, ticks)), pitches, np.nan)
    colour = theme.faded(colours.pitch, 1.0 if bold else 0.7)
    draw_line(painter, colour, *thinned(view.x(ticks), view.y(pitches), view.width_px))
    ticks, pitches = _in_view(scene, drawn_ticks, drawn)
    x, y = thinned(view.x(ticks), view.y(pitches), view.width_px)
    draw_line(painter, colours.pitch_drawn, x, y, bold=True)


def _in_view(scene: Scene, ticks: Array, values: Array) -> tuple[Array, Array]:
    first, last = np.searchsorted(ticks, scene.view.span_ticks)
    part = slice(max(first - 1, 0), last + 1)
    return ticks[part], values[part]


def _sampled(ticks: Array, values: Array, at_ticks: Array) -> Array:
    if not len(ticks):
        return np.full(len(at_ticks), np.nan)
    return np.interp(at_ticks, ticks, values, left=np.nan, right=np.nan)
