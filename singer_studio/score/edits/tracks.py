"""Adding, removing and setting up tracks."""

from dataclasses import replace
from typing import Any

from singer_studio.errors import InputError
from singer_studio.score.limits import MAX_TRACKS
from singer_studio.score.song import Song, Track


def next_note_id(song: Song) -> int:
    return max((note.id for track in song.tracks for note in track.notes), default=0) + 1


def change_track(song: Song, track_id: int, **fields: Any) -> Song:
    """Set fields of a track, such as `name`, `voice` or `gain_db`."""
    tracks = (replace(track, **fields) if track.id == track_id else track for track in song.tracks)
    return replace(song, tracks=tuple(tracks))


def change_backing(song: Song, **fields: Any) -> Song:
    return replace(song, backing=song.backing and replace(song.backing, **fields))


def add_track(song: Song, track: Track | None = None) -> Song:
    """Append an empty track, or a copy of `track` with its own id, note ids and seed."""
    if len(song.tracks) >= MAX_TRACKS:
        raise InputError(f"A song holds at most {MAX_TRACKS} tracks.")
    track = track or Track(id=0)
    added = replace(
        track,
        id=max((other.id for other in song.tracks), default=0) + 1,
        name=_unused_name(song, track.name),
        seed=max((other.seed for other in song.tracks), default=0) + 1,
        notes=tuple(
            replace(note, id=note_id)
            for note_id, note in enumerate(track.notes, next_note_id(song))
        ),
    )
    return replace(song, tracks=(*song.tracks, added))


def duplicate_track(song: Song, track_id: int) -> Song:
    """Append a double: the same part, in a take of its own."""
    return add_track(song, song.track(track_id))


def remove_track(song: Song, track_id: int) -> Song:
    """Removing the only track leaves an empty one, so there is always somewhere to draw."""
    tracks = tuple(track for track in song.tracks if track.id != track_id)
    return replace(song, tracks=tracks or (Track(id=track_id + 1),))


def move_track(song: Song, track_id: int, index: int) -> Song:
    tracks = [track for track in song.tracks if track.id != track_id]
    tracks.insert(max(index, 0), song.track(track_id))
    return replace(song, tracks=tuple(tracks))


def _unused_name(song: Song, name: str) -> str:
    taken = {track.name for track in song.tracks}
    candidates = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
    return next(candidate for candidate in candidates if candidate not in taken)
