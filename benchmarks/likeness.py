"""Speaker embeddings by Resemblyzer's encoder; the cosine of two is how alike they sound."""

import warnings
from collections.abc import Iterable
from functools import cache

import numpy as np
import soxr

from singer_studio.samples import SAMPLE_RATE, Floats

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import resemblyzer


@cache
def _encoder() -> resemblyzer.VoiceEncoder:
    return resemblyzer.VoiceEncoder("cpu", verbose=False)


def embed(clips: Iterable[Floats]) -> Floats:
    """One unit vector for all the clips."""
    prepared = (resemblyzer.preprocess_wav(soxr.resample(c, SAMPLE_RATE, 16_000)) for c in clips)
    embedding = _encoder().embed_speaker([clip for clip in prepared if len(clip)])
    return np.asarray(embedding, np.float32)
