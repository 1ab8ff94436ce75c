"""Notes, their words, and the other tracks' ghosts.

A track has one note at a time, so however far the view is zoomed out, few are wide enough to
be painted one by one. The narrow ones go to Qt in a single batch.
"""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from singer_studio.lyrics import Syllable
from singer_studio.score import Note, Track
from singer_studio.ui import theme
from singer_studio.ui.roll.scene import Scene
from singer_studio.ui.roll.shapes import fill_boxes, small_font
from singer_studio.ui.roll.viewport import Array, Viewport

WIDE_PX = 18
LEGIBLE_ROW_PX = 11
CAPTION_PX = 14
_ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


def note_box(view: Viewport, note: Note) -> QRectF:
    """Where a note is painted, cut off a little outside the view."""
    left = max(int(view.x(note.start_tick) // 1) + 1, -8)
    right = min(int(view.x(note.end_tick) // 1), view.width_px + 8)
    top = int(view.y(note.pitch_midi + 0.5))
    return QRectF(left, top, max(right - left, 1), int(view.y(note.pitch_midi - 0.5)) - top)


def caption_box(view: Viewport, note: Note) -> QRectF:
    """Where a note's phonemes stand, just above it."""
    box = note_box(view, note)
    box.setLeft(max(box.left(), 0))
    return QRectF(box.left() + 2, box.top() - CAPTION_PX, box.width() - 2, CAPTION_PX)


def caption(syllable: Syllable) -> str:
    """The phonemes, with a mark on those that were guessed or can be chosen."""
    mark = " ?" if syllable.guessed else " ▾" if syllable.alternatives else ""
    return "! " * bool(syllable.problem) + " ".join(syllable.phonemes) + mark * (not syllable.holds)


def draw_ghosts(painter: QPainter, scene: Scene) -> None:
    for track in scene.document.song.tracks:
        if scene.shows_ghosts and track.id != scene.document.track_id:
            left, top, right, bottom = _edges(scene, track)
            colour = theme.faded(theme.colours().track(track.id), 0.12 if track.mute else 0.3)
            inset = scene.view.row_px / 4
            fill_boxes(painter, colour, left + 1, top + inset, right, bottom - inset)


def draw_notes(painter: QPainter, scene: Scene, *, faint: bool) -> list[Note]:
    """Paint the current track's notes, and return those that have room for words."""
    view, colours, document = scene.view, theme.colours(), scene.document
    track, shown = document.track, scene.visible_notes()
    if not shown:
        return []
    fill = theme.faded(colours.track(track.id), 0.3 if faint else 1.0)
    left, top, right, bottom = _edges(scene, track)
    in_view = (bottom > 0) & (top < view.height_px + CAPTION_PX)
    wide = (right - left >= WIDE_PX) & (view.row_px >= LEGIBLE_ROW_PX)
    selected = scene.columns(track).among(document.selection)[shown.start : shown.stop]
    for colour, chosen in ((fill, ~selected), (colours.selection, selected)):
        if (mask := chosen & in_view & ~wide).any():
            fill_boxes(painter, colour, left[mask] + 1, top[mask], right[mask], bottom[mask] - 1)

    notes = [track.notes[shown.start + index] for index in np.flatnonzero(wide & in_view).tolist()]
    outline = QPen(colours.selection, 1.0 if faint else 2.0)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(fill)
    for note in notes:
        box = note_box(view, note)
        if note.id in document.selection:
            painter.setPen(outline)
            inset = outline.widthF() / 2
            box.adjust(inset, inset, -inset, -inset)
        else:
            painter.setPen(Qt.PenStyle.NoPen)
        painter.drawRoundedRect(box, 3, 3)
    return notes


def draw_words(painter: QPainter, scene: Scene, notes: list[Note], *, faint: bool) -> None:
    view, colours = scene.view, theme.colours()
    font, small = painter.font(), small_font(painter.font())
    if view.row_px < painter.fontMetrics().height():
        painter.setFont(small)
    metrics = painter.fontMetrics()
    patch = theme.faded(colours.track(scene.document.track_id), 0.85)
    painter.setPen(colours.text_dim if faint else colours.note_text)
    for note in notes:
        box = note_box(view, note)
        box.setLeft(max(box.left(), 0) + (4 if box.width() > 30 else 2))
        text = note.lyric[:80]
        if not faint:
            # The pitch line runs through the middle of the note, and would strike the word out.
            width = min(metrics.horizontalAdvance(text) + 1, box.width() - 2)
            painter.fillRect(QRectF(box.left(), box.top() + 3, width, box.height() - 6), patch)
        painter.drawText(box.translated(0, -box.height() * faint), _ONE_LINE, text)
    painter.setFont(small)
    for note in notes:
        if not faint and (syllable := scene.rendition.syllable(note)):
            warn = colours.warning if syllable.guessed else colours.text_dim
            painter.setPen(colours.error if syllable.problem else warn)
            painter.drawText(caption_box(view, note), _ONE_LINE, caption(syllable))
        if note.voice is not None or note.frozen:
            _draw_badges(painter, note_box(view, note), note, colours.note_text)
    painter.setFont(font)


def _draw_badges(painter: QPainter, box: QRectF, note: Note, colour: QColor) -> None:
    """A bar under a note that has its own singer, and a snowflake on a frozen one."""
    if note.voice is not None:
        bar = QRectF(box.left() + 1, box.bottom() + 1, box.width() - 2, 2)
        painter.fillRect(bar, theme.colours().marker)
    if note.frozen:
        centre = QPointF(box.right() - 7, box.top() + 7)
        painter.setPen(colour)
        for arm in (QPointF(0, 4), QPointF(3.5, 2), QPointF(3.5, -2)):
            painter.drawLine(centre - arm, centre + arm)


def _edges(scene: Scene, track: Track) -> tuple[Array, Array, Array, Array]:
    """Left, top, right and bottom of each note in view."""
    view, columns, shown = scene.view, scene.columns(track), scene.visible_notes(track)
    part = slice(shown.start, shown.stop)
    top = view.y(columns.pitches_midi[part] + 0.5)
    left, right = view.x(columns.start_ticks[part]), view.x(columns.end_ticks[part])
    return left, top, right, top + view.row_px
