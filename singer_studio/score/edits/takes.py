"""Asking the singer for another take of some notes, or to keep this one."""

from collections.abc import Collection
from dataclasses import replace

from singer_studio.score.edits.placing import chosen_notes, swap_notes
from singer_studio.score.note import FrozenTake
from singer_studio.score.song import Song


def new_take(song: Song, track_id: int, note_ids: Collection[int]) -> Song:
    """Re-roll these notes, except the frozen ones."""
    notes = chosen_notes(song, track_id, note_ids)
    rolled = (replace(note, seed=note.seed + 1) for note in notes if note.frozen is None)
    return swap_notes(song, track_id, rolled)


def freeze(song: Song, track_id: int, note_ids: Collection[int], *, frozen: bool = True) -> Song:
    """Shield notes from new takes and from the track's seed and expressiveness, or release them."""
    track = song.track(track_id)
    take = FrozenTake(track.seed, track.expressiveness) if frozen else None
    notes = chosen_notes(song, track_id, note_ids)
    changed = (replace(note, frozen=take) for note in notes if (note.frozen is None) == frozen)
    return swap_notes(song, track_id, changed)
