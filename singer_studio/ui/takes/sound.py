"""A take, ready to be drawn and played."""

from dataclasses import dataclass

import numpy as np

from singer_studio.engine.waveform import frame_peaks
from singer_studio.features.frames import FRAME_SAMPLES, hz_to_midi
from singer_studio.samples import SAMPLE_RATE, Floats
from singer_studio.vocoder.pitch import track_pitch


@dataclass(frozen=True)
class Sound:
    """`peaks` (1 at the loudest) and `pitch_midi` (NaN where unvoiced) have a value a frame."""

    samples: Floats
    peaks: Floats
    pitch_midi: Floats

    @property
    def duration_s(self) -> float:
        return len(self.samples) / SAMPLE_RATE

    @staticmethod
    def of(samples: Floats) -> "Sound":
        """Slow enough to be kept off the UI thread."""
        padded = np.pad(samples, (0, FRAME_SAMPLES - len(samples) % FRAME_SAMPLES))
        peaks = frame_peaks(padded)
        f0_hz, voiced = track_pitch(padded)
        pitch_midi = np.where(voiced, hz_to_midi(f0_hz), np.float32("nan"))[: len(peaks)]
        return Sound(samples, peaks / max(float(peaks.max()), 0.05), pitch_midi)


def clock(time_s: float) -> str:
    minutes, seconds = divmod(round(time_s), 60)
    return f"{minutes}:{seconds:02d}"
