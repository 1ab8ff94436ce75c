"""Checking that a song from outside keeps the promises of `score`, and stays within its limits."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from singer_studio.errors import InputError
from singer_studio.score import TICKS_PER_BEAT, Note, Song, Track, limits

MAX_TICK = round(limits.MAX_SONG_S / 60 * limits.MAX_BPM * TICKS_PER_BEAT)
TOO_LONG = f"the song is too long: the limit is {limits.MAX_SONG_S / 3600:g} hours"

# Far wider than any control in the editor: these only keep the arithmetic of a render finite.
_GAIN_DB = (-200.0, 60.0)
_SPAN_S = (-limits.MAX_SONG_S, limits.MAX_SONG_S)
_SEMITONES = (-256.0, 256.0)
_CENTS = (-25_600.0, 25_600.0)
_TICKS = (-MAX_TICK, MAX_TICK)
_INTEGER = (-(2**63), 2**64)


def check_note_count(count: int) -> None:
    if count > limits.MAX_NOTES:
        raise InputError(f"the song has too many notes: the limit is {limits.MAX_NOTES:,}")


def check_song(song: Song) -> None:
    """Raise an InputError that names the first value that is not legal."""
    if not 1 <= len(song.tracks) <= limits.MAX_TRACKS:
        raise InputError(
            f"the song has {len(song.tracks)} tracks; it needs one, and the limit is "
            f"{limits.MAX_TRACKS}"
        )
    check_note_count(sum(len(track.notes) for track in song.tracks))
    _check_time(song)
    _unique("track", (track.id for track in song.tracks))
    _unique("note", (note.id for track in song.tracks for note in track.notes))
    for track in song.tracks:
        try:
            _check_track(track)
        except InputError as error:
            raise InputError(f"track {track.name!r}: {error}") from error
    if song.end_tick > MAX_TICK or song.tempo_map.seconds(song.end_tick) > limits.MAX_SONG_S:
        raise InputError(TOO_LONG)
    if song.backing:
        _within("the backing's offset_s", song.backing.offset_s, _SPAN_S)
        _within("the backing's gain_db", song.backing.gain_db, _GAIN_DB)


def _check_time(song: Song) -> None:
    tempos = song.tempo_map.tempos
    for name, changes in (("tempos", tempos), ("meters", song.meters)):
        if not changes or changes[0].tick != 0:
            raise InputError(f"the {name} must start at tick 0")
        _rising(f"the {name}", [change.tick for change in changes])
    _rising("the markers", [marker.tick for marker in song.markers])
    for tempo in tempos:
        _within("a tempo's bpm", tempo.bpm, (limits.MIN_BPM, limits.MAX_BPM))
    for meter in song.meters:
        _within("a meter's numerator", meter.numerator, (1, limits.MAX_BEATS_PER_BAR))
        if meter.denominator not in limits.BEAT_UNITS:
            raise InputError(f"a meter's denominator must be one of {limits.BEAT_UNITS}")


def _check_track(track: Track) -> None:
    _within("seed", track.seed, _INTEGER)
    _within("expressiveness", track.expressiveness, (0, 1))
    _within("gain_db", track.gain_db, _GAIN_DB)
    _within("pan", track.pan, (-1, 1))
    if len({curve.lane for curve in track.curves}) < len(track.curves):
        raise InputError("two curves have the same lane")
    for curve in track.curves:
        _rising(f"the {curve.lane} points", [tick for tick, _ in curve.points])
        for _, value in curve.points:
            _within(f"a {curve.lane} value", value, curve.lane.bounds)
    end_tick = 0
    for note in track.notes:
        try:
            if note.start_tick < end_tick:
                raise InputError(
                    f"it starts at tick {note.start_tick}, but notes must be in order and not "
                    f"overlap, so the earliest is {end_tick}"
                )
            _check_note(note)
        except InputError as error:
            raise InputError(f"note {note.id}: {error}") from error
        end_tick = note.end_tick


def _check_note(note: Note) -> None:
    if note.length_tick < 1:
        raise InputError(f"length_tick is {note.length_tick}, and must be 1 or more")
    _within("pitch_midi", note.pitch_midi, (limits.MIN_PITCH_MIDI, limits.MAX_PITCH_MIDI))
    _within("seed", note.seed, _INTEGER)
    _within("detune_cents", note.detune_cents, _CENTS)
    if note.portamento_s is not None:
        _within("portamento_s", note.portamento_s, (0, limits.MAX_SONG_S))
    if note.vibrato:
        _within("the vibrato's onset_s", note.vibrato.onset_s, _SPAN_S)
        _within("the vibrato's depth_cents", note.vibrato.depth_cents, _CENTS)
        _within("the vibrato's rate_hz", note.vibrato.rate_hz, (0, 1000))
    for stroke in note.drawn_pitch:
        if len(stroke) < 2:
            raise InputError("a stroke of drawn_pitch needs two points or more")
        _rising("the points of drawn_pitch", [tick for tick, _ in stroke])
        for _, semitones in stroke:
            _within("drawn_pitch", semitones, _SEMITONES)
    for edit in note.phoneme_edits:
        _within("a phoneme's index", edit.index, (0, _INTEGER[1]))
        _within("a phoneme's shift_s", edit.shift_s, _SPAN_S)
        _within("a phoneme's gain_db", edit.gain_db, _GAIN_DB)
    if note.frozen:
        _within("the frozen track_seed", note.frozen.track_seed, _INTEGER)
        _within("the frozen expressiveness", note.frozen.expressiveness, (0, 1))


def _within(name: str, value: float, bounds: tuple[float, float]) -> None:
    if not bounds[0] <= value <= bounds[1]:
        raise InputError(f"{name} is {value}, and must be from {bounds[0]:g} to {bounds[1]:g}")


def _rising(name: str, ticks: Sequence[int]) -> None:
    if any(later < earlier for earlier, later in pairwise(ticks)):
        raise InputError(f"{name} must be in order of their ticks")
    for tick in (*ticks[:1], *ticks[-1:]):
        _within(f"a tick of {name}", tick, _TICKS)


def _unique(kind: str, ids: Iterable[int]) -> None:
    seen = set()
    for each in ids:
        _within(f"a {kind}'s id", each, _INTEGER)
        if each in seen:
            raise InputError(f"two {kind}s have the id {each}")
        seen.add(each)
