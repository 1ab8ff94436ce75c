import numpy as np
import pytest
import soxr

from singer_studio.corpus import checks
from singer_studio.corpus.align import align
from singer_studio.corpus.takes import cut_take
from singer_studio.features.frames import SAMPLE_RATE, midi_to_hz
from tests.recordings import TEXT, first_line


@pytest.fixture
def samples():
    return first_line().samples


def with_background(samples, background, level_db):
    voice = np.sqrt(np.mean(samples[np.abs(samples) > 1e-3] ** 2))
    return (samples + background / background.std() * voice * 10 ** (level_db / 20)).astype("f4")


def noise(samples):
    return np.random.default_rng(0).standard_normal(len(samples))


def chords(samples):
    time_s = np.arange(len(samples)) / SAMPLE_RATE
    root = np.where(time_s % 2 < 1, 48, 53)
    partials = [(step, n) for step in (0, 7, 16) for n in range(1, 6)]
    return sum(np.sin(2 * np.pi * n * midi_to_hz(root + step) * time_s) / n for step, n in partials)


def test_good_takes_draw_no_complaint(samples):
    assert checks.check_take(samples) == []
    assert checks.check_take(samples / np.abs(samples).max()) == []
    assert checks.check_take(samples * np.float32(0.05)) == []
    assert checks.check_take(with_background(samples, noise(samples), -42)) == []
    assert checks.check_take(samples[SAMPLE_RATE : 4 * SAMPLE_RATE]) == []  # it has no rest


def test_clipping_is_found_even_after_resampling_and_a_change_of_level(samples):
    clipped = np.clip(samples / np.abs(samples).max() * 2.5, -1, 1)
    assert checks.check_take(clipped) == [checks.CLIPPED]
    assert checks.check_take(soxr.resample(clipped, 48_000, SAMPLE_RATE) / 2) == [checks.CLIPPED]


@pytest.mark.parametrize(("background", "problem"), [(noise, checks.NOISY), (chords, checks.MUSIC)])
def test_noise_and_music_are_told_apart(samples, background, problem):
    take = with_background(samples, background(samples), -15)
    assert checks.check_take(take) == [problem]
    assert checks.check_take(take, align(take, TEXT[0]).segments) == [problem]


def test_a_background_that_drowns_the_rests_is_found(samples):
    take = with_background(samples, chords(samples), -3)[40_000:220_000]
    assert checks.check_take(take, align(take, TEXT[0]).segments) == [checks.MUSIC]


def test_silence_and_a_mere_click_are_named(samples):
    assert checks.check_take(np.zeros(0, "f4")) == [checks.SILENT]
    assert checks.check_take(np.full(SAMPLE_RATE, 0.01, "f4")) == [checks.SILENT]
    assert checks.check_take(samples[50_000:52_000]) == [checks.TOO_SHORT]


def test_coverage_gives_the_range_and_the_phonemes_still_missing(samples):
    covered = checks.coverage(cut_take("a", "me", samples, align(samples, TEXT[0]).segments))
    assert (covered.low_midi, covered.high_midi) == (60, 67)
    assert covered.seconds == pytest.approx(4.1, abs=0.25)
    assert covered.counts["s"] == 2
    assert "zh" in covered.missing and not {"s", "br", "sil"} & set(covered.missing)
    assert checks.coverage([]).low_midi is None
