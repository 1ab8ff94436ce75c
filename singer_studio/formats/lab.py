"""A song's phonemes as HTK labels, timed as they are sung."""

from pathlib import Path

from singer_studio.errors import InputError
from singer_studio.features.phonemes import SILENCE
from singer_studio.formats.wording import listed
from singer_studio.performance import perform, phrases
from singer_studio.score import Song

_UNITS_PER_S = 10_000_000


def write(song: Song, path: Path) -> tuple[bytes, list[str]]:
    """Labels hold one voice, so they are of the first track that would be heard."""
    tracks = [track for track in song.tracks if track.notes]
    if not tracks:
        raise InputError("the song has no notes to label")
    track = min(tracks, key=lambda each: (not each.solo, each.mute))
    rows: list[tuple[int, int, str]] = []
    for phrase in phrases(track, song.tempo_map):
        for sung in perform(phrase).phonemes:
            last = rows[-1][1] if rows else 0
            start, end = (round(time_s * _UNITS_PER_S) for time_s in (sung.start_s, sung.end_s))
            if start > last:
                rows.append((last, start, SILENCE))
            if end > max(start, last):
                rows.append((max(start, last), end, sung.phoneme))
    others = [each.name for each in tracks if each is not track]
    dropped = [f"Labels hold one track, {track.name}; left out: {listed(others)}."] * bool(others)
    return "".join(f"{start} {end} {phoneme}\n" for start, end, phoneme in rows).encode(), dropped
