"""A line as the per-frame inputs of the networks."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from singer_studio.features.frames import FRAME_S, Floats
from singer_studio.features.line import Line
from singer_studio.features.noise import frame_hashes
from singer_studio.features.phonemes import PHONEME_INDEX, PHONEMES, SILENCE, VOWELS

CONTEXT = 3  # the previous phoneme, this one and the next

_CLOCKS_S = np.array([0.04, 0.12, 0.5])
_IS_VOWEL = np.array([phoneme in VOWELS for phoneme in PHONEMES])
_EDGE_S = 0.15
_LONGEST_S = 1.0
TIMING_CHANNELS = 2 * len(_CLOCKS_S) + 3


@dataclass(frozen=True)
class Conditions:
    """A frame's conditions depend on nothing further off than its own phoneme's neighbours.

    Attributes:
        phonemes: (T, CONTEXT), indices into `PHONEMES`.
        timing: (T, TIMING_CHANNELS), where the frame is in its phoneme, and whether it is spoken.
        noise: (T,), random bits.
    """

    phonemes: NDArray[np.int64]
    timing: Floats
    pitch_midi: Floats
    effort_db: Floats
    noise: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.phonemes)

    def __getitem__(self, frames: slice | NDArray[np.intp]) -> "Conditions":
        return Conditions(*(getattr(self, field.name)[frames] for field in fields(self)))

    @property
    def phoneme(self) -> NDArray[np.int64]:
        return self.phonemes[..., CONTEXT // 2]

    @property
    def held(self) -> Floats:
        """(T,), 1 well inside a vowel, falling to 0 at its edges."""
        since, until = self.timing[:, 1], self.timing[:, len(_CLOCKS_S) + 1]
        return np.asarray(_IS_VOWEL[self.phoneme] * (1 - since) * (1 - until), np.float32)

    @staticmethod
    def join(parts: "Sequence[Conditions]") -> "Conditions":
        names = (field.name for field in fields(Conditions))
        return Conditions(*(np.concatenate([getattr(p, name) for p in parts]) for name in names))

    def digest(self) -> bytes:
        content = hashlib.sha1()
        for field in fields(self):
            content.update(np.ascontiguousarray(getattr(self, field.name)).data)
        return content.digest()


def conditions(
    line: Line, noise_seed: int, *, first_frame: int = 0, spoken: bool = False
) -> Conditions:
    """The noise of frame `t` comes from `noise_seed` and `first_frame + t`."""
    count = len(line.pitch_midi)
    names = [SILENCE, *(segment.phoneme for segment in line.segments), SILENCE]
    indices = np.array([PHONEME_INDEX[name] for name in names], np.int64)
    starts_s, ends_s = np.array([(s.start_s, s.end_s) for s in line.segments]).T
    times_s = np.arange(count) * FRAME_S
    at = np.maximum(np.searchsorted(starts_s, times_s + 1e-6) - 1, 0)

    # A rest has no length and no far edge: it may be cut anywhere.
    silent = indices[1:-1] == PHONEME_INDEX[SILENCE]
    starts_s[0] -= _LONGEST_S * silent[0]
    ends_s[-1] += _LONGEST_S * silent[-1]
    since_s = np.maximum(times_s - starts_s[at], 0.0).round(5)
    until_s = np.maximum(ends_s[at] - times_s, 0.0).round(5)
    # Even through a short phoneme; in a long one it waits at the middle, which is what holds a
    # diphthong's first vowel and keeps a ten-second note steady.
    begun, left = np.minimum(since_s, _EDGE_S), np.minimum(until_s, _EDGE_S)
    timing = np.column_stack(
        [
            np.maximum(1.0 - since_s[:, None] / _CLOCKS_S, 0.0) ** 2,
            np.maximum(1.0 - until_s[:, None] / _CLOCKS_S, 0.0) ** 2,
            (begun - left) / (begun + left + 1e-6),
            np.log(np.clip(since_s + until_s, 0.02, _LONGEST_S) / 0.15) / 2.0,
            np.full(count, float(spoken)),
        ]
    )
    return Conditions(
        phonemes=indices[at[:, None] + np.arange(CONTEXT)],
        timing=timing.astype(np.float32),
        pitch_midi=np.asarray(line.pitch_midi, np.float32),
        effort_db=np.asarray(line.effort_db, np.float32),
        noise=frame_hashes(noise_seed, first_frame, count),
    )
