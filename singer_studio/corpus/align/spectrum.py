"""What the aligner hears: a log-mel spectrogram of the band that every microphone has."""

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from singer_studio.features.frames import FRAME_S, SAMPLE_RATE, Floats, hz_to_mel

BANDS = 56
_RATE = 16_000
_HOP = round(_RATE * FRAME_S)
_WINDOW = np.hanning(402)[1:-1].astype(np.float32)
_FFT_SIZE = 512
_FRAMES_AT_ONCE = 4096
_FLOOR = 1e-7
BIN_HZ = np.fft.rfftfreq(_FFT_SIZE, 1 / _RATE)


def power_spectrum(samples: Floats) -> Floats:
    """(T, len(BIN_HZ)) of mono 44.1 kHz samples, scaled so that loud frames sum to about 1."""
    padded = np.pad(soxr.resample(samples, SAMPLE_RATE, _RATE), len(_WINDOW) // 2)
    windows = sliding_window_view(padded, len(_WINDOW))[::_HOP]
    power = np.empty((len(windows), len(BIN_HZ)), np.float32)
    for first in range(0, len(windows), _FRAMES_AT_ONCE):
        span = slice(first, first + _FRAMES_AT_ONCE)
        power[span] = np.abs(np.fft.rfft(windows[span] * _WINDOW, _FFT_SIZE)) ** 2
    power[:, :2] = 0.0
    totals = power.sum(axis=1)
    # Weighted by amplitude, so that long rests do not lower the reference.
    weights = np.sqrt(totals) + 1e-9
    power /= np.quantile(totals, 0.5, weights=weights, method="inverted_cdf") + 1e-6
    return power


def mel_filters(warp: float = 1.0) -> Floats:
    """(len(BIN_HZ), BANDS) triangles. A `warp` above 1 moves the sound up in frequency."""
    edges = np.linspace(hz_to_mel(60.0), hz_to_mel(7400.0), BANDS + 2)
    warped_hz = np.interp(BIN_HZ, [0, 5000, 8000], [0, 5000 * warp, 8000])
    distance = np.abs(hz_to_mel(warped_hz)[:, None] - edges[1:-1]) / (edges[1] - edges[0])
    return np.asarray(np.maximum(1 - distance, 0), np.float32)


def compress(mel_power: Floats) -> Floats:
    """Band powers as the network's input, roughly within ±2."""
    return np.asarray((np.log(mel_power + _FLOOR) + 9.0) / 4.0, np.float32)
