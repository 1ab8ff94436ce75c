"""Reading values off spectral envelopes."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from singer_studio.features.frames import ENVELOPE_HZ, SAMPLE_RATE, Floats, envelope_bin

FFT_SIZE = 2048
FFT_HZ = np.fft.rfftfreq(FFT_SIZE, 1 / SAMPLE_RATE)

_DB_TO_LOG = np.float32(np.log(10.0) / 10.0)
_BIN_SHARE = (np.gradient(ENVELOPE_HZ) / (SAMPLE_RATE / 2)).astype(np.float32)
_PEAK_ROOM_DB = np.float32(4.0)
_RESOLVED_HARMONICS = np.arange(1, 13, dtype=np.float32)


def interpolation_matrix(positions: ArrayLike, size: int) -> NDArray[np.float64]:
    """The (size, P) matrix that reads `size` values at P fractional positions."""
    distance = np.abs(np.clip(positions, 0, size - 1) - np.arange(size)[:, None])
    return np.asarray(np.maximum(1.0 - distance, 0.0))


def read_at(values: Floats, positions: ArrayLike) -> Floats:
    """Each row of `values`, (T, N), read at its own fractional positions, (T, P)."""
    size = values.shape[1]
    clipped = np.clip(np.asarray(positions, np.float32), 0, size - 1)
    lower = np.minimum(clipped.astype(np.intp), size - 2)
    share = clipped - lower.astype(np.float32)
    flat, index = values.ravel(), lower + size * np.arange(len(values))[:, None]
    below = flat[index]
    return np.asarray(below + share * (flat[index + 1] - below))


def shift_formants(envelope_db: Floats, semitones: ArrayLike) -> Floats:
    """The envelope, (T, bins), moved along frequency by one amount or by one for each frame."""
    ratio = 2.0 ** (-np.reshape(semitones, (-1, 1)) / 12.0)
    return read_at(envelope_db, envelope_bin(ENVELOPE_HZ * ratio))


def without_unsung_peaks(envelope_db: Floats, f0_hz: Floats) -> Floats:
    """The envelope, cut down where it stands far above the harmonics on either side.

    On a high note a formant can fall between two harmonics, where only noise would sound it.
    """
    f0 = f0_hz[:, None]
    harmonics_db = read_at(envelope_db, envelope_bin(f0 * _RESOLVED_HARMONICS))
    number = ENVELOPE_HZ.astype(np.float32) / f0
    ceiling_db = read_at(harmonics_db, number - 1) + _PEAK_ROOM_DB
    return np.where(
        number < _RESOLVED_HARMONICS[-1], np.minimum(envelope_db, ceiling_db), envelope_db
    )


def level_db(envelope_db: Floats, f0_hz: Floats, voicing: Floats) -> Floats:
    """The power, (T,), that each frame has once synthesised.

    A voiced frame sounds only at its harmonics, so the same envelope is louder on some notes than
    on others. Above the first dozen harmonics their sum and the integral agree.
    """
    power = np.exp(envelope_db * _DB_TO_LOG)
    f0 = f0_hz[:, None]
    harmonics_hz = f0 * _RESOLVED_HARMONICS
    harmonics = np.exp(read_at(envelope_db, envelope_bin(harmonics_hz)) * _DB_TO_LOG)
    harmonics *= harmonics_hz < SAMPLE_RATE / 2
    above = harmonics_hz[:, -1:] + f0 / 2 < ENVELOPE_HZ
    voiced = harmonics.sum(axis=1) * f0_hz / (SAMPLE_RATE / 2) + (power * above) @ _BIN_SHARE
    total = voicing * voiced + (1 - voicing) * (power @ _BIN_SHARE)
    return np.asarray(10.0 * np.log10(total + 1e-14), np.float32)
