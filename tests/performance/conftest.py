import pytest

from singer_studio.performance import perform, phrases
from singer_studio.score import Note, Tempo, TempoMap, Track


@pytest.fixture
def melody():
    """Legato notes from a lyric each. At the default tempo a beat is 480 ticks and 0.5 s."""

    def build(lyrics, pitches=(60, 64, 62, 67), length=480, start=960):
        lyrics = lyrics.split() if isinstance(lyrics, str) else lyrics
        return [
            Note(i + 1, start + i * length, length, pitches[i % len(pitches)], lyric)
            for i, lyric in enumerate(lyrics)
        ]

    return build


@pytest.fixture
def sing():
    """The performance of notes that make one phrase."""

    def run(notes, bpm=120.0, **settings):
        track = Track(1, notes=tuple(notes), **settings)
        (phrase,) = phrases(track, TempoMap((Tempo(0, bpm),)))
        return perform(phrase)

    return run
