"""The frame grid, the frequency bins, and sound described on them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike, NDArray

from singer_studio.samples import SAMPLE_RATE as SAMPLE_RATE
from singer_studio.samples import Floats as Floats

FRAME_SAMPLES = 441
FRAME_S = FRAME_SAMPLES / SAMPLE_RATE
ENVELOPE_BINS = 80
FLOOR_DB = -120.0


def hz_to_mel(hz: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(1127.0 * np.log1p(np.asarray(hz) / 700.0))


def midi_to_hz(pitch_midi: ArrayLike) -> Floats:
    return np.asarray(440.0 * 2.0 ** ((np.asarray(pitch_midi) - 69.0) / 12.0), np.float32)


def hz_to_midi(f0_hz: ArrayLike) -> Floats:
    return np.asarray(69.0 + 12.0 * np.log2(np.asarray(f0_hz) / 440.0), np.float32)


_TOP_MEL = float(hz_to_mel(SAMPLE_RATE / 2))
ENVELOPE_HZ = 700.0 * np.expm1(np.linspace(0.0, _TOP_MEL, ENVELOPE_BINS) / 1127.0)
APERIODICITY_HZ = np.arange(1, 6) * 3000.0


def envelope_bin(hz: ArrayLike) -> NDArray[np.float64]:
    """The fractional envelope bin of each frequency."""
    return hz_to_mel(hz) * ((ENVELOPE_BINS - 1) / _TOP_MEL)


@dataclass(frozen=True)
class Frames:
    """WORLD features. Frame `t` is centred on sample `t * FRAME_SAMPLES`.

    Attributes:
        f0_hz: (T,), positive throughout: it is interpolated across unvoiced frames.
        voicing: (T,), from 0 (noise only) to 1.
        envelope_db: (T, ENVELOPE_BINS), power density; white noise of variance 1 is 0 dB.
        aperiodicity_db: (T, 5), the share of a voiced frame's power that is noise; 0 or less.
    """

    f0_hz: Floats
    voicing: Floats
    envelope_db: Floats
    aperiodicity_db: Floats

    def __len__(self) -> int:
        return len(self.f0_hz)

    def __getitem__(self, span: slice) -> "Frames":
        return Frames(
            self.f0_hz[span], self.voicing[span], self.envelope_db[span], self.aperiodicity_db[span]
        )

    @staticmethod
    def join(parts: "Sequence[Frames]") -> "Frames":
        names = (field.name for field in fields(Frames))
        return Frames(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))
