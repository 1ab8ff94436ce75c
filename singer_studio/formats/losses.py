"""What a song holds beyond its notes, words and tempo, and so may lose in another format."""

from collections.abc import Collection

from singer_studio.score import Song
from singer_studio.score.song import DEFAULT_EXPRESSIVENESS


def losses(song: Song, format_name: str, kept: Collection[str] = ()) -> list[str]:
    """One message that lists what the song has and the format does not keep, or none."""
    tracks = song.tracks
    notes = [note for track in tracks for note in track.notes]
    has = {
        "drawn pitch": any(note.drawn_pitch for note in notes),
        "vibrato": any(note.vibrato for note in notes),
        "portamento": any(note.portamento_s is not None for note in notes),
        "detune": any(note.detune_cents for note in notes),
        "phoneme edits": any(note.phoneme_edits for note in notes),
        "breath settings": not all(note.breath for note in notes),
        "takes": any(n.seed or n.frozen for n in notes) or any(track.seed for track in tracks),
        "expressiveness": any(track.expressiveness != DEFAULT_EXPRESSIVENESS for track in tracks),
        "voices": any(t.voice or t.blend_voice for t in tracks) or any(n.voice for n in notes),
        "mixer settings": any(t.gain_db or t.pan or t.mute or t.solo for t in tracks),
        **{f"{c.lane} curves": True for track in tracks for c in track.curves if c.points},
        "markers": bool(song.markers),
        "the backing track": song.backing is not None,
    }
    lost = [name for name, present in has.items() if present and name not in kept]
    return [f"{format_name} does not keep: {', '.join(lost)}."] if lost else []
