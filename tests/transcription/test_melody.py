import numpy as np
import pytest
from scipy.ndimage import uniform_filter1d

from singer_studio.transcription.contour import Contour
from singer_studio.transcription.melody import find_notes, steadiness, tuning_semitones

TIME_S = np.arange(200) / 100


def notes_of(pitch_midi):
    return find_notes(pitch_midi, steadiness(Contour(pitch_midi, np.ones(len(pitch_midi), bool))))


@pytest.mark.parametrize("rate_hz", [4.5, 5.5, 7])
def test_a_wide_vibrato_is_one_note(rate_hz):
    assert notes_of(60 + 0.9 * np.sin(2 * np.pi * rate_hz * TIME_S)) == [(0, 60)]


def test_a_scoop_and_a_fall_belong_to_their_note():
    assert notes_of(np.interp(TIME_S, [0, 0.12, 1.88, 2], [57, 60, 60, 56])) == [(0, 60)]


def test_a_note_that_drifts_between_two_keys_stays_whole():
    assert len(notes_of(60.3 + 0.2 * TIME_S)) == 1


def test_a_run_in_semitones_is_found_step_by_step():
    run = [60, 61, 63, 62, 60]
    found = notes_of(uniform_filter1d(np.repeat(np.array(run, float), 20), 7))
    assert [pitch for _, pitch in found] == run
    assert [frame for frame, _ in found] == pytest.approx([0, 20, 40, 60, 80], abs=3)


def test_a_take_that_is_flat_throughout_keeps_its_intervals():
    pitch_midi = np.repeat([59.45, 61.6, 63.55, 64.6], 30)
    contour = Contour(pitch_midi, np.ones(120, bool))
    vowels = [slice(at, at + 30) for at in range(0, 120, 30)]
    tuned = pitch_midi - tuning_semitones(contour, steadiness(contour), vowels)
    assert tuned[::30].round().tolist() == [60, 62, 64, 65]
