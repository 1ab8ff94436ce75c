"""What sound is, everywhere in the package: float32 samples at 44.1 kHz."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

SAMPLE_RATE = 44_100
