"""Each curve lane and choice of singer, measured in the audio."""

import numpy as np
import pytest

from singer_studio.engine import song_credits
from singer_studio.engine.mixdown import render_mix
from singer_studio.score import Lane, PhonemeEdit
from singer_studio.voices import find_voice
from tests.engine.listening import (
    band_db,
    difference_db,
    during,
    level_db,
    pitch_midi,
    song_of,
    spectrum,
    with_lane,
    with_note,
    with_track,
)

HELD = song_of((0.5, 1.5, 57, "ah"))
OTHER = "bdl"


def sung(song):
    return during(render_mix(song), 0.9, 1.7)


def with_value(lane, value):
    return sung(with_lane(HELD, lane, (0, value)))


def harmonics_db(samples, count=30):
    return np.array([band_db(samples, 220 * n - 110, 220 * n + 110) for n in range(1, count + 1)])


def timbre_distance_db(one, other):
    return np.std(harmonics_db(one) - harmonics_db(other))


@pytest.fixture(scope="module")
def plain():
    return sung(HELD)


@pytest.mark.parametrize("gain_db", [-24.0, -9.0, 6.0])
def test_loudness_moves_the_level_by_its_decibels(plain, gain_db):
    change_db = level_db(with_value(Lane.LOUDNESS, gain_db)) - level_db(plain)
    assert change_db == pytest.approx(gain_db, abs=2)


def test_a_curve_acts_where_it_is_drawn(plain):
    fading = sung(with_lane(HELD, Lane.LOUDNESS, (1.2, 0.0), (1.4, -20.0)))
    early, late = (0.0, 0.25), (0.55, 0.8)
    assert level_db(during(fading, *early)) == pytest.approx(level_db(during(plain, *early)), abs=1)
    assert level_db(during(fading, *late)) < level_db(during(plain, *late)) - 17


def test_breathiness_fills_the_gaps_between_harmonics_at_the_same_level(plain):
    def noise_db(samples):
        hz, power = spectrum(samples)
        band = (hz > 1000) & (hz < 4000)
        between = np.abs(hz / 220 % 1 - 0.5) < 0.2
        return 10 * np.log10(power[band & between].sum() / power[band].sum())

    clean, breathy = with_value(Lane.BREATHINESS, -1.0), with_value(Lane.BREATHINESS, 1.0)
    assert noise_db(clean) + 1 < noise_db(plain) < noise_db(breathy) - 4
    assert level_db(breathy) == pytest.approx(level_db(plain), abs=1.5)


def test_tension_brightens_the_voice_at_the_same_level(plain):
    def brightness_db(samples):
        return band_db(samples, 2000, 5000) - band_db(samples, 100, 600)

    lax, tense = with_value(Lane.TENSION, -1.0), with_value(Lane.TENSION, 1.0)
    assert brightness_db(lax) + 4 < brightness_db(plain) < brightness_db(tense) - 4
    assert level_db(tense) == pytest.approx(level_db(plain), abs=1.5)


@pytest.mark.parametrize("semitones", [-4.0, 4.0])
def test_formant_shift_moves_the_spectrum_and_not_the_pitch(plain, semitones):
    shifted = with_value(Lane.FORMANT, semitones)
    number, plain_db, shifted_db = np.arange(1, 31), harmonics_db(plain), harmonics_db(shifted)

    def misfit(shift):
        expected_db = np.interp(number / 2 ** (shift / 12), number, plain_db)
        return np.std((shifted_db - expected_db)[1:20])

    assert min(np.arange(-6, 6.1, 0.25), key=misfit) == pytest.approx(semitones, abs=0.75)
    assert pitch_midi(shifted) == pytest.approx(57, abs=0.1)


def test_a_blend_runs_from_one_voice_to_the_other_as_one_singer(plain):
    def blended(share):
        return sung(with_track(with_lane(HELD, Lane.BLEND, (0, share)), blend_voice=OTHER))

    other, half = sung(with_track(HELD, voice=OTHER)), blended(0.5)
    assert difference_db(plain, blended(0.0)) < -60 and difference_db(other, blended(1.0)) < -60
    apart_db = timbre_distance_db(plain, other)
    assert apart_db > 2
    for end in (plain, other):
        assert 0.3 * apart_db < timbre_distance_db(half, end) < 0.7 * apart_db
    assert level_db(half) == pytest.approx((level_db(plain) + level_db(other)) / 2, abs=1)


def test_a_note_can_have_a_singer_of_its_own():
    song = song_of((0.3, 1.0, 57, "ah"), (1.3, 1.0, 57, "-"))
    duet = with_note(song, 1, voice=OTHER)
    first, second, both = map(render_mix, (song, with_track(song, voice=OTHER), duet))
    assert timbre_distance_db(during(both, 0.5, 1.1), during(first, 0.5, 1.1)) < 0.5
    assert timbre_distance_db(during(both, 1.5, 2.1), during(second, 1.5, 2.1)) < 0.5
    handover_db = [level_db(during(both, at, at + 4 / 220)) for at in np.arange(1.2, 1.4, 0.01)]
    assert np.abs(np.diff(handover_db)).max() < 2
    assert song_credits(duet) == [find_voice(None).credit, find_voice(OTHER).credit]


def test_one_phoneme_can_be_turned_down():
    song = with_note(song_of((0.5, 0.6, 60, "[aa s]")), 0, breath=False)
    harsh = render_mix(song)
    soft = render_mix(with_note(song, 0, phoneme_edits=(PhonemeEdit(1, gain_db=-12.0),)))
    assert (
        band_db(during(soft, 0.9, 1.4), 6000, 16_000)
        < band_db(during(harsh, 0.9, 1.4), 6000, 16_000) - 6
    )
    assert difference_db(during(harsh, 0.55, 0.85), during(soft, 0.55, 0.85)) < -60
