from dataclasses import replace

import pytest

from singer_studio.score import FrozenTake, Note, PhonemeEdit, edits
from tests.score.songs import melody, song_of, spans


def notes(song):
    return song.tracks[0].notes


def lyrics(song):
    return [note.lyric for note in notes(song)]


def to_sixteenths(tick):
    return round(tick / 120) * 120


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        (720, 1200, [(480, 720), (720, 1200), (1200, 1440)]),
        (480, 960, [(480, 960), (960, 1440)]),
        (600, 720, [(480, 600), (600, 720), (960, 1440)]),
        (0, 2000, [(0, 2000)]),
    ],
)
def test_a_new_note_cuts_or_replaces_those_in_its_way(start, end, expected):
    song = edits.add_notes(melody("a", "b"), 1, [Note(0, start, end - start, 70)])
    assert spans(song) == expected


def test_an_edit_keeps_the_very_same_objects_for_other_notes():
    song = melody("a", "b", "c")
    moved = edits.move_notes(song, 1, {3}, ticks=480, semitones=1)
    assert all(old is new for old, new in zip(notes(song)[:2], notes(moved), strict=False))


def test_a_group_stops_as_one_at_the_start_and_at_the_top_of_the_keyboard():
    song = edits.move_notes(melody("a", "b"), 1, {1, 2}, ticks=-9999, semitones=200)
    assert [(n.start_tick, n.pitch_midi) for n in notes(song)] == [(0, 125), (480, 127)]


def test_resizing_a_group_loses_none_of_it():
    song = melody("a", "b", "c")
    longer = edits.resize_notes(song, 1, {1, 2, 3}, end_ticks=900)
    assert spans(longer) == [(480, 960), (960, 1440), (1440, 2820)]
    earlier = edits.resize_notes(song, 1, {1, 2, 3}, start_ticks=-900)
    assert spans(earlier) == [(0, 960), (960, 1440), (1440, 1920)]


def test_the_second_half_of_a_split_holds_the_vowel():
    song = edits.split_notes(melody("sing", "on"), 1, [600, 960])
    assert spans(song) == [(480, 600), (600, 960), (960, 1440)]
    assert lyrics(song) == ["sing", "-", "on"]


@pytest.mark.parametrize(
    ("parts", "whole"),
    [
        (("sing", "-"), "sing"),
        (("beau-", "ti-", "ful"), "beautiful"),
        (("beautiful", "+", "+"), "beautiful"),
        (("go", "on"), "go on"),
        (("la", "la"), "la"),
    ],
)
def test_merging_drops_no_word(parts, whole):
    song = edits.merge_notes(melody(*parts), 1, {1, 2, 3})
    assert lyrics(song) == [whole]
    assert spans(song) == [(480, 480 + 480 * len(parts))]


def test_merging_leaves_an_unselected_note_between_alone():
    song = melody("a", "b", "c")
    assert edits.merge_notes(song, 1, {1, 3}) == song


def test_quantising_puts_edges_on_the_grid_and_keeps_tiny_notes():
    song = song_of(Note(1, 10, 220, 60), Note(2, 232, 5, 60), Note(3, 238, 250, 60))
    assert spans(edits.quantise(song, 1, {1}, to_sixteenths))[0] == (0, 232)
    assert len(notes(edits.quantise(song, 1, {1, 2, 3}, to_sixteenths))) == 3
    loose = song_of(Note(1, 10, 220, 60), Note(2, 250, 220, 60))
    assert spans(edits.quantise(loose, 1, {1, 2}, to_sixteenths)) == [(0, 240), (240, 480)]


def test_legato_closes_the_gaps_inside_the_selection():
    song = song_of(*(Note(n, n * 480, 100, 60) for n in (1, 2, 3)))
    assert spans(edits.legato(song, 1, {1, 2})) == [(480, 960), (960, 1060), (1440, 1540)]
    assert spans(edits.legato(song, 1, {2}))[1] == (960, 1440)


def test_shifting_lyrics_right_drops_no_word():
    song = melody("one", "two", "three")
    assert lyrics(edits.shift_lyrics(song, 1, [1, 2, 3], later=True)) == ["-", "one", "two three"]
    assert lyrics(edits.shift_lyrics(song, 1, [1, 2, 3], later=False)) == ["two", "three", "la"]


def test_phoneme_edits_add_up_and_go_with_their_word():
    song = edits.edit_phoneme(melody("so"), 1, 1, 0, shift_s=-0.02)
    song = edits.edit_phoneme(song, 1, 1, 0, gain_db=-6)
    assert notes(song)[0].phoneme_edits == (PhonemeEdit(0, -0.02, -6),)
    assert edits.edit_phoneme(song, 1, 1, 0, shift_s=0, gain_db=0) == melody("so")
    assert edits.set_lyrics(song, 1, {1: "no"}) == melody("no")


def test_a_new_take_skips_frozen_and_unselected_notes():
    song = edits.freeze(melody("a", "b", "c"), 1, {2})
    assert notes(song)[1].frozen == FrozenTake(0, 0.5)
    assert [note.seed for note in notes(edits.new_take(song, 1, {1, 2}))] == [1, 0, 0]
    refrozen = edits.freeze(edits.change_track(song, 1, seed=9), 1, {1, 2})
    assert [note.frozen.track_seed for note in notes(refrozen)[:2]] == [9, 0]


def test_a_duplicate_track_has_its_own_ids_seed_and_name():
    first, second = edits.duplicate_track(melody("a", "b"), 1).tracks
    assert (second.id, second.name) == (2, "Voice 2")
    assert second.seed != first.seed
    assert second.notes == tuple(replace(note, id=note.id + 2) for note in first.notes)


def test_removing_the_last_track_leaves_an_empty_one():
    (track,) = edits.remove_track(melody("a"), 1).tracks
    assert not track.notes
