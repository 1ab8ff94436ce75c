"""Writing a take's phoneme timing and pitch onto notes, as edits that the user could have made."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from singer_studio.features.frames import FRAME_S
from singer_studio.features.phonemes import PAUSES
from singer_studio.performance import SungPhoneme, perform, phrases
from singer_studio.score import PhonemeEdit, Song, TempoMap, Track
from singer_studio.score.edits.pitch import draw_pitch
from singer_studio.score.polyline import simplified
from singer_studio.transcription.contour import Contour, frames_of

PhonemeKey = tuple[int, int]
"""A note's id, and a phoneme's index in that note."""

_SMALLEST_SHIFT_S = 0.005
_TOLERANCE_SEMITONES = 0.04


def sung_phrases(track: Track, tempo_map: TempoMap) -> Iterator[list[SungPhoneme]]:
    """The phonemes of each phrase that has any, without its breaths."""
    for phrase in phrases(track, tempo_map):
        if sung := [p for p in perform(phrase).phonemes if p.phoneme not in PAUSES]:
            yield sung


def with_onsets(track: Track, tempo_map: TempoMap, onsets_s: Mapping[PhonemeKey, float]) -> Track:
    """The track with these phonemes starting at these song times. Their levels are kept."""
    edits = {note.id: {edit.index: edit for edit in note.phoneme_edits} for note in track.notes}
    for phrase in sung_phrases(track, tempo_map):
        for sung in phrase:
            if sung.index >= 0 and (key := (sung.note_id, sung.index)) in onsets_s:
                shift_s = onsets_s[key] - (sung.start_s - sung.shift_s)
                edits[sung.note_id].pop(sung.index, None)
                if abs(shift_s) >= _SMALLEST_SHIFT_S or sung.gain_db:
                    edit = PhonemeEdit(sung.index, round(shift_s, 3), sung.gain_db)
                    edits[sung.note_id][sung.index] = edit
    notes = (
        replace(note, phoneme_edits=tuple(edit for _, edit in sorted(edits[note.id].items())))
        for note in track.notes
    )
    return replace(track, notes=tuple(notes))


def with_pitch(
    track: Track,
    tempo_map: TempoMap,
    contour: Contour,
    song_s: NDArray[np.float64],
    take_s: NDArray[np.float64],
) -> Track:
    """Draw one phrase of the contour, warped so that the times `take_s` fall on `song_s`."""
    # Frames outside the phrase are left out, so that the pitch does not slide across a rest.
    span = frames_of(max(take_s[0], 0.0), max(take_s[-1], 0.0))
    frames = span.start + np.flatnonzero(contour.voiced[span])
    if not len(frames):
        return track
    times_s = np.arange(max(song_s[0], 0.0), song_s[-1] + FRAME_S, FRAME_S)
    source = np.interp(times_s, song_s, take_s) / FRAME_S
    pitch_midi = np.interp(source, frames, contour.pitch_midi[frames])
    ticks = (round(tempo_map.tick(time_s)) for time_s in times_s.tolist())
    points = dict(zip(ticks, pitch_midi.round(3).tolist(), strict=True))
    stroke = simplified(tuple(points.items()), _TOLERANCE_SEMITONES)
    return draw_pitch(Song((track,), tempo_map), track.id, stroke).track(track.id)
