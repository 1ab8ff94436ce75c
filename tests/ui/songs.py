"""Small songs for tests of the window."""

import numpy as np
import soundfile

from singer_studio.formats import write_song
from singer_studio.score import Note, Song, Track
from singer_studio.vocoder.pitch import track_pitch

RATE = 44_100


def short_song(pitches=(60, 64), **track_fields):
    """A beat's rest, then a beat of "la" on each pitch."""
    notes = tuple(Note(n, 480 * n, 480, pitch) for n, pitch in enumerate(pitches, 1))
    return Song(tracks=(Track(1, notes=notes, **track_fields),))


def saved(path, song=None):
    write_song(song or short_song(), path)
    return path


def piano_file(path, chords=((48, 55, 64),), chord_s=1.0):
    """Plucked chords, as a backing track."""
    time_s = np.arange(round(chord_s * RATE)) / RATE
    decay = np.exp(-3 * time_s) * np.minimum(time_s * 200, 1) * np.minimum(time_s[::-1] * 200, 1)
    hz = 440 * 2 ** ((np.array(chords) - 69) / 12)
    sound = 0.08 * decay * np.sin(2 * np.pi * hz[..., None] * time_s).sum(axis=1)
    soundfile.write(path, sound.ravel(), RATE)
    return path


def onset_s(samples):
    return np.argmax(np.abs(samples).max(axis=1) > 1e-3) / RATE


def sung_pitches(samples, *spans_s):
    """The median MIDI pitch of (samples, 2) in each (start, end)."""
    f0_hz, _ = track_pitch(samples.mean(axis=1).astype(np.float32))
    medians = [np.median(f0_hz[round(100 * start) : round(100 * end)]) for start, end in spans_s]
    return list(69 + 12 * np.log2(np.array(medians) / 440))
