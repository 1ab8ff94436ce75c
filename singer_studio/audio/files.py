"""Reading sound files of any rate and channel count."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soundfile

from singer_studio.audio.resampling import Resampler
from singer_studio.errors import InputError
from singer_studio.samples import SAMPLE_RATE, Floats

AUDIO_SUFFIXES = (".wav", ".flac", ".ogg", ".opus", ".mp3", ".aif", ".aiff")
MIN_RATE = 4_000
_BLOCK_SAMPLES = 1 << 16


def read_mono(path: Path) -> Floats:
    """The whole file at 44.1 kHz, (samples,), as the mean of its channels."""
    blocks = [block.mean(axis=1) for block in read_blocks(path)]
    return np.concatenate(blocks)


def source_rate(path: Path) -> int:
    """The sample rate that the file is stored at."""
    with _opened(path) as file:
        return int(file.samplerate)


def duration_s(path: Path) -> float:
    """The length that the file's header states, without decoding it."""
    with _opened(path) as file:
        return float(file.frames / file.samplerate)


def read_blocks(path: Path) -> Iterator[Floats]:
    """The file at 44.1 kHz in one or more consecutive blocks of (samples, channels)."""
    with _opened(path) as file:
        resampler = Resampler(file.samplerate, SAMPLE_RATE, file.channels)
        while len(block := file.read(_BLOCK_SAMPLES, dtype="float32", always_2d=True)):
            if not np.isfinite(block).all():
                raise InputError(f"{path}: is damaged: some of its samples are not numbers")
            yield resampler.convert(block)
        yield resampler.convert(block, last=True)


class _ForwardFile(soundfile.SoundFile):  # type: ignore[misc]
    """soundfile seeks after each read of a seekable file, and a seek makes an MP3 glitch."""

    def seekable(self) -> bool:
        return False


@contextmanager
def _opened(path: Path) -> Iterator[soundfile.SoundFile]:
    try:
        # Python names the reason why a file cannot be opened; libsndfile says "System error".
        path.open("rb").close()
        with _ForwardFile(path) as file:
            if file.samplerate < MIN_RATE:
                raise InputError(f"{path}: its sample rate of {file.samplerate} Hz is too low")
            yield file
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    except (soundfile.LibsndfileError, TypeError) as error:  # TypeError: a headerless .raw
        raise InputError(
            f"{path}: is damaged, or is not WAV, FLAC, OGG, Opus, MP3 or AIFF audio"
        ) from error
