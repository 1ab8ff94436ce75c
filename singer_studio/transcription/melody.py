"""The notes within a sung vowel, through its scoops, vibrato and drift."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d

from singer_studio.features.frames import FRAME_S
from singer_studio.transcription.contour import Contour

SHORTEST_NOTE_FRAMES = 10
_CHANGE_COST = 4.5
_FURTHEST_SEMITONES = 1.5
_GLIDING_SEMITONES_PER_S = 14.0
_ATTACK_FRAMES = 6
_SURE_TUNING = 0.5
_GLIDE_LEAD_FRAMES = 2


def steadiness(contour: Contour) -> NDArray[np.float64]:
    """(T,), from 1 where the pitch is held to 0 where it glides or is not voiced."""
    slope = np.gradient(uniform_filter1d(contour.pitch_midi, 5)) / FRAME_S
    return np.asarray(contour.voiced / (1 + (slope / _GLIDING_SEMITONES_PER_S) ** 2))


def tuning_semitones(
    contour: Contour, weights: NDArray[np.float64], vowels: Sequence[slice]
) -> float:
    """How far the whole take lies above the keyboard, if it does so steadily."""
    centres = [_centre(contour.pitch_midi[vowel], weights[vowel]) for vowel in vowels]
    sizes = [min(weights[vowel].sum(), 40.0) + 1e-9 for vowel in vowels]
    mean = np.average(np.exp(2j * np.pi * np.array(centres)), weights=sizes)
    return float(np.angle(mean) / (2 * np.pi)) if abs(mean) > _SURE_TUNING else 0.0


def find_notes(
    pitch_midi: NDArray[np.float64], weights: NDArray[np.float64]
) -> list[tuple[int, int]]:
    """The first frame and the MIDI note of each step in the staircase that fits a vowel best."""
    weights = weights * np.minimum(np.arange(1, len(weights) + 1) / _ATTACK_FRAMES, 1.0)
    starts = _steps(pitch_midi, weights) if len(weights) >= 2 * SHORTEST_NOTE_FRAMES else [0]
    notes: list[tuple[int, int]] = []
    for first, end in zip(starts, [*starts[1:], len(weights)], strict=True):
        pitch = round(_centre(pitch_midi[first:end], weights[first:end]))
        if not notes:
            notes.append((0, pitch))
        elif pitch != notes[-1][1]:
            # Singers are more than half-way to the next pitch when its beat comes.
            notes.append((first + _GLIDE_LEAD_FRAMES, pitch))
    return notes


def _centre(pitch_midi: NDArray[np.float64], weights: NDArray[np.float64]) -> float:
    """The mean of the frames near the median, which is the middle of a vibrato."""
    weights = weights + 1e-6
    median = np.quantile(pitch_midi, 0.5, weights=weights, method="inverted_cdf")
    return float(np.average(pitch_midi, weights=weights * (np.abs(pitch_midi - median) < 1.0)))


def _steps(pitch_midi: NDArray[np.float64], weights: NDArray[np.float64]) -> list[int]:
    """Levels lie a quarter of a semitone apart, so that a note between two keys stays whole."""
    levels = np.arange(pitch_midi.min(), pitch_midi.max() + 0.25, 0.25)
    error = np.minimum(np.abs(pitch_midi[:, None] - levels), _FURTHEST_SEMITONES) ** 2
    totals = np.pad(np.cumsum(error * weights[:, None], axis=0), ((1, 0), (0, 0)))
    best = np.full(len(totals), np.inf)
    best[0] = 0.0
    last_start = np.zeros(len(totals), int)
    opening, opened_at = np.full(len(levels), np.inf), np.zeros(len(levels), int)
    for end in range(SHORTEST_NOTE_FRAMES, len(totals)):
        start = end - SHORTEST_NOTE_FRAMES
        offer = best[start] + _CHANGE_COST - totals[start]
        opened_at[offer < opening] = start
        opening = np.minimum(opening, offer)
        level = (opening + totals[end]).argmin()
        best[end], last_start[end] = opening[level] + totals[end, level], opened_at[level]
    starts = [int(last_start[-1])]
    while starts[-1]:
        starts.append(int(last_start[starts[-1]]))
    return starts[::-1]
