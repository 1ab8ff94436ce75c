"""The piano keys beside the notes."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter

from singer_studio.score.limits import MAX_PITCH_MIDI, MIN_PITCH_MIDI
from singer_studio.score.note import DEFAULT_LYRIC
from singer_studio.ui import theme
from singer_studio.ui.roll.backdrop import BLACK_KEYS
from singer_studio.ui.roll.gesture import Gesture, Hover, Pointer
from singer_studio.ui.roll.pane import Pane
from singer_studio.ui.roll.scene import Scene

GUTTER_PX = 64
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
PITCH_CLASSES = ("C", "C♯", "D", "E♭", "E", "F", "F♯", "G", "A♭", "A", "B♭", "B")


def pitch_name(pitch_midi: int) -> str:
    return f"{PITCH_CLASSES[pitch_midi % 12]}{pitch_midi // 12 - 1}"


def row_at(at: Pointer) -> int:
    return min(max(round(at.pitch), MIN_PITCH_MIDI), MAX_PITCH_MIDI)


class _PlayKeys(Gesture):
    scrolls = False

    def __init__(self, scene: Scene, start: Pointer) -> None:
        super().__init__(scene, start)
        self._pitch = -1
        self.drag(start)

    def drag(self, at: Pointer) -> None:
        if row_at(at) != self._pitch:
            self._pitch = row_at(at)
            self.scene.audition_requested.emit(self._pitch, DEFAULT_LYRIC)

    def paint(self, painter: QPainter) -> None:
        view = self.scene.view
        key = QRect(0, int(view.y(self._pitch + 0.5)), GUTTER_PX, round(view.row_px))
        painter.fillRect(key, theme.faded(theme.colours().accent, 0.6))


class Keyboard(Pane):
    """Click a key to hear it. The bar down its edge is the singer's comfortable range."""

    shows_playhead = False
    scrolls_pitch = True

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene, "Keyboard")
        self.setFixedWidth(GUTTER_PX)
        self._pointed = -1
        self.view.pitch_changed.connect(self.redraw)
        scene.row_pointed.connect(self._point)

    def content(self) -> object:
        return self.scene.rendition.voice_range, self.document.track_id

    def draw_over(self, painter: QPainter) -> None:
        """Name the row that the pointer is on."""
        if self._pointed in self.view.rows:
            colours, y = theme.colours(), int(self.view.y(self._pointed))
            height = max(round(self.view.row_px), 14)
            key = QRect(0, y - height // 2, self.width() - 4, height)
            painter.fillRect(key, colours.track(self.document.track_id))
            painter.setFont(self.scene.small_letters.font)
            painter.setPen(colours.note_text)
            painter.drawText(key.adjusted(0, 0, -3, 0), _RIGHT, pitch_name(self._pointed))

    def _point(self, pitch_midi: int) -> None:
        if pitch_midi != self._pointed:
            self._pointed = pitch_midi
            self.update()

    def begin(self, at: Pointer) -> Gesture | None:
        return None if at.right_button else _PlayKeys(self.scene, at)

    def hover(self, at: Pointer) -> Hover:
        span = self.scene.rendition.voice_range
        comfortable = f"{pitch_name(span[0])} to {pitch_name(span[-1])}"
        return Hover(hint=f"{pitch_name(row_at(at))} · the singer is at ease from {comfortable}")

    def draw(self, painter: QPainter) -> None:
        view, colours, width = self.view, theme.colours(), self.width()
        painter.fillRect(self.rect(), colours.key_white)
        painter.setFont(self.scene.small_letters.font)
        painter.setPen(colours.key_text)
        seam = theme.faded(colours.key_text, 0.35)
        for pitch in view.rows:
            top, bottom = int(view.y(pitch + 0.5)), int(view.y(pitch - 0.5))
            if pitch % 12 in BLACK_KEYS:
                painter.fillRect(0, (top + bottom) // 2, width, 1, seam)
                painter.fillRect(0, top, width * 9 // 16, bottom - top, colours.key_black)
            elif pitch % 12 in (0, 5):
                painter.fillRect(0, bottom - 1, width, 1, seam)
            if pitch % 12 == 0:
                box = QRect(0, min((top + bottom) // 2 - 8, bottom - 15), width - 7, 16)
                painter.drawText(box, _RIGHT, pitch_name(pitch))
        span = self.scene.rendition.voice_range
        top, bottom = int(view.y(span[-1] + 0.5)), int(view.y(span[0] - 0.5))
        painter.fillRect(width - 1, 0, 1, self.height(), colours.border)
        painter.fillRect(width - 4, top, 4, bottom - top, colours.track(self.document.track_id))
