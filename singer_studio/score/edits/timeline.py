"""Tempo, metre, markers and whole bars: the edits that concern every track."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from operator import attrgetter
from typing import TypeVar

from singer_studio.errors import InputError
from singer_studio.score.bars import bar_at, bars_from
from singer_studio.score.curve import Curve
from singer_studio.score.edits.placing import put_notes, spanning
from singer_studio.score.edits.tracks import change_backing
from singer_studio.score.limits import BEAT_UNITS, MAX_BEATS_PER_BAR, MAX_BPM, MIN_BPM
from singer_studio.score.note import Note
from singer_studio.score.polyline import value_at
from singer_studio.score.song import Marker, Song
from singer_studio.score.time import Meter, Tempo, TempoMap

Event = TypeVar("Event", Tempo, Meter, Marker)


def set_tempo(song: Song, tick: int, bpm: float) -> Song:
    if not MIN_BPM <= bpm <= MAX_BPM:
        raise InputError(f"The tempo must be from {MIN_BPM:g} to {MAX_BPM:g}, not {bpm:g}.")
    tempos = _last_at_each_tick((*song.tempo_map.tempos, Tempo(max(tick, 0), float(bpm))))
    return replace(song, tempo_map=TempoMap(tempos))


def remove_tempo(song: Song, tick: int) -> Song:
    """The opening tempo stays."""
    tempos = _without(song.tempo_map.tempos, tick)
    return replace(song, tempo_map=TempoMap(tempos)) if tick else song


def set_meter(song: Song, tick: int, numerator: int, denominator: int) -> Song:
    """Change the time signature from the start of the bar that holds `tick`."""
    if not 1 <= numerator <= MAX_BEATS_PER_BAR or denominator not in BEAT_UNITS:
        raise InputError(f"{numerator}/{denominator} is not a time signature; 3/4 and 6/8 are.")
    meter = Meter(bar_at(song.meters, tick).start_tick, numerator, denominator)
    return replace(song, meters=_last_at_each_tick((*song.meters, meter)))


def remove_meter(song: Song, tick: int) -> Song:
    """The opening time signature stays."""
    return replace(song, meters=_without(song.meters, tick)) if tick else song


def set_marker(song: Song, tick: int, name: str) -> Song:
    return replace(song, markers=_last_at_each_tick((*song.markers, Marker(max(tick, 0), name))))


def remove_marker(song: Song, tick: int) -> Song:
    return replace(song, markers=_without(song.markers, tick))


def insert_bars(song: Song, tick: int, count: int) -> Song:
    """Open `count` empty bars before the bar that holds `tick`, in that bar's tempo and metre."""
    bar = bar_at(song.meters, tick)
    start, ticks = bar.start_tick, count * bar.meter.bar_ticks

    def later(at: int) -> int:
        return at + ticks if at >= start else at

    def later_unless_at_start(at: int) -> int:
        return at if at == start else later(at)

    def note_moved(note: Note) -> Note:
        return note if note.start_tick < start else replace(note, start_tick=later(note.start_tick))

    def curve_moved(curve: Curve) -> Curve:
        return _with_seam(curve, start, start, start + ticks)

    tracks = (
        replace(
            track,
            notes=tuple(map(note_moved, track.notes)),
            curves=tuple(map(curve_moved, track.curves)),
        )
        for track in song.tracks
    )
    longer = replace(
        song,
        tracks=tuple(tracks),
        tempo_map=TempoMap(_moved(song.tempo_map.tempos, later_unless_at_start)),
        meters=_moved(song.meters, later_unless_at_start),
        markers=_moved(song.markers, later),
    )
    return _with_backing_kept_in_step(song, longer, start, start + ticks)


def delete_bars(song: Song, tick: int, count: int) -> Song:
    """Close up `count` bars from the one that holds `tick`. Notes keep what lay outside them."""
    bars = list(islice(bars_from(song.meters, tick), count))
    if not bars:
        return song
    start, end = bars[0].start_tick, bars[-1].end_tick

    def earlier(at: int) -> int:
        return at if at <= start else max(at - (end - start), start)

    def note_moved(note: Note) -> Note:
        if note.end_tick <= start:
            return note
        if start <= note.start_tick < end:
            note = spanning(note, end, note.end_tick)
        first = earlier(note.start_tick)
        return replace(note, start_tick=first, length_tick=earlier(note.end_tick) - first)

    tracks = (
        replace(
            track,
            notes=tuple(
                note_moved(note)
                for note in track.notes
                if note.start_tick < start or note.end_tick > end
            ),
            curves=tuple(_with_seam(curve, start, end, start) for curve in track.curves),
        )
        for track in song.tracks
    )
    shorter = replace(
        song,
        tracks=tuple(tracks),
        tempo_map=TempoMap(_moved(song.tempo_map.tempos, earlier)),
        meters=_moved(song.meters, earlier),
        markers=_moved([mark for mark in song.markers if not start <= mark.tick < end], earlier),
    )
    for track in shorter.tracks:  # Drawn pitch that reached into the gap now meets a note.
        first_after = (note for note in track.notes if note.start_tick >= start)
        shorter = put_notes(shorter, track.id, islice(first_after, 1))
    return _with_backing_kept_in_step(song, shorter, end, start)


def _with_seam(curve: Curve, cut_tick: int, resume_tick: int, new_resume_tick: int) -> Curve:
    """The curve as it was before `cut_tick`, and as it was from `resume_tick` at its new place."""
    points = curve.points
    if not points or points[-1][0] < cut_tick:
        return curve
    before = [point for point in points if point[0] < cut_tick - 1]
    if cut_tick:
        before.append((cut_tick - 1, value_at(points, cut_tick - 1)))
    shift = new_resume_tick - resume_tick
    after = ((tick + shift, value) for tick, value in points if tick > resume_tick)
    return Curve(curve.lane, (*before, (new_resume_tick, value_at(points, resume_tick)), *after))


def _with_backing_kept_in_step(old: Song, new: Song, old_tick: int, new_tick: int) -> Song:
    """Move the backing with the music, if the edit lay wholly before it or at the very start."""
    old_s = old.tempo_map.seconds(old_tick)
    if old.backing is None or (old.backing.offset_s < old_s and min(old_tick, new_tick) > 0):
        return new
    shift_s = new.tempo_map.seconds(new_tick) - old_s
    return change_backing(new, offset_s=old.backing.offset_s + shift_s)


def _last_at_each_tick(events: Iterable[Event]) -> tuple[Event, ...]:
    by_tick = {event.tick: event for event in events}
    return tuple(sorted(by_tick.values(), key=attrgetter("tick")))


def _without(events: Iterable[Event], tick: int) -> tuple[Event, ...]:
    return tuple(event for event in events if event.tick != tick)


def _moved(events: Iterable[Event], move: Callable[[int], int]) -> tuple[Event, ...]:
    return _last_at_each_tick(replace(event, tick=move(event.tick)) for event in events)
