"""Small songs to edit."""

from singer_studio.score import Note, Song, Track


def song_of(*notes):
    return Song(tracks=(Track(id=1, notes=notes),))


def melody(*lyrics, length_tick=480):
    """Touching notes from tick 480 on, which climb in whole tones from C4, four at a time."""
    return song_of(
        *(
            Note(index + 1, 480 + index * length_tick, length_tick, 60 + index % 4 * 2, lyric)
            for index, lyric in enumerate(lyrics)
        )
    )


def spans(song):
    return [(note.start_tick, note.end_tick) for note in song.tracks[0].notes]
