"""Aligning speech to its words with pocketsphinx."""

import re
import threading

import numpy as np
import soxr
from pocketsphinx import Decoder

from singer_studio.errors import InputError
from singer_studio.features.frames import SAMPLE_RATE, Floats
from singer_studio.features.line import Segment
from singer_studio.features.phonemes import PHONEME_INDEX, SILENCE

_RATE = 16_000
_STEP_S = 0.01
_WINDOW_DELAY_S = 0.008  # its frames are named by their start, and are 25.6 ms long


_local = threading.local()


def _decoder() -> Decoder:
    if not hasattr(_local, "decoder"):
        _local.decoder = Decoder(lm=None, samprate=_RATE, bestpath=False, loglevel="FATAL")
    return _local.decoder


def align_speech(samples: Floats, text: str) -> list[Segment]:
    decoder = _decoder()
    words = re.findall(r"[a-z]+(?:'[a-z]+)?", text.lower())
    unknown = [word for word in words if decoder.lookup_word(word) is None]
    if unknown:
        raise InputError(f"not in the dictionary: {', '.join(unknown)}")
    low = soxr.resample(samples, SAMPLE_RATE, _RATE)
    pcm = (low * (20_000 / max(np.abs(low).max(), 1e-6))).astype(np.int16).tobytes()
    try:
        decoder.set_align_text(" ".join(words))
        _decode(decoder, pcm)
        decoder.set_alignment()
        _decode(decoder, pcm)
    except RuntimeError as error:
        raise InputError("the words do not match the audio") from error
    return [
        Segment(
            phone.name.lower() if phone.name.lower() in PHONEME_INDEX else SILENCE,
            phone.start * _STEP_S + _WINDOW_DELAY_S,
            (phone.start + phone.duration) * _STEP_S + _WINDOW_DELAY_S,
        )
        for word in decoder.get_alignment()
        for phone in word
    ]


def _decode(decoder: Decoder, pcm: bytes) -> None:
    decoder.start_utt()
    decoder.process_raw(pcm, full_utt=True)
    decoder.end_utt()
