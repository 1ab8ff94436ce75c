"""The words of one take, stored as they are typed."""

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QFocusEvent, QHideEvent
from PySide6.QtWidgets import QPlainTextEdit

from singer_studio.training.records import Take
from singer_studio.ui.newvoice.voice_takes import VoiceTakes

_PAUSE_MS = 900
_EMPTY = "Paste or type what is sung or spoken in this take, with every repeat written out."
_LABELLED = "This take came with labels, so it needs no words. Words typed here are used instead."


class WordsField(QPlainTextEdit):
    def __init__(self, takes: VoiceTakes) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName("Words")
        self._takes = takes
        self._take_id: str | None = None
        self._typing = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._typing.timeout.connect(self._store)
        self.textChanged.connect(self._typing.start)

    def show_take(self, take: Take | None) -> None:
        take_id = take.id if take else None
        if take_id != self._take_id:
            self.finish()
        elif self._typing.isActive():
            return
        self._take_id = take_id
        self.setEnabled(take is not None)
        self.setPlaceholderText(_LABELLED if take and take.labels else _EMPTY if take else "")
        if (text := take.text if take else "") != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)

    def finish(self) -> None:
        if self._typing.isActive():
            self._typing.stop()
            self._store()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.finish()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.finish()

    def _store(self) -> None:
        take, text = self._takes.find(self._take_id), self.toPlainText()
        if take and text != take.text:
            self._takes.edit(lambda folder: folder.set_words(take.id, text))
