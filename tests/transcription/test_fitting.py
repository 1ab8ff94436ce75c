import re
from dataclasses import replace

import numpy as np
import pytest

from singer_studio.errors import InputError
from singer_studio.score import PhonemeEdit, Song, TempoMap, Track
from singer_studio.score.polyline import value_at
from singer_studio.transcription import fit_take
from tests.recordings import LINES, first_line, record, song_of, sung_phonemes, verse

BENDS = [0.0, 0.4, -0.4, 0.0, 0.3, 0.0, -0.3, 0.0]


def bent_take(song):
    [track] = song.tracks
    notes = (replace(n, detune_cents=100 * b) for n, b in zip(track.notes, BENDS, strict=True))
    return record(Song((replace(track, notes=tuple(notes), expressiveness=0.0),))).samples


def bends(notes):
    return [value_at(note.drawn_pitch[0], 0.4 * note.length_tick) for note in notes]


@pytest.mark.parametrize(
    ("line", "beat_ticks", "transpose"),
    [
        (LINES[0], 480, 0),
        (LINES[0], 640, -3),
        (LINES[0], 380, 2),
        (re.sub(r"[a-z]+-?", "la", LINES[0]), 540, 0),
    ],
    ids=["as written", "slower and lower", "faster and higher", "on la"],
)
def test_the_takes_pitch_lands_on_the_right_notes(line, beat_ticks, transpose):
    notes = first_line().notes
    fitted = fit_take(bent_take(song_of([line], beat_ticks, transpose)), notes, TempoMap())
    assert bends(fitted) == pytest.approx(BENDS, abs=0.15)
    assert tuple(replace(n, drawn_pitch=(), phoneme_edits=()) for n in fitted) == notes


def test_a_take_an_octave_away_is_brought_to_the_notes():
    notes = song_of(LINES[:1], transpose=12).tracks[0].notes
    fitted = fit_take(bent_take(first_line().song), notes, TempoMap())
    assert bends(fitted) == pytest.approx(BENDS, abs=0.15)


def test_a_syllable_sung_late_stays_late():
    notes = list(first_line().notes)
    notes[1] = replace(notes[1], length_tick=600)
    notes[2] = replace(notes[2], start_tick=notes[2].start_tick + 120, length_tick=360)
    late = record(Song((Track(1, notes=tuple(notes)),)))
    fitted = fit_take(late.samples, first_line().notes, TempoMap())
    found_s = np.array([p.start_s for p in sung_phonemes(Song((Track(1, notes=fitted),)))])
    errors_s = np.abs(found_s - [p.start_s for p in sung_phonemes(late.song)])
    assert errors_s[6] < 0.04  # the vowel of "boats"
    assert np.mean(errors_s < 0.05) >= 0.85


def test_notes_that_the_take_does_not_sing_are_left_alone():
    notes = tuple(replace(n, phoneme_edits=(PhonemeEdit(0, gain_db=-3),)) for n in verse().notes)
    fitted = fit_take(record(song_of(LINES[1:2])).samples, notes, TempoMap())
    assert fitted[:8] == notes[:8] and fitted[15:] == notes[15:]
    assert all(note.drawn_pitch and note.phoneme_edits[0].gain_db == -3 for note in fitted[8:15])


def test_a_take_may_sing_more_than_the_chosen_notes():
    fitted = fit_take(verse().samples, verse().notes[8:15], TempoMap())
    assert bends(fitted) == pytest.approx([0] * 7, abs=0.4)
    assert all(abs(edit.shift_s) < 0.1 for note in fitted for edit in note.phoneme_edits)


def test_nothing_is_fitted_without_notes_or_without_singing():
    with pytest.raises(InputError, match="no sung notes"):
        fit_take(first_line().samples, (), TempoMap())
    hiss = np.random.default_rng(0).normal(0, 0.1, 44_100).astype("f4")
    with pytest.raises(InputError, match="does not sound like"):
        fit_take(hiss, first_line().notes, TempoMap())
