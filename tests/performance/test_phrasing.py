from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from singer_studio.lyrics import pronounce
from singer_studio.performance import perform, phrases
from singer_studio.score import Note, PhonemeEdit, Tempo, TempoMap, Track, Vibrato


def spaced(notes, ticks):
    return tuple(replace(n, start_tick=n.start_tick + i * ticks) for i, n in enumerate(notes))


def test_an_edit_changes_only_its_own_phrase(melody):
    notes = spaced(melody("one two three"), 960)
    before = phrases(Track(1, notes=notes), TempoMap())
    edited = (notes[0], replace(notes[1], pitch_midi=70), notes[2])
    after = phrases(Track(1, notes=edited), TempoMap())
    assert [a is b for a, b in zip(before, after, strict=True)] == [True, False, True]
    assert before[1] != after[1]


def test_a_later_tempo_change_leaves_a_phrase_equal(melody):
    track = Track(1, notes=tuple(melody("one two")))
    (before,) = phrases(track, TempoMap())
    (after,) = phrases(track, TempoMap((Tempo(0, 120), Tempo(9600, 60))))
    assert before == after
    assert perform(before) is perform(after)


@pytest.mark.parametrize(
    ("rest", "expected"), [(480, ["l ah", "ah", "ah v"]), (4800, ["l ah v", "ah", "ah"])]
)
def test_a_syllable_is_held_across_rests(melody, rest, expected):
    track = Track(1, notes=spaced(melody("love - -"), rest))
    sung = [perform(phrase).phonemes for phrase in phrases(track, TempoMap())]
    assert [" ".join(s.phoneme for s in phonemes) for phonemes in sung] == expected


TICKS = st.sampled_from([1, 2, 30, 120, 480, 1500])
POINTS = st.dictionaries(st.integers(-3000, 3000), st.floats(-200, 200), min_size=2, max_size=4)
NOTES = st.builds(
    Note,
    id=st.just(0),
    start_tick=st.just(0) | TICKS,
    length_tick=TICKS,
    pitch_midi=st.sampled_from([0, 60, 61, 127]),
    lyric=st.sampled_from(["strengths", "-", "+", "br", "ah", "hmm", "[t]", "っ", "flower", "be-"]),
    seed=st.integers(),
    portamento_s=st.none() | st.floats(0, 10),
    vibrato=st.none() | st.builds(Vibrato, st.floats(0, 9), st.floats(0, 600), st.floats(0, 20)),
    drawn_pitch=st.lists(POINTS.map(lambda p: tuple(sorted(p.items()))), max_size=2).map(tuple),
    phoneme_edits=st.lists(
        st.builds(PhonemeEdit, st.integers(0, 8), st.floats(-2, 2), st.floats(-24, 12)), max_size=2
    ).map(tuple),
)


@settings(max_examples=150)
@given(st.lists(NOTES, min_size=1, max_size=6), st.sampled_from([10, 120, 1000]), st.floats(0, 1))
def test_any_legal_track_is_performed_whole_and_in_order(drawn, bpm, expressiveness):
    notes, tick = [], 0
    for index, note in enumerate(drawn):
        notes.append(replace(note, id=index, start_tick=tick + note.start_tick))
        tick = notes[-1].end_tick
    track = Track(1, notes=tuple(notes), expressiveness=expressiveness)
    phonemes = []
    for phrase in phrases(track, TempoMap((Tempo(0, bpm),))):
        performance = perform(phrase)
        line = performance.line
        assert np.isfinite([line.pitch_midi, line.effort_db, performance.gain_db]).all()
        assert (line.segments[0].start_s, line.segments[0].phoneme) == (0, "sil")
        assert line.segments[-1].end_s == pytest.approx(len(line.pitch_midi) / 100)
        assert all(a.start_s < a.end_s == b.start_s for a, b in pairwise(line.segments))
        assert all(s.end_s - s.start_s >= 0.1 for s in (line.segments[0], line.segments[-1]))
        for sung in performance.phonemes:
            assert 0 <= phrase.start_s <= sung.start_s < sung.end_s <= phrase.end_s
        phonemes += performance.phonemes
    assert all(a.end_s <= b.start_s + 1e-5 for a, b in pairwise(phonemes))
    written = [p for syllable in pronounce([n.lyric for n in notes]) for p in syllable.phonemes]
    assert [sung.phoneme for sung in phonemes if sung.index >= 0] == written
