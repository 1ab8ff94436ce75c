"""Typing lyrics, flowing a verse over notes, and correcting how a word is sung."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

from PySide6.QtWidgets import QMenu

from singer_studio.errors import SingerStudioError
from singer_studio.lyrics import (
    Phonemes,
    Syllable,
    UserDictionary,
    flow,
    read_phonemes,
    with_note_phonemes,
    with_pronunciation,
)
from singer_studio.score import Note, Song, edits
from singer_studio.score.edits.words import HOLD, HOLDS
from singer_studio.score.note import DEFAULT_LYRIC
from singer_studio.ui import problems
from singer_studio.ui.plain_text import caption
from singer_studio.ui.roll.field import Entry, InlineField
from singer_studio.ui.roll.note_painting import caption_box, note_box
from singer_studio.ui.roll.scene import Scene

_TOKEN = re.compile(r"(?:\[[^\]]*\]|\S)+")
_LEFT_OVER = "left-over lyrics"

Rewrite = Callable[[Sequence[str], int, Phonemes], list[str]]


def notes_for_verse(scene: Scene) -> Sequence[Note]:
    """Like `notes_onward`. But drawing a melody leaves its last note selected, and then the words
    are meant for all the notes that have none yet."""
    notes, chosen = scene.document.track.notes, notes_onward(scene)
    if len(chosen) != 1:
        return chosen
    bare = takewhile(lambda note: note.lyric in (DEFAULT_LYRIC, HOLD), reversed(notes))
    return notes[-max(len(list(bare)), 1) :]


def notes_onward(scene: Scene) -> Sequence[Note]:
    """Several selected notes; or all from the one selected note on; or all."""
    notes, selected = scene.document.track.notes, scene.document.selected_notes
    if len(selected) == 1:
        return notes[edits.notes_between(notes, selected[0].start_tick, float("inf")).start :]
    return selected or notes


def share_out(text: str, notes: Sequence[Note]) -> tuple[dict[int, str], list[str]]:
    """The lyric of each note by id, and the lyrics for which no note is left.

    Notes that hold a vowel go on doing so, unless the verse says where its own holds are.
    """
    lyrics, words = flow(text), _TOKEN.findall(text)
    if HOLDS.isdisjoint(lyrics):
        notes = [note for at, note in enumerate(notes) if not at or note.lyric not in HOLDS]
    if len(words) == len(notes) < len(lyrics):
        lyrics = words
    return {note.id: lyric for note, lyric in zip(notes, lyrics, strict=False)}, lyrics[
        len(notes) :
    ]


def put_verse(scene: Scene, shared: tuple[dict[int, str], list[str]]) -> None:
    lyrics, left_over = shared
    track_id = scene.document.track_id
    scene.bulk.make(
        "Set lyrics", len(lyrics), lambda song: (edits.set_lyrics(song, track_id, lyrics), None)
    )
    problems.resolve(_LEFT_OVER)
    if left_over:
        words = " ".join(lyric for lyric in left_over[:60] if lyric != "+")
        count = f"{len(left_over)} syllable{'s' * (len(left_over) > 1)}"
        more = "…" * (len(left_over) > 60)
        problems.report(f"The notes ran out with {count} to go. {words}{more}", topic=_LEFT_OVER)


def flow_verse(scene: Scene, text: str, notes: Sequence[Note]) -> None:
    scene.rendition.jobs.start(lambda: share_out(text, notes), partial(put_verse, scene))


def type_lyric(scene: Scene, field: InlineField, note: Note) -> None:
    """Open the field on a note. Several words flow on over the notes after it."""
    document, last_id = scene.document, note.id

    def accept(text: str) -> None:
        nonlocal last_id
        if len(_TOKEN.findall(text)) > 1:
            shared = share_out(text, notes_onward(scene))
            last_id = next(reversed(shared[0]), note.id)
            put_verse(scene, shared)
        else:
            lyrics = {note.id: text or DEFAULT_LYRIC}
            document.edit("Set lyric", edits.set_lyrics(document.song, document.track_id, lyrics))

    def step(direction: int) -> None:
        notes = document.track.notes
        index = [each.id for each in notes].index(last_id if direction > 0 else note.id) + direction
        if 0 <= index < len(notes):
            type_lyric(scene, field, notes[index])

    document.select({note.id})
    scene.view.reveal(note.start_tick, note.end_tick, note.pitch_midi)
    hint = "Tab: next note · “+” takes the next syllable · “-” holds the vowel · read[r eh d]"
    field.open(Entry("Lyric", note.lyric, hint, lambda: note_box(scene.view, note), accept, step))


def respell(scene: Scene, rewrite: Rewrite, note_id: int, phonemes: str) -> bool:
    """Make a note, or its whole word, sing `phonemes`. False if they are not phonemes."""

    def edit(song: Song) -> Song:
        notes = song.track(scene.document.track_id).notes
        ids = [note.id for note in notes]
        if note_id not in ids:
            return song
        sounds = read_phonemes(phonemes) if phonemes else ()
        lyrics = rewrite([note.lyric for note in notes], ids.index(note_id), sounds)
        changed = {n.id: new for n, new in zip(notes, lyrics, strict=True) if new != n.lyric}
        return edits.set_lyrics(song, scene.document.track_id, changed)

    return scene.attempt("Change pronunciation", edit)


def respell_note(scene: Scene, note_id: int, phonemes: str) -> bool:
    return respell(scene, with_note_phonemes if phonemes else with_pronunciation, note_id, phonemes)


def type_phonemes(scene: Scene, field: InlineField, note: Note) -> None:
    syllable = scene.rendition.syllable(note)
    scene.view.reveal(note.start_tick, note.end_tick, note.pitch_midi)
    field.open(
        Entry(
            "Phonemes",
            " ".join(syllable.phonemes) if syllable else "",
            "Type the note's phonemes with spaces between, as in “r eh d” · nothing resets them",
            lambda: caption_box(scene.view, note).translated(-2, -4),
            partial(respell_note, scene, note.id),
        )
    )


def change_dictionary(scene: Scene, change: Callable[[UserDictionary], UserDictionary]) -> None:
    change(UserDictionary.load()).save()
    scene.rendition.renderer.refresh()
    scene.rendition.refresh()


def fill_pronunciations(menu: QMenu, scene: Scene, field: InlineField, note: Note) -> None:
    syllable = scene.rendition.syllable(note)
    if syllable and syllable.word:
        for phonemes in (syllable.pronunciation, *syllable.alternatives):
            spelt = " ".join(phonemes)
            guess = " (guessed)" * (syllable.guessed and phonemes == syllable.pronunciation)
            choice = menu.addAction(spelt + guess)
            choice.setCheckable(True)
            choice.setChecked(phonemes == syllable.pronunciation)
            choice.triggered.connect(
                lambda _=False, spelt=spelt: respell(scene, with_pronunciation, note.id, spelt)
            )
        menu.addSeparator()
    menu.addAction("Type phonemes…", lambda: type_phonemes(scene, field, note))
    if syllable and syllable.word:
        remember = caption(f"Always sing “{syllable.word[:30]}” this way")
        menu.addAction(remember, partial(_remember, scene, syllable))
        menu.addAction("Reset pronunciation", lambda: respell_note(scene, note.id, ""))


def _remember(scene: Scene, syllable: Syllable) -> None:
    try:
        change_dictionary(scene, lambda old: old.with_word(syllable.word, syllable.pronunciation))
    except SingerStudioError as error:
        problems.report(error)
