"""Small songs, and measurements of what they sound like."""

import time
from dataclasses import replace

import numpy as np

from singer_studio.score import Curve, Note, Song, Track, Vibrato

RATE = 44_100
STEADY = Vibrato(depth_cents=0.0)


def song_of(*notes, **track):
    """One exact, vibrato-free track at 120 bpm from `(start_s, length_s, pitch, lyric)` notes."""
    return Song(tracks=(track_of(1, *notes, **track),))


def track_of(track_id, *notes, **fields):
    made = tuple(
        Note(100 * track_id + n, round(at * 960), round(length * 960), pitch, lyric, vibrato=STEADY)
        for n, (at, length, pitch, lyric) in enumerate(notes)
    )
    return Track(track_id, notes=made, **{"expressiveness": 0.0, **fields})


def with_track(song, **fields):
    return replace(song, tracks=(replace(song.tracks[0], **fields), *song.tracks[1:]))


def with_note(song, index, **fields):
    notes = list(song.tracks[0].notes)
    notes[index] = replace(notes[index], **fields)
    return with_track(song, notes=tuple(notes))


def with_lane(song, lane, *points):
    """`points` are `(time_s, value)`."""
    curve = Curve(lane, tuple((round(at * 960), value) for at, value in points))
    return with_track(song, curves=(curve,))


def during(samples, start_s, end_s):
    part = samples[round(start_s * RATE) : round(end_s * RATE)]
    return part.mean(axis=1) if part.ndim == 2 else part


def level_db(samples):
    return 10 * np.log10(np.mean(np.square(samples, dtype=np.float64)) + 1e-20)


def difference_db(one, other):
    """The level of what differs, relative to the first."""
    return level_db(one - other) - level_db(one)


def spectrum(samples, size=None):
    """Frequencies, and the power at each."""
    size = size or len(samples)
    power = np.abs(np.fft.rfft(samples * np.hanning(len(samples)), size)) ** 2
    return np.fft.rfftfreq(size, 1 / RATE), power


def band_db(samples, low_hz, high_hz):
    hz, power = spectrum(samples)
    return 10 * np.log10(power[(hz >= low_hz) & (hz < high_hz)].sum() + 1e-20)


def pitch_midi(samples):
    """The pitch within C3 to C6 whose period repeats best; the shortest, if several do."""
    power = np.abs(np.fft.rfft(samples, 2 * len(samples))) ** 2
    likeness = np.fft.irfft(power, 16 * len(samples))[: 8 * RATE // 130]
    lags = np.arange(8 * RATE // 1050, len(likeness) - 1)
    peaks = lags[(likeness[lags] > likeness[lags - 1]) & (likeness[lags] >= likeness[lags + 1])]
    lag = peaks[likeness[peaks] > 0.93 * likeness[peaks].max()][0]
    return 69 + 12 * np.log2(8 * RATE / lag / 440)


def onset_s(samples, threshold=1e-6):
    return (
        np.flatnonzero(np.abs(samples).reshape(len(samples), -1).max(axis=1) > threshold)[0] / RATE
    )


def tone(hz, duration_s, rate=RATE, level=0.25):
    return (level * np.sin(2 * np.pi * hz * np.arange(round(duration_s * rate)) / rate)).astype("f")


def until(condition, timeout_s=60):
    deadline = time.monotonic() + timeout_s
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.005)
