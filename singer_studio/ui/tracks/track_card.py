"""One track in the side panel: its name, singer and place in the mix."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QComboBox, QGridLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from singer_studio.score import Curve, Lane, Track, edits
from singer_studio.score.song import DEFAULT_EXPRESSIVENESS
from singer_studio.ui import theme
from singer_studio.ui.controls import Fader, IconButton, gain_fader, switch
from singer_studio.ui.document import Document
from singer_studio.ui.plain_text import label
from singer_studio.ui.tracks.library import Library


class TrackCard(QWidget):
    """The current track's card is outlined, and also shows its expressiveness and blend."""

    mix_previewed = Signal()
    menu_requested = Signal()
    singers_requested = Signal()
    blend_chosen = Signal()
    typing_finished = Signal()

    def __init__(self, document: Document, library: Library) -> None:
        super().__init__()
        self._document, self._library = document, library
        self.track = document.track
        self._current = False
        self._shown: object = None

        self.name = QLineEdit()
        self.name.setAccessibleName("Track name")
        self.name.setProperty("role", "name")
        self.name.editingFinished.connect(self._rename)
        self.name.returnPressed.connect(self.typing_finished)
        self.name.installEventFilter(self)
        self.mute = switch("M", "Mute", partial(self._change, "Mute track", "mute"))
        self.solo = switch("S", "Solo", partial(self._change, "Solo track", "solo"))
        self.singer = _VoiceBox("Singer", partial(self._change, "Change singer", "voice"))
        self.blend = _VoiceBox("Blend with", self._blend)
        self.blend.setStatusTip("A second singer. Draw its share in the Blend lane under the notes")
        self.gain = gain_fader()
        self.pan = Fader("Pan", (-1, 1), 0.02, _describe_pan)
        self.feel = Fader("Feel", (0, 1), 0.01, "{:.0%}".format, DEFAULT_EXPRESSIVENESS)
        self.feel.setAccessibleName("Expressiveness")
        self.feel.setStatusTip("Expressiveness: how freely the singer bends pitch and timing")
        for fader, field in ((self.gain, "gain_db"), (self.pan, "pan")):
            fader.moved.connect(partial(self._preview, field))
            fader.set.connect(
                partial(self._change, f"Change {fader.caption.text().lower()}", field)
            )
        self.feel.set.connect(partial(self._change, "Change expressiveness", "expressiveness"))
        blend_caption = label("Blend", "dim")
        self._details = (self.feel.caption, self.feel, self.feel.reading, blend_caption, self.blend)

        heading = QHBoxLayout()
        heading.setSpacing(3)
        for widget in (self.name, self.mute, self.solo):
            heading.addWidget(widget)
        heading.addWidget(IconButton("more", "Track menu", self._open_menu))
        singing = QHBoxLayout()
        singing.setSpacing(3)
        singing.addWidget(self.singer, 1)
        singing.addWidget(IconButton("singer", "Hear and compare singers", self._open_singers))
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setColumnMinimumWidth(0, blend_caption.sizeHint().width())
        for fader in (self.gain, self.pan, self.feel):
            fader.add_to(grid)
        grid.addWidget(blend_caption, row := grid.rowCount(), 0)
        grid.addWidget(self.blend, row, 1, 1, 2)
        column = QVBoxLayout(self)
        column.setContentsMargins(14, 6, 8, 8)
        column.setSpacing(4)
        for layout in (heading, singing, grid):
            column.addLayout(layout)

    def show_track(self, track: Track) -> None:
        self.track = track
        self._current = track.id == self._document.track_id
        shown = (replace(track, notes=(), curves=()), self._current, self._library.voices)
        if shown == self._shown:
            return
        self._shown = shown
        self.setAccessibleName(f"Track {track.name}")
        if not self.name.isModified() and self.name.text() != track.name:
            self.name.setText(track.name)
            self.name.setCursorPosition(0)
        self.mute.setChecked(track.mute)
        self.solo.setChecked(track.solo)
        self.gain.show_level(track.gain_db)
        self.pan.show_level(track.pan)
        self.feel.show_level(track.expressiveness)
        voices = {voice.id: voice.name for voice in self._library.voices}
        singer = self._library.find(track.voice)
        self.singer.offer({**voices}, singer.id if singer else track.voice, self._library)
        self.blend.offer({None: "No one", **voices}, track.blend_voice, self._library)
        for widget in self._details:
            widget.setVisible(self._current)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        colour = colours.track(self.track.id)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour if self._current else colours.border)
            painter.setBrush(theme.faded(colour, 0.08 if self._current else 0))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawRoundedRect(QRectF(5, 8, 3, self.height() - 16), 1.5, 1.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._make_current()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._open_menu()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click on another track's name goes to that track; a second click renames it."""
        if event.type() == QEvent.Type.MouseButtonPress and not self._current:
            self._make_current()
            return True
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self.name.setText(self.track.name)
            self.typing_finished.emit()
            event.accept()
            return True
        return False

    def _make_current(self) -> None:
        self._document.set_track(self.track.id)
        self.typing_finished.emit()

    def _open_menu(self) -> None:
        self._make_current()
        self.menu_requested.emit()

    def _open_singers(self) -> None:
        self._make_current()
        self.singers_requested.emit()

    def _rename(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            self._change("Rename track", "name", self.name.text().strip() or self.track.name)
            self.name.setText(self.track.name)

    def _blend(self, voice_id: str | None) -> None:
        """Until its share is drawn, the second singer takes half, so that the choice is heard."""
        curves = self.track.curves
        if voice_id and not self.track.curve(Lane.BLEND).points:
            others = (curve for curve in curves if curve.lane is not Lane.BLEND)
            curves = (*others, Curve(Lane.BLEND, ((0, 0.5),)))
        song = self._document.settled
        song = edits.change_track(song, self.track.id, blend_voice=voice_id, curves=curves)
        self._document.edit("Blend singers", song)
        if voice_id:
            self.blend_chosen.emit()

    def _preview(self, field: str, value: float) -> None:
        song = edits.change_track(self._document.settled, self.track.id, **{field: value})
        self._document.preview(song)
        self.mix_previewed.emit()

    def _change(self, step: str, field: str, value: object) -> None:
        song = edits.change_track(self._document.settled, self.track.id, **{field: value})
        self._document.edit(step, song)


class _VoiceBox(QComboBox):
    def __init__(self, name: str, choose: Callable[[Any], None]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(lambda index: choose(self.itemData(index)))
        self._names: dict[str | None, str] = {}

    def offer(self, names: dict[Any, str], chosen: str | None, library: Library) -> None:
        """A voice that is not installed stays in the list, so that the song keeps it."""
        names.setdefault(chosen, library.name(chosen))
        if names != self._names:
            self._names = names
            self.clear()
            for voice_id, name in names.items():
                self.addItem(name, voice_id)
        self.setCurrentIndex(list(names).index(chosen))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def _describe_pan(pan: float) -> str:
    return f"{'L' if pan < 0 else 'R'} {abs(pan) * 100:.0f}" if pan else "Centre"
