"""The dialog that sets vibrato, portamento and detune in numbers, for one note or many."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from singer_studio.score import Note
from singer_studio.score.edits.placing import swap_notes
from singer_studio.ui.roll.form import Form, number_box
from singer_studio.ui.roll.scene import Scene
from singer_studio.ui.roll.tools import handles

_LATEST_ONSET_MS = 10_000.0


class NoteForm(Form):
    """It shows the first selected note. Only the fields that are changed go to the others."""

    def __init__(self, parent: QWidget, scene: Scene) -> None:
        self._scene = scene
        notes = scene.document.selected_notes
        vibrato, portamento_s = scene.rendition.manner(notes[0])
        longest_ms = handles.PORTAMENTO_S_BOUNDS[1] * 1000
        self.onset = number_box(vibrato.onset_s * 1000, (0, _LATEST_ONSET_MS), " ms")
        self.swing = number_box(vibrato.depth_cents, handles.DEPTH_CENTS_BOUNDS, " cents")
        self.rate = number_box(vibrato.rate_hz, handles.RATE_HZ_BOUNDS, " Hz", decimals=1)
        self.portamento = number_box(portamento_s * 1000, (0, longest_ms), " ms")
        self.detune = number_box(notes[0].detune_cents, handles.DETUNE_CENTS_BOUNDS, " cents")
        rows = {
            "Vibrato onset": self.onset,
            "Vibrato depth": self.swing,
            "Vibrato rate": self.rate,
            "Portamento": self.portamento,
            "Detune": self.detune,
        }
        title = "The selected note" if len(notes) == 1 else f"The {len(notes)} selected notes"
        super().__init__(parent, title, rows, self._set)
        self._opening = {box: box.value() for box in rows.values()}

    def _set(self) -> None:
        document = self._scene.document
        changed = map(self._changed, document.selected_notes)
        document.edit("Shape pitch", swap_notes(document.song, document.track_id, changed))

    def _changed(self, note: Note) -> Note:
        typed = {box: box.value() for box, old in self._opening.items() if box.value() != old}
        vibrato = self._scene.rendition.manner(note)[0]
        if typed.keys() & {self.onset, self.swing, self.rate}:
            vibrato = replace(
                vibrato,
                onset_s=typed[self.onset] / 1000 if self.onset in typed else vibrato.onset_s,
                depth_cents=typed.get(self.swing, vibrato.depth_cents),
                rate_hz=typed.get(self.rate, vibrato.rate_hz),
            )
            note = replace(note, vibrato=vibrato)
        if self.portamento in typed:
            note = replace(note, portamento_s=typed[self.portamento] / 1000)
        return replace(note, detune_cents=typed.get(self.detune, note.detune_cents))
