"""Fitting a take's timing and pitch onto notes that are already in the song."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from singer_studio.corpus.align import hear_take
from singer_studio.errors import InputError
from singer_studio.features.frames import FRAME_S, Floats
from singer_studio.features.phonemes import PAUSES, PHONEME_INDEX
from singer_studio.performance import SungPhoneme, perform, phrases
from singer_studio.score import Note, TempoMap, Track
from singer_studio.transcription.contour import track_contour
from singer_studio.transcription.copying import PhonemeKey, sung_phrases, with_onsets, with_pitch
from singer_studio.transcription.warping import REST, Guide, warp_take

_IN_TIME_S = 0.12
_LARGEST_SHIFT_S = 0.25
_EDGE_FRAMES = 3


def fit_take(
    samples: Floats, notes: Sequence[Note], tempo_map: TempoMap, offset_s: float = 0.0
) -> tuple[Note, ...]:
    """The same notes, with the take's pitch drawn on them and its timing as phoneme edits.

    `offset_s` is the song time of the first sample. A take in another key, tempo or place is
    brought to the song's, phrase by phrase. Notes that the take does not sing stay as they are.
    """
    track = Track(1, notes=tuple(notes))
    plain = (replace(note, drawn_pitch=(), phoneme_edits=()) for note in notes)
    written = replace(track, notes=tuple(plain))
    guide = _guide(written, tempo_map)
    heard, contour = hear_take(samples), track_contour(samples)
    warp = warp_take(heard, contour, guide, offset_s)
    contour = replace(contour, pitch_midi=contour.pitch_midi - warp.key_semitones)
    contour = contour.keeping(_near_the_notes(contour.pitch_midi, guide.pitch_midi[warp.frames]))
    reached_s = guide.time_s[warp.frames]

    def take_s(song_s: float) -> float:
        return max(np.searchsorted(reached_s, song_s) - 0.5, 0) * FRAME_S

    first_s, last_s = reached_s[[0, -1]] + np.array([-1, 1]) * _EDGE_FRAMES * FRAME_S
    fitted = []
    onsets_s: dict[PhonemeKey, float] = {}
    for phrase in sung_phrases(written, tempo_map):
        sung = [p for p in phrase if first_s < (p.start_s + p.end_s) / 2 < last_s]
        if sung:
            song_s = np.array([*(p.start_s for p in sung), sung[-1].end_s])
            heard_s = np.array([take_s(time_s) for time_s in song_s])
            wanted_s = _in_song_time(heard_s + offset_s, song_s)
            onsets_s |= dict(zip(map(_key, sung), wanted_s.tolist(), strict=False))
            fitted.append((sung, song_s, heard_s))

    track = with_onsets(track, tempo_map, onsets_s)
    moved_s = {_key(p): p.start_s for phrase in sung_phrases(track, tempo_map) for p in phrase}
    for sung, song_s, heard_s in fitted:
        starts_s = [moved_s[_key(p)] if p.index >= 0 else p.start_s for p in sung]
        anchors_s = np.maximum.accumulate(np.array([*starts_s, song_s[-1]]))
        track = with_pitch(track, tempo_map, contour, anchors_s, heard_s)
    return track.notes


def _key(phoneme: SungPhoneme) -> PhonemeKey:
    return phoneme.note_id, phoneme.index


def _near_the_notes(take: NDArray[np.float64], song: NDArray[np.float64]) -> NDArray[np.bool_]:
    """False where the tracker or the singer's creak is an octave out."""
    return np.abs(take - np.pad(song, (0, len(take) - len(song)), "edge")) < 9.0


def _guide(track: Track, tempo_map: TempoMap) -> Guide:
    columns = []
    for phrase in phrases(track, tempo_map):
        performance = perform(phrase)
        time_s = performance.time_s
        phoneme = np.full(len(time_s), REST)
        for sung in performance.phonemes:
            if sung.phoneme not in PAUSES:
                inside = (time_s >= sung.start_s) & (time_s < sung.end_s)
                phoneme[inside] = PHONEME_INDEX[sung.phoneme]
        if len(sounding := np.flatnonzero(phoneme != REST)):
            span = slice(max(sounding[0] - 6, 0), sounding[-1] + 7)
            columns.append((time_s[span], phoneme[span], performance.line.pitch_midi[span]))
    if not columns:
        raise InputError("there are no sung notes to fit the take to")
    time_s, phoneme, pitch_midi = (np.concatenate(part) for part in zip(*columns, strict=True))
    return Guide(np.maximum.accumulate(time_s), phoneme, pitch_midi.astype(np.float64))


def _in_song_time(heard_s: NDArray[np.float64], song_s: NDArray[np.float64]) -> NDArray[np.float64]:
    """A phrase's onsets without the take's own tempo and start, unless it was sung in time."""
    if np.quantile(np.abs(heard_s - song_s), 0.75) > _IN_TIME_S:
        pace, start_s = np.polyfit(song_s, heard_s, 1)
        heard_s = (heard_s - start_s) / max(pace, 0.1)
    return np.clip(heard_s, song_s - _LARGEST_SHIFT_S, song_s + _LARGEST_SHIFT_S)
