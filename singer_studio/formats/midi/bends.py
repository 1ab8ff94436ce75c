"""Pitch bend as detune and drawn pitch."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace

from singer_studio.formats.midi.events import BEND_CENTRE, Channel
from singer_studio.formats.strokes import TOLERANCE_SEMITONES, stroke_through
from singer_studio.score import Note
from singer_studio.score.polyline import Point

_DEFAULT_RANGE_SEMITONES = 2.0
_DATA, _DATA_FINE, _NRPN_FINE, _NRPN, _RPN_FINE, _RPN, _RESET = 6, 38, 98, 99, 100, 101, 121
_GLIDE_TICKS = 30
"""Bends this close together are samples of one gesture; further apart, each is a step."""


def bent(notes: list[Note], channels: Sequence[Channel]) -> list[Note]:
    """Apply the bends that `channels` send, which are one MIDI channel in one or more tracks."""
    bends = _semitones(channels)
    if not any(value for _, value in bends):
        return notes
    ticks = [tick for tick, _ in bends]
    return [
        _bent(
            note,
            bends[bisect_right(ticks, note.start_tick) - 1 : bisect_left(ticks, note.end_tick)],
        )
        for note in notes
    ]


def _bent(note: Note, bends: list[Point]) -> Note:
    values = [value for _, value in bends]
    if max(values) - min(values) < TOLERANCE_SEMITONES:
        return replace(note, detune_cents=round(values[0] * 100, 1))
    points = [(0, values[0])]
    for tick, value in [*bends[1:], (note.end_tick, values[-1])]:
        tick -= note.start_tick
        if tick - points[-1][0] > _GLIDE_TICKS:
            points.append((tick - _GLIDE_TICKS // 3, points[-1][1]))
        points.append((tick, value))
    return replace(note, drawn_pitch=(stroke_through(points),))


def _semitones(channels: Sequence[Channel]) -> list[Point]:
    """The bend from each tick on, under the range that registered parameter 0 sets."""
    events = [event for channel in channels for event in channel.controls]
    events += [(tick, -1, value) for channel in channels for tick, value in channel.bends]
    bends = {0: 0.0}
    span, bend = _DEFAULT_RANGE_SEMITONES, 0
    parameter: dict[int, int] = {}
    for tick, control, value in sorted(events, key=lambda event: event[0]):
        sets_range = parameter == {_RPN: 0, _RPN_FINE: 0}
        if control == -1:
            bend = value
        elif control == _RESET:
            bend, parameter = 0, {}
        elif control == _DATA and sets_range:
            span = float(value)
        elif control == _DATA_FINE and sets_range:
            span = int(span) + value / 100
        else:
            if control in (_RPN, _RPN_FINE):
                parameter[control] = value
            elif control in (_NRPN, _NRPN_FINE):
                parameter = {}
            continue
        bends[tick] = bend / BEND_CENTRE * span
    return list(bends.items())
