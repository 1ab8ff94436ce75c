"""The installed voices, as the panels show them."""

from PySide6.QtCore import QObject, Signal

from singer_studio.errors import SingerStudioError
from singer_studio.ui import problems
from singer_studio.voices import Voice, list_voices


class Library(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.voices: list[Voice] = []
        self.refresh()

    def refresh(self) -> None:
        try:
            self.voices = list_voices()
        except SingerStudioError as error:
            problems.report(error)
        self.changed.emit()

    def find(self, voice_id: str | None) -> Voice | None:
        """The default voice for None, and None for a voice that is not installed."""
        return next((voice for voice in self.voices if voice_id in (None, voice.id)), None)

    def name(self, voice_id: str | None) -> str:
        voice = self.find(voice_id)
        return voice.name if voice else f"{voice_id or 'Default'} (missing)"
