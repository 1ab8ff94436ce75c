"""A line of the script as notes to follow, with the count-in before them."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from singer_studio.score import TICKS_PER_BEAT
from singer_studio.ui import theme
from singer_studio.ui.newvoice.script import COUNT_IN_BEATS, Prompt

_MARGIN_PX = 16
_COUNT_SHARE = 0.2
_NOTE_PX = 26


class MelodyView(QWidget):
    def __init__(self) -> None:
        super().__init__(accessibleName="The melody to sing", minimumHeight=130)
        self._prompt: Prompt | None = None
        self._time_s: float | None = None

    def show_prompt(self, prompt: Prompt | None, time_s: float | None = None) -> None:
        """`time_s` counts from the start of the count-in, and is None at rest."""
        self._prompt, self._time_s = prompt, time_s
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colours.border)
            painter.setBrush(colours.row_black)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            if self._prompt:
                self._paint_line(painter, self._prompt)

    def _paint_line(self, painter: QPainter, prompt: Prompt) -> None:
        colours, notes, centred = theme.colours(), prompt.notes, Qt.AlignmentFlag.AlignCenter
        now = -1.0 if self._time_s is None else prompt.tempo_map.tick(self._time_s)
        left = _MARGIN_PX + _COUNT_SHARE * self.width()
        tick_px = (self.width() - _MARGIN_PX - left) / (notes[-1].end_tick - notes[0].start_tick)
        pitches = [note.pitch_midi for note in notes]
        step_px = min((self.height() - 2 * _MARGIN_PX - _NOTE_PX) / 7, 18)

        def y(pitch_midi: int) -> float:
            return self.height() / 2 + ((min(pitches) + max(pitches)) / 2 - pitch_midi) * step_px

        for beat in range(COUNT_IN_BEATS):
            reached = now >= beat * TICKS_PER_BEAT
            x = _MARGIN_PX + (left - _MARGIN_PX - 8) * (beat + 0.5) / COUNT_IN_BEATS
            centre = QPointF(x, y(pitches[0]))
            painter.setPen(colours.playhead if reached else colours.text_disabled)
            painter.setBrush(colours.playhead if reached else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(centre, 10, 10)
            painter.setPen(colours.field if reached else colours.text_dim)
            painter.drawText(QRectF(x - 10, centre.y() - 10, 20, 20), centred, str(beat + 1))
        for note in notes:
            x = left + (note.start_tick - notes[0].start_tick) * tick_px
            box = QRectF(x, y(note.pitch_midi) - _NOTE_PX / 2, note.length_tick * tick_px, _NOTE_PX)
            sounding = note.start_tick <= now < note.end_tick
            painter.setPen(colours.accent)
            painter.setBrush(colours.accent if sounding else colours.accent_soft)
            painter.drawRoundedRect(box.adjusted(1, 0, -1, 0), 5, 5)
            painter.setPen(colours.on_accent if sounding else colours.text)
            painter.drawText(box, centred | Qt.TextFlag.TextDontClip, note.lyric)
        if notes[0].start_tick <= now <= notes[-1].end_tick:
            x = left + (now - notes[0].start_tick) * tick_px
            painter.fillRect(QRectF(x - 1, 1, 2, self.height() - 2), colours.playhead)
