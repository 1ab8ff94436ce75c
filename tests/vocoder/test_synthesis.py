from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from singer_studio.features.frames import (
    ENVELOPE_HZ,
    FRAME_SAMPLES,
    SAMPLE_RATE,
    Frames,
    envelope_bin,
)
from singer_studio.features.spectrum import FFT_HZ, FFT_SIZE, level_db, read_at
from singer_studio.vocoder.analysis import analyse
from singer_studio.vocoder.synthesis import Stream, cycles, synthesize
from singer_studio.vocoder.world import pyworld


def vowel(f0_hz, count=100, voicing=1.0):
    formants_db = sum(18 * np.exp(-(((ENVELOPE_HZ - hz) / 250) ** 2)) for hz in (700, 1200, 2800))
    envelope_db = formants_db - 20 - 5 * np.log2(1 + ENVELOPE_HZ / 300)
    return Frames(
        np.broadcast_to(np.float32(f0_hz), count).copy(),
        np.full(count, voicing, np.float32),
        np.tile(envelope_db.astype(np.float32), (count, 1)),
        np.full((count, 5), -25, np.float32),
    )


@settings(max_examples=15)
@given(st.lists(st.integers(0, 200), max_size=6))
def test_chunked_output_equals_whole_output(cuts):
    frames = vowel(np.geomspace(90, 900, 200), 200, voicing=0.9)
    stream, edges = Stream(seed=3, phase=0.4), [0, *sorted(cuts), 200]
    chunks = [stream.push(frames[a:b]) for a, b in pairwise(edges)]
    whole = synthesize(frames, seed=3, phase=0.4)
    assert len(whole) == 200 * FRAME_SAMPLES
    np.testing.assert_allclose(np.concatenate([*chunks, stream.finish()]), whole, atol=1e-5)


def test_a_later_start_with_its_phase_gives_the_same_samples():
    frames = vowel(np.geomspace(150, 300, 100), voicing=0.8)
    late = synthesize(frames[40:], first_frame=40, phase=cycles(frames.f0_hz)[40])
    settled = 6 * FRAME_SAMPLES
    whole = synthesize(frames)[40 * FRAME_SAMPLES :]
    np.testing.assert_allclose(late[settled:], whole[settled:], atol=1e-5)


@pytest.mark.parametrize(("f0_hz", "voicing"), [(82, 1), (330, 1), (1050, 1), (200, 0)])
def test_the_level_is_the_one_that_the_features_promise(f0_hz, voicing):
    frames = vowel(f0_hz, voicing=voicing)
    promised_db = level_db(frames.envelope_db, frames.f0_hz, frames.voicing)[0]
    assert 10 * np.log10(synthesize(frames)[4000:-4000].var()) == pytest.approx(promised_db, abs=1)


@pytest.mark.parametrize("f0_hz", [98, 262, 784])
def test_it_sounds_as_pyworld_does(f0_hz):
    frames = vowel(f0_hz)
    envelope = 10 ** (read_at(frames.envelope_db, envelope_bin(FFT_HZ)).astype(float) / 10)
    noise = pyworld.decode_aperiodicity(frames.aperiodicity_db.astype(float), SAMPLE_RATE, FFT_SIZE)
    oracle = pyworld.synthesize(frames.f0_hz.astype(float), envelope, noise, SAMPLE_RATE, 10.0)
    ours, theirs = (analyse(y.astype(np.float32))[20:80] for y in (synthesize(frames), oracle))
    band = (f0_hz < ENVELOPE_HZ) & (ENVELOPE_HZ < 14_000)
    assert np.abs((ours.envelope_db - theirs.envelope_db).mean(axis=0)[band]).mean() < 1.0
    assert ours.f0_hz.mean() == pytest.approx(f0_hz, rel=0.001)


def test_high_notes_do_not_alias():
    frames = vowel(1234.5)
    frames.aperiodicity_db[:] = -90
    spectrum = np.abs(np.fft.rfft(synthesize(frames)[5000:37768] * np.blackman(32768)))
    hz = np.fft.rfftfreq(32768, 1 / SAMPLE_RATE)
    between = (hz < 19_000) & (np.abs(hz / 1234.5 - np.round(hz / 1234.5)) > 0.1)
    assert spectrum[between].max() < 1e-3 * spectrum.max()


@pytest.mark.parametrize("f0_hz", [0.0, 8.0, 12_500.0, 50_000.0])
def test_any_pitch_gives_finite_samples(f0_hz):
    assert np.isfinite(synthesize(vowel(f0_hz, 20))).all()
