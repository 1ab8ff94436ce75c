from dataclasses import replace

import pytest

from singer_studio.features.phonemes import CONSONANTS, VOWELS
from singer_studio.score import PhonemeEdit


def names(performance):
    return " ".join(sung.phoneme for sung in performance.phonemes)


def test_vowels_start_on_the_beat_after_a_breath_and_their_consonants(melody, sing):
    performance = sing(melody("street lights glow"))
    assert names(performance) == "br s t r iy t l ay t s g l ow"
    vowels = [sung.start_s for sung in performance.phonemes if sung.phoneme in VOWELS]
    assert vowels == pytest.approx([1.0, 1.5, 2.0])


def test_a_held_vowel_is_one_segment_and_closes_on_its_last_note(melody, sing):
    *_, vowel, coda = sing(melody("love - -")).phonemes
    assert (vowel.phoneme, vowel.start_s, coda.phoneme) == ("ah", 1.0, "v")
    assert coda.start_s > 2.3
    assert (coda.note_id, coda.index) == (1, 2)


def test_a_first_note_with_no_room_takes_its_consonants_from_itself(melody, sing):
    performance = sing(melody("strong wind", start=0))
    assert names(performance).startswith("s t r ao")
    assert performance.phonemes[0].start_s == 0
    assert 0.1 < performance.phonemes[3].start_s <= 0.2


def test_sixteenths_at_160_keep_every_consonant(melody, sing):
    performance = sing(melody("pick the best time to stop and think", length=120), bpm=160)
    assert names(performance).endswith(
        "p ih k dh ah b eh s t t ay m t uw s t aa p ae n d th ih ng k"
    )
    assert min(sung.end_s - sung.start_s for sung in performance.phonemes) >= 0.02


def test_consonants_are_longer_in_a_slow_song(melody, sing):
    def total_s(bpm):
        phonemes = sing(melody("so many seas"), bpm=bpm).phonemes
        return sum(s.end_s - s.start_s for s in phonemes if s.phoneme in CONSONANTS)

    assert total_s(60) > 1.2 * total_s(180)


def test_a_hum_fills_its_note(melody, sing):
    hum = sing(melody("hmm -")).phonemes[-1]
    assert (hum.phoneme, hum.start_s, hum.end_s) == ("m", 1.0, 2.0)


def test_a_tiny_gap_is_sung_through_and_a_short_rest_is_silent(melody, sing):
    def silences(length):
        first, second = melody("ah oh")
        line = sing([replace(first, length_tick=length, breath=False), second]).line
        return sum(segment.phoneme == "sil" for segment in line.segments[1:-1])

    assert (silences(470), silences(360)) == (0, 1)


def test_a_breath_can_be_removed_or_written(melody, sing):
    first, *others = melody("la br la")
    assert names(sing([replace(first, breath=False), *others])) == "l aa br l aa"


def test_a_dragged_boundary_moves_alone_and_a_level_covers_its_phoneme(melody, sing):
    first, second = melody("I see")
    before = sing([first, second])
    edit = PhonemeEdit(0, shift_s=-0.05, gain_db=-6)
    after = sing([first, replace(second, phoneme_edits=(edit,))])
    shifts = [b.start_s - a.start_s for a, b in zip(before.phonemes, after.phonemes, strict=True)]
    assert shifts == pytest.approx([0, 0, -0.05, 0])
    hiss = after.phonemes[2]
    inside = (after.time_s >= hiss.start_s) & (after.time_s < hiss.end_s)
    assert (after.gain_db == -6 * inside).all()


def test_a_boundary_dragged_too_far_stops_at_its_neighbour(melody, sing):
    first, second = melody("I see")
    _, vowel, hiss, _ = sing([first, replace(second, phoneme_edits=(PhonemeEdit(0, -9),))]).phonemes
    assert (vowel.start_s, hiss.start_s) == pytest.approx((1.0, 1.01))


def test_a_first_consonant_can_be_dragged_into_the_breath(melody, sing):
    first, second = melody("see me")
    edited = replace(first, phoneme_edits=(PhonemeEdit(0, -0.15),))
    breath, hiss, *_ = sing([edited, second]).phonemes
    assert hiss.shift_s == pytest.approx(-0.15)
    assert breath.start_s < breath.end_s < hiss.start_s
