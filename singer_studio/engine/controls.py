"""A part as values for each frame: who sings it, how, and when it is heard."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from singer_studio.engine.parts import ATTACK_FRAMES, RELEASE_FRAMES, Part
from singer_studio.features.frames import FRAME_S
from singer_studio.features.line import Line
from singer_studio.features.phonemes import SILENCE
from singer_studio.performance import perform
from singer_studio.samples import Floats
from singer_studio.score import Lane, TempoMap
from singer_studio.voices import Voice

# Half of the loudness curve is vocal effort, as far as singers go; a fader does the rest.
_EFFORT_SHARE = 0.5
_EFFORT_DB = (-6.0, 3.0)
_GAIN_DB = (-96.0, 30.0)
_HANDOVER = np.array([1, 2, 3, 2, 1]) / 9  # one voice gives way to the next over 50 ms


@dataclass(frozen=True)
class Controls:
    """Every array is (T,), like the line's, whose frame 0 is the song's `first_frame`.

    Attributes:
        shares: how much of each frame each voice sings; they add up to 1.
        lanes: the curves that reshape what the voices sing, loudness being a plain gain.
        gate: 1 where there is a phoneme, falling to exactly 0 in rests and before time zero.
    """

    first_frame: int
    line: Line
    shares: dict[Voice, Floats]
    lanes: dict[Lane, Floats]
    gate: Floats


def controls(part: Part) -> Controls:
    performance = perform(part.phrase)
    line, lanes = performance.line, {}
    if part.tempo_map is not None:
        ticks = _ticks(part.tempo_map, performance.time_s)
        for curve in part.curves:
            points = np.array(curve.points, np.float64)
            values = np.interp(ticks, points[:, 0], points[:, 1])
            lanes[curve.lane] = np.clip(values, *curve.lane.bounds).astype(np.float32)
    gain_db = performance.gain_db
    if Lane.LOUDNESS in lanes:
        effort_db = np.clip(_EFFORT_SHARE * lanes[Lane.LOUDNESS], *_EFFORT_DB)
        line = replace(line, effort_db=line.effort_db + effort_db)
        gain_db = gain_db + lanes[Lane.LOUDNESS] - effort_db
    lanes[Lane.LOUDNESS] = np.clip(gain_db, *_GAIN_DB)
    shares = _shares(part, performance.note_index, lanes.pop(Lane.BLEND, None))
    return Controls(
        performance.first_frame, line, shares, lanes, _gate(line, performance.first_frame)
    )


def _ticks(tempo_map: TempoMap, time_s: NDArray[np.float64]) -> NDArray[np.float64]:
    if len(tempo_map.tempos) == 1:
        return time_s / tempo_map.tempos[0].tick_s
    return np.array([tempo_map.tick(time) for time in time_s.tolist()])


def _shares(part: Part, note_index: NDArray[np.intp], blend: Floats | None) -> dict[Voice, Floats]:
    shares = {}
    for voice in dict.fromkeys(part.voices):
        assert not isinstance(voice, str)
        sings = np.array([other == voice for other in part.voices])[note_index]
        padded = np.pad(sings, len(_HANDOVER) // 2, mode="edge")
        shares[voice] = np.convolve(padded, _HANDOVER, mode="valid").astype(np.float32)
    if blend is not None and isinstance(part.blend_voice, Voice):
        shares = {voice: share * (1 - blend) for voice, share in shares.items()}
        shares[part.blend_voice] = shares.get(part.blend_voice, 0) + blend
    return shares


def _gate(line: Line, first_frame: int) -> Floats:
    count = len(line.pitch_midi)
    bounds = [(s.start_s, s.end_s) for s in line.segments if s.phoneme != SILENCE]
    if not bounds:
        return np.zeros(count, np.float32)
    starts, ends = np.round(np.array(bounds).T / FRAME_S, 3)
    frame = np.arange(count)
    following = np.searchsorted(starts, frame, side="right")
    until_next = np.append(starts, np.inf)[following] - frame
    since_last = frame - np.insert(ends, 0, -np.inf)[following]
    opening = 1 - np.minimum(until_next / ATTACK_FRAMES, since_last / RELEASE_FRAMES).clip(0, 1)
    gate: Floats = (np.sin(np.pi / 2 * opening) ** 2).astype(np.float32)
    gate[: max(1 - first_frame, 0)] = gate[-1] = 0.0
    return gate
