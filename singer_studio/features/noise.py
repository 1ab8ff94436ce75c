"""Randomness that belongs to a frame, so that it does not change when its neighbours do."""

import numpy as np
from numpy.typing import NDArray


def frame_hashes(seed: int, first_frame: int, count: int) -> NDArray[np.int64]:
    """32 random bits for each frame, from the seed and the frame's number (SplitMix64)."""
    mixed = np.arange(first_frame, first_frame + count).astype(np.uint64)
    mixed = mixed * np.uint64(0x9E3779B97F4A7C15) + np.uint64(seed % 2**64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return (mixed >> np.uint64(32)).astype(np.int64)
