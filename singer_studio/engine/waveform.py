"""The outline of a sound, for drawing."""

import numpy as np

from singer_studio.features.frames import FRAME_SAMPLES
from singer_studio.samples import Floats


def frame_peaks(samples: Floats) -> Floats:
    """The largest magnitude in each frame of (samples,) or (samples, channels), whole frames."""
    peaks: Floats = np.abs(samples).reshape(len(samples) // FRAME_SAMPLES, -1).max(axis=1)
    return peaks
