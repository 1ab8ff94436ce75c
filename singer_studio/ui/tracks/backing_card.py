"""The backing track in the side panel."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QSizePolicy, QVBoxLayout

from singer_studio.score import Backing, edits
from singer_studio.score.limits import MAX_SONG_S
from singer_studio.ui.controls import IconButton, NumberField, gain_fader, switch
from singer_studio.ui.document import Document
from singer_studio.ui.plain_text import label, tooltip


class BackingCard(QFrame):
    mix_previewed = Signal()
    menu_requested = Signal()
    typing_finished = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.setProperty("role", "card")
        self.setAccessibleName("Backing track")
        self.name = label("", "heading")
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.mute = switch(
            "M", "Mute the backing", lambda on: self._change("Mute backing", mute=on)
        )
        self.gain = gain_fader()
        self.gain.setAccessibleName("Backing gain")
        self.gain.moved.connect(self._preview)
        self.gain.set.connect(lambda db: self._change("Change backing gain", gain_db=db))
        self.offset = NumberField("Backing offset", (-MAX_SONG_S, MAX_SONG_S), 3, " s")
        self.offset.setSingleStep(0.01)
        self.offset.setStatusTip("When the backing starts. You can also drag its waveform")
        self.offset.valueChanged.connect(lambda s: self._change("Move backing", offset_s=s))
        self.offset.entered.connect(self.typing_finished)

        heading = QHBoxLayout()
        heading.setSpacing(3)
        heading.addWidget(self.name, 1)
        heading.addWidget(self.mute)
        heading.addWidget(IconButton("more", "Backing track menu", self.menu_requested.emit))
        grid = QGridLayout()
        self.gain.add_to(grid)
        grid.addWidget(label("Start", "dim"), row := grid.rowCount(), 0)
        grid.addWidget(self.offset, row, 1, 1, 2)
        column = QVBoxLayout(self)
        column.setContentsMargins(13, 6, 7, 8)
        column.setSpacing(4)
        column.addLayout(heading)
        column.addLayout(grid)

    def show_backing(self, backing: Backing | None) -> None:
        self.setVisible(backing is not None)
        if backing:
            self.name.setText(backing.path.name)
            self.name.setToolTip(tooltip(str(backing.path)))
            self.mute.setChecked(backing.mute)
            self.gain.show_level(backing.gain_db)
            with QSignalBlocker(self.offset):
                self.offset.setValue(backing.offset_s)

    def _preview(self, gain_db: float) -> None:
        self._document.preview(edits.change_backing(self._document.settled, gain_db=gain_db))
        self.mix_previewed.emit()

    def _change(self, step: str, **fields: object) -> None:
        self._document.edit(step, edits.change_backing(self._document.settled, **fields))
