from dataclasses import replace

import numpy as np
import pytest

from singer_studio.performance import perform, phrases
from singer_studio.score import FrozenTake, Tempo, TempoMap, Track, Vibrato


def pitch(performance, start_s, end_s):
    inside = (performance.time_s >= start_s - 1e-6) & (performance.time_s < end_s - 1e-6)
    return performance.line.pitch_midi[inside].astype(float)


@pytest.mark.parametrize("length", [240, 480, 960, 1920])
def test_notes_are_alive_and_in_tune(melody, sing, length):
    notes = melody(["la"] * 100, pitches=(57, 69, 62, 64, 64), length=length)
    performance, errors = sing(notes), []
    for note in notes:
        start_s, length_s = note.start_tick / 960, length / 960
        middle = pitch(performance, start_s + 0.3 * length_s, start_s + 0.7 * length_s)
        assert np.ptp(middle) > 0
        errors.append(100 * abs(np.median(middle) - note.pitch_midi))
    assert np.median(errors) < 6
    assert np.percentile(errors, 95) < 20


def test_exact_singing_is_level_and_free_singing_moves_most(melody, sing):
    notes = melody("la la", length=1920)
    spreads = [pitch(sing(notes, expressiveness=e), 1.2, 2.7).std() for e in (0, 0.5, 1)]
    assert spreads[0] == 0
    assert 0.05 < spreads[1] < spreads[2]


def test_a_ten_second_note_stays_alive_and_steady(melody, sing):
    performance = sing(melody("ah", length=9600))
    seconds = pitch(performance, 2, 11).reshape(9, 100)
    assert np.abs(seconds.mean(axis=1) - 60).max() < 0.1
    assert seconds.std(axis=1).min() > 0.08
    assert 0.5 < np.ptp(performance.line.effort_db) < 4


def test_vibrato_and_detune_are_sung_as_set(melody, sing):
    (note,) = melody("ah", length=4800)
    set_note = replace(note, vibrato=Vibrato(1.0, 80, 6.0), detune_cents=-30)
    performance = sing([set_note], expressiveness=0)
    assert pitch(performance, 1, 2) == pytest.approx(59.7, abs=1e-4)
    spectrum = np.abs(np.fft.rfft(pitch(performance, 3, 5) - 59.7)) / 100
    assert (spectrum.argmax() / 2, spectrum.max()) == pytest.approx((6.0, 0.8), abs=0.01)


@pytest.mark.parametrize("portamento_s", [0.0, 0.1, 0.4])
def test_portamento_takes_the_time_it_is_given(melody, sing, portamento_s):
    first, second = melody("ah -", length=960)
    performance = sing([first, replace(second, portamento_s=portamento_s)], expressiveness=0)
    contour = performance.line.pitch_midi
    assert np.sum((contour > 60) & (contour < 64)) / 100 == pytest.approx(portamento_s, abs=0.015)


def test_drawn_pitch_is_sung_exactly_across_a_tempo_change(melody):
    (note,) = melody("ah", length=1920)
    stroke = ((200, -1.0), (1000, 3.0), (1800, 0.5))
    drawn = replace(note, drawn_pitch=(stroke,), vibrato=Vibrato(0, 100, 6), detune_cents=40)
    tempo_map = TempoMap((Tempo(0, 120), Tempo(1500, 70)))
    performance = perform(*phrases(Track(1, notes=(drawn,)), tempo_map))
    ticks = np.array([tempo_map.tick(time_s) - 960 for time_s in performance.time_s])
    under = (ticks >= 200) & (ticks <= 1800)
    expected = 60 + np.interp(ticks[under], *np.array(stroke).T)
    assert performance.line.pitch_midi[under] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("change", "margin_s"),
    [
        ({"seed": 5}, 0),
        ({"lyric": "strengths"}, 0),
        ({"vibrato": Vibrato(0, 90, 7)}, 0),
        ({"drawn_pitch": (((0, 2.0), (960, -2.0)),)}, 0.04),
        ({"pitch_midi": 72}, 0.3),
    ],
)
def test_an_edit_leaves_the_pitch_of_other_notes_alone(melody, sing, change, margin_s):
    notes = melody("la la la la la", length=960)
    before = sing(notes)
    notes[2] = replace(notes[2], **change)
    after = sing(notes)
    for span_s in ((1, 3 - margin_s), (4 + margin_s, 6)):
        assert pitch(after, *span_s) == pytest.approx(pitch(before, *span_s), abs=1e-4)
    assert "lyric" in change or np.abs(pitch(after, 3, 4) - pitch(before, 3, 4)).max() > 0.05


def test_a_seed_gives_another_take_except_of_frozen_notes(melody, sing):
    notes = melody("sing this song", length=960)
    first = sing(notes, seed=1)
    assert np.abs(pitch(first, 1, 4) - pitch(sing(notes, seed=2), 1, 4)).max() > 0.1
    frozen = [replace(note, frozen=FrozenTake(1, 0.5)) for note in notes]
    kept = sing(frozen, seed=2, expressiveness=1)
    assert kept.phonemes == first.phonemes
    assert (kept.line.pitch_midi == first.line.pitch_midi).all()
