"""A take's pitch, and where it can be trusted."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import median_filter

from singer_studio.features.frames import FRAME_S, Floats, hz_to_midi
from singer_studio.vocoder.pitch import track_pitch

# No one sings so many semitones away and back within half of so many frames.
_SLIPS = ((61, 15.0), (25, 9.5), (15, 4.0))


@dataclass(frozen=True)
class Contour:
    """(T,) each. `pitch_midi` is joined by lines across the frames that are not `voiced`."""

    pitch_midi: NDArray[np.float64]
    voiced: NDArray[np.bool_]

    def keeping(self, trusted: NDArray[np.bool_]) -> "Contour":
        """The contour with only these of its voiced frames."""
        frames = np.flatnonzero(self.voiced & trusted)
        if not len(frames):
            return Contour(self.pitch_midi, self.voiced & trusted)
        joined = np.interp(np.arange(len(trusted)), frames, self.pitch_midi[frames])
        return Contour(joined, self.voiced & trusted)


def track_contour(samples: Floats) -> Contour:
    """Without the brief octave slips and creaks that another voice should not copy."""
    f0_hz, voiced = track_pitch(samples)
    pitch_midi = hz_to_midi(f0_hz).astype(np.float64)
    for frames, semitones in _SLIPS:
        sung = pitch_midi[voiced]
        voiced[np.flatnonzero(voiced)] = (
            np.abs(sung - median_filter(sung, frames, mode="mirror")) < semitones
        )
    return Contour(pitch_midi, voiced).keeping(voiced)


def frames_of(start_s: float, end_s: float) -> slice:
    """The frames of a span: at least one."""
    first = int(start_s / FRAME_S + 0.5)
    return slice(first, max(int(end_s / FRAME_S + 0.5), first + 1))
