"""Test lines: sentences that no recogniser knows by heart, each on a melody within A3-A4."""

import random
import re
from dataclasses import replace
from pathlib import Path

import singer_studio
from singer_studio.engine.mixdown import render_mix
from singer_studio.samples import Floats
from singer_studio.score import TICKS_PER_BEAT, Note, Song, Tempo, TempoMap, Track
from singer_studio.voices import Voice

_LOW_MIDI = 57
_MIDDLE_MIDI = 63
_MAJOR = (0, 2, 4, 5, 7, 9, 11, 12)


def read_lines(folder: Path | None = None) -> list[Song]:
    """The MIDI files of a folder, or the model-written sentences beside this file."""
    if folder:
        return [singer_studio.load(path) for path in sorted(folder.glob("*.mid"))]
    sentences = Path(__file__).with_suffix(".txt").read_text().splitlines()
    return [_set_to_music(sentence) for sentence in sentences]


def words(line: Song) -> str:
    return " ".join(note.lyric for note in line.tracks[0].notes).replace("- ", "")


def centring(voice: Voice) -> int:
    """The semitones that put the lines' octave in the middle of the voice's range."""
    return round((voice.low + voice.high) / 2 - _MIDDLE_MIDI)


def transposed(song: Song, semitones: int) -> Song:
    (track,) = song.tracks
    notes = tuple(replace(note, pitch_midi=note.pitch_midi + semitones) for note in track.notes)
    return replace(song, tracks=(replace(track, notes=notes),))


def sing(song: Song, voice: Voice) -> Floats:
    """Mono samples."""
    samples: Floats = render_mix(song, voice).mean(axis=1)
    return samples


def _set_to_music(sentence: str) -> Song:
    chance = random.Random(sentence)
    syllables = re.findall(r"[^ -]+-?", sentence)
    notes, tick, degree = [], TICKS_PER_BEAT, chance.randrange(len(_MAJOR))
    for number, syllable in enumerate(syllables, 1):
        beats = 2 if number == len(syllables) else chance.choice((0.5, 0.5, 0.5, 1, 1, 1, 1.5))
        length_tick = round(beats * TICKS_PER_BEAT)
        notes.append(Note(number, tick, length_tick, _LOW_MIDI + _MAJOR[degree], syllable))
        tick += length_tick
        degree = min(max(degree + chance.randint(-2, 2), 0), len(_MAJOR) - 1)
    tempo = Tempo(0, chance.choice((84, 96, 108, 120)))
    return Song((Track(1, notes=tuple(notes)),), TempoMap((tempo,)))
