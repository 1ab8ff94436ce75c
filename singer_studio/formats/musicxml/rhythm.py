"""Lengths in ticks as note values that can be printed."""

from dataclasses import dataclass

from singer_studio.formats.musicxml.marks import NOTE_BEATS
from singer_studio.score import TICKS_PER_BEAT

_TICKS = {name: round(beats * TICKS_PER_BEAT) for name, beats in NOTE_BEATS.items() if beats <= 4}
_SHORTEST_TICKS = min(_TICKS.values())
_PLAIN_GRID_TICKS = 30


@dataclass(frozen=True, slots=True)
class NoteValue:
    length_tick: int
    name: str
    dotted: bool = False
    triplet: bool = False


def note_values(length_tick: int) -> list[NoteValue]:
    """Values that add up to the length. One that is off every grid is named for the nearest."""
    triplet = length_tick % _PLAIN_GRID_TICKS != 0 and length_tick % 20 == 0
    if length_tick % _SHORTEST_TICKS and not triplet:
        name = min(_TICKS, key=lambda each: abs(_TICKS[each] - length_tick))
        return [NoteValue(length_tick, name)]
    values = []
    left = length_tick * 3 // 2 if triplet else length_tick
    while left:
        name, ticks = next((name, ticks) for name, ticks in _TICKS.items() if ticks <= left)
        dotted = not triplet and ticks > _SHORTEST_TICKS and ticks * 3 // 2 <= left < 2 * ticks
        ticks = ticks * 3 // 2 if dotted else ticks
        values.append(NoteValue(ticks * 2 // 3 if triplet else ticks, name, dotted, triplet))
        left -= ticks
    return values
