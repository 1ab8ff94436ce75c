"""Changing the sample rate of a stream."""

import numpy as np
import soxr

from singer_studio.samples import Floats


class Resampler:
    """Converts consecutive blocks of (samples, channels). Equal rates pass through untouched."""

    def __init__(self, from_rate: int, to_rate: int, channels: int) -> None:
        self._stream = None
        if from_rate != to_rate:
            self._stream = soxr.ResampleStream(from_rate, to_rate, channels)

    def convert(self, block: Floats, *, last: bool = False) -> Floats:
        """What is ready of the output; `last` flushes the rest."""
        if self._stream is None:
            return block
        converted: Floats = self._stream.resample_chunk(np.ascontiguousarray(block), last=last)
        return converted
