"""The Lyrics and Pitch menus: what the selected notes say, and how they are sung."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from singer_studio.score import Note, Song, Vibrato, edits
from singer_studio.score.edits.placing import chosen_notes, swap_notes
from singer_studio.ui.actions import Item
from singer_studio.ui.roll import lyric_editing
from singer_studio.ui.roll.commands.group import Group
from singer_studio.ui.roll.dictionary_form import DictionaryForm
from singer_studio.ui.roll.field import InlineField
from singer_studio.ui.roll.note_area import NoteArea
from singer_studio.ui.roll.note_form import NoteForm
from singer_studio.ui.roll.scene import Scene
from singer_studio.ui.roll.verse_form import VerseForm


class LyricCommands(Group):
    def __init__(self, editor: QWidget, area: NoteArea) -> None:
        super().__init__(editor, area)
        self.verse = self.command(
            "lyrics.verse",
            "Fill in a &verse…",
            lambda: VerseForm(editor, self.scene).open(),
            shortcut="Ctrl+L",
            icon="lyrics",
            tip="Type or paste words, and they flow over the notes by syllable",
        )
        on_note = partial(self.command, needs_notes=True, local=True)
        lyric = partial(self._type, lyric_editing.type_lyric)
        phonemes = partial(self._type, lyric_editing.type_phonemes)
        shift = partial(self.command, needs_notes=True)
        self.items: list[Item] = [
            on_note("lyrics.type", "&Type lyric", lyric, shortcut="Return; Enter"),
            on_note("lyrics.phonemes", "Type &phonemes", phonemes, shortcut="Shift+Return"),
            self.verse,
            None,
            shift("lyrics.left", "Shift lyrics &left", partial(self._shift, False), shortcut="["),
            shift("lyrics.right", "Shift lyrics &right", partial(self._shift, True), shortcut="]"),
            None,
            self.note_command(
                "lyrics.reset-phonemes",
                "Re&set phoneme timing and levels",
                partial(edits.change_notes, phoneme_edits=()),
            ),
            self.note_command(
                "lyrics.no-breath", "Remove &breaths", partial(edits.change_notes, breath=False)
            ),
            self.note_command(
                "lyrics.breath", "Rest&ore breaths", partial(edits.change_notes, breath=True)
            ),
            None,
            self.command(
                "lyrics.dictionary",
                "User &dictionary…",
                lambda: DictionaryForm(editor, self.scene).open(),
                tip="Your own pronunciations, which apply to every song",
            ),
        ]

    def _type(self, open_field: Callable[[Scene, InlineField, Note], None]) -> None:
        open_field(self.scene, self.area.field, self.document.selected_notes[0])

    def _shift(self, later: bool) -> None:
        ids = [note.id for note in lyric_editing.notes_onward(self.scene)]
        self.apply("Shift lyrics", partial(edits.shift_lyrics, later=later), ids)


class PitchCommands(Group):
    def __init__(self, editor: QWidget, area: NoteArea) -> None:
        super().__init__(editor, area)
        self.takes: list[Item] = [
            self.note_command(
                "pitch.new-take",
                "&New take",
                edits.new_take,
                shortcut="R",
                icon="take",
                tip="Sing the selected notes afresh, and leave the others as they are",
            ),
            self.command(
                "pitch.freeze",
                "&Freeze or unfreeze",
                self._freeze,
                needs_notes=True,
                shortcut="Shift+F",
                icon="freeze",
                tip="Keep the pitch and timing of the selected notes through new takes",
            ),
            self.command(
                "pitch.form",
                "Vibrato, portamento and de&tune…",
                lambda: NoteForm(editor, self.scene).open(),
                needs_notes=True,
                shortcut="P",
            ),
        ]
        reset = partial(
            edits.change_notes, drawn_pitch=(), vibrato=None, portamento_s=None, detune_cents=0.0
        )
        self.items: list[Item] = [
            *self.takes,
            self.note_command(
                "pitch.vibrato", "Switch &vibrato", self._vibrato, shortcut="V", icon="vibrato"
            ),
            None,
            self.note_command(
                "pitch.clear", "&Clear drawn pitch", partial(edits.change_notes, drawn_pitch=())
            ),
            self.note_command("pitch.reset", "Re&set all pitch edits", reset),
        ]

    def _freeze(self) -> None:
        frozen = not all(note.frozen for note in self.document.selected_notes)
        self.apply("Freeze" if frozen else "Unfreeze", partial(edits.freeze, frozen=frozen))

    def _vibrato(self, song: Song, track_id: int, note_ids: Collection[int]) -> Song:
        """Off if any of the notes has vibrato; otherwise on, early enough to be heard."""
        notes, seconds = chosen_notes(song, track_id, note_ids), song.tempo_map.seconds
        sung = [self.scene.rendition.manner(note)[0] for note in notes]
        depth_cents = 0.0 if any(v.depth_cents for v in sung) else Vibrato().depth_cents
        changed = []
        for note, vibrato in zip(notes, sung, strict=True):
            onset_s = min(vibrato.onset_s, (seconds(note.end_tick) - seconds(note.start_tick)) / 3)
            changed.append(replace(note, vibrato=Vibrato(onset_s, depth_cents, vibrato.rate_hz)))
        return swap_notes(song, track_id, changed)
