"""A phrase as the singer performs it."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from singer_studio.features.frames import FRAME_S, Floats
from singer_studio.features.line import Line, Segment
from singer_studio.features.phonemes import SILENCE
from singer_studio.performance.drawn import draw_over
from singer_studio.performance.glides import glide
from singer_studio.performance.grid import Grid, lay_out
from singer_studio.performance.phrase import RELEASE_S, Phrase
from singer_studio.performance.sustain import effort_db, vibratos, waver
from singer_studio.performance.takes import Doubles, roll_takes
from singer_studio.performance.timing import SungPhoneme, time_phonemes
from singer_studio.score import Vibrato
from singer_studio.score.limits import MAX_PITCH_MIDI, MIN_PITCH_MIDI

LEAD_IN_S = 0.1


@dataclass(frozen=True, eq=False)
class Performance:
    """T frames of singing. It is shared between callers, so its arrays are read-only.

    Attributes:
        first_frame: the song's frame at the line's frame 0. It may be negative, where silent.
        line: starts and ends with 0.1 s of silence or more.
        phonemes: in song time, without the silences.
        gain_db: (T,), the levels given to single phonemes.
        note_index: (T,), which of the phrase's notes each frame is, opening consonants included.
        vibratos, portamentos_s: what each note is sung with, by the user's choice or the singer's.
    """

    first_frame: int
    line: Line
    phonemes: tuple[SungPhoneme, ...]
    gain_db: Floats
    note_index: NDArray[np.intp]
    vibratos: tuple[Vibrato, ...]
    portamentos_s: tuple[float, ...]

    @property
    def time_s(self) -> Doubles:
        """(T,), the song time of each frame."""
        return (self.first_frame + np.arange(len(self.gain_db), dtype=np.float64)) * FRAME_S


def _segments(phonemes: list[SungPhoneme], origin_s: float, frames: int) -> tuple[Segment, ...]:
    segments, reached_s = [], 0.0
    for sung in phonemes:
        start_s, end_s = sung.start_s - origin_s, sung.end_s - origin_s
        if sung.phoneme != SILENCE:
            if start_s > reached_s:
                segments.append(Segment(SILENCE, reached_s, start_s))
            segments.append(Segment(sung.phoneme, start_s, end_s))
            reached_s = end_s
    return (*segments, Segment(SILENCE, reached_s, frames * FRAME_S))


def _gain_db(phonemes: list[SungPhoneme], grid: Grid) -> Doubles:
    gain_db = np.zeros(len(grid.time_s))
    for sung in phonemes:
        if sung.gain_db:
            gain_db[slice(*np.searchsorted(grid.time_s, (sung.start_s, sung.end_s)))] = sung.gain_db
    return gain_db


def _note_index(phrase: Phrase, phonemes: list[SungPhoneme], grid: Grid) -> NDArray[np.intp]:
    first_sound_s = {sung.note_id: sung.start_s for sung in reversed(phonemes)}
    starts_s = [
        first_sound_s.get(note.id, start_s)
        for note, (start_s, _) in zip(phrase.notes[1:], phrase.spans_s[1:], strict=True)
    ]
    return np.searchsorted(np.maximum.accumulate(np.array(starts_s)), grid.time_s, side="right")


@lru_cache(maxsize=256)
def perform(phrase: Phrase) -> Performance:
    takes = roll_takes(phrase)
    phonemes = time_phonemes(phrase, takes)
    start_s = min([phrase.spans_s[0][0], *(sung.start_s for sung in phonemes[:1])])
    end_s = max([phrase.spans_s[-1][1], *(sung.end_s for sung in phonemes[-1:])])
    first_frame = math.floor((start_s - LEAD_IN_S) / FRAME_S - 1e-6)
    frames = math.floor((end_s + RELEASE_S) / FRAME_S) - first_frame
    grid = lay_out(phrase, first_frame, frames)

    contour, portamentos_s = glide(phrase, takes, grid)
    vibrato = vibratos(phrase, takes, grid)
    contour += waver(vibrato, takes, grid)
    draw_over(contour, phrase, grid)
    contour = np.clip(contour, MIN_PITCH_MIDI, MAX_PITCH_MIDI)

    curves = np.array([contour, effort_db(takes, grid), _gain_db(phonemes, grid)], np.float32)
    note_index = _note_index(phrase, phonemes, grid)
    curves.flags.writeable = note_index.flags.writeable = False
    return Performance(
        first_frame,
        Line(_segments(phonemes, first_frame * FRAME_S, frames), curves[0], curves[1]),
        tuple(phonemes),
        curves[2],
        note_index,
        vibrato,
        tuple(portamentos_s.tolist()),
    )
