"""The editor's own renders, standing in for a user's recordings."""

from dataclasses import dataclass
from functools import cache

import numpy as np

import singer_studio
from singer_studio.audio.writing import write_audio
from singer_studio.corpus.labels import write_labels
from singer_studio.corpus.prepare import analyse_take
from singer_studio.features.phonemes import PAUSES
from singer_studio.performance import perform, phrases
from singer_studio.score import TICKS_PER_BEAT, Note, Song, Track

LINES = (
    "sil-:60 ver:62 boats:64 are:65 drif-:67 ting:64 home:62 -:60",
    "keep:64 the:62 kit-:60 chen:62 can-:64 dle:67 bright:65",
    "sha-:67 dows:65 fol-:64 low:62 me:64 to:59 sleep:60",
)
TEXT = (
    "Silver boats are drifting home,",
    "keep the kitchen candle bright;",
    "Shadows follow me to sleep.",
)


def song_of(lines, beat_ticks=TICKS_PER_BEAT, transpose=0):
    """`lyric:pitch` notes of one beat each, with a rest of three beats between lines."""
    notes, tick = [], 2 * beat_ticks
    for line in lines:
        for written in line.split():
            lyric, pitch = written.split(":")
            notes.append(Note(len(notes) + 1, tick, beat_ticks, int(pitch) + transpose, lyric))
            tick += beat_ticks
        tick += 3 * beat_ticks
    return Song((Track(1, notes=tuple(notes)),))


def sung_phonemes(song):
    return [
        phoneme
        for phrase in phrases(song.tracks[0], song.tempo_map)
        for phoneme in perform(phrase).phonemes
        if phoneme.phoneme not in PAUSES
    ]


@dataclass(frozen=True)
class Rendered:
    song: Song
    samples: np.ndarray

    @property
    def notes(self):
        return self.song.tracks[0].notes


@cache
def record(song):
    samples = np.pad(singer_studio.render(song).mean(axis=1), (0, 22_050))
    samples.flags.writeable = False
    return Rendered(song, samples)


def verse():
    return record(song_of(LINES))


def first_line():
    return record(song_of(LINES[:1]))


def write_labelled(folder, names):
    """The first line under each name, as a WAV file with HTK labels."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        write_audio(folder / f"{name}.wav", first_line().samples)
        write_labels(folder / f"{name}.lab", sung_phonemes(first_line().song))


@cache
def utterance_of(song, name="take"):
    return analyse_take(name, "singer", record(song).samples, sung_phonemes(song))
