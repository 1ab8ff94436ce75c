"""The installed voices, as the panels show them."""

from collections import Counter

from PySide6.QtCore import QObject, Signal

from singer_studio.errors import SingerStudioError
from singer_studio.score import Track
from singer_studio.ui import problems
from singer_studio.voices import Voice, list_voices

# How far outside a range a note may lie on average before another singer is better.
_BEARABLE_SEMITONES = 0.5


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

    def suited_to(self, track: Track) -> Voice | None:
        """The first voice that nearly fits the track, or else the one that strains least."""
        counts = Counter(note.pitch_midi for note in track.notes)

        def strain(voice: Voice) -> float:
            outside = sum(max(voice.low - p, p - voice.high, 0) * n for p, n in counts.items())
            return max(outside, _BEARABLE_SEMITONES * len(track.notes))

        return min(self.voices, key=strain, default=None)

    def name(self, voice_id: str | None) -> str:
        voice = self.find(voice_id)
        return voice.name if voice else f"{voice_id or 'Default'} (missing)"
