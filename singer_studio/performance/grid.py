"""A phrase's notes, laid against its frames."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from singer_studio.features.frames import FRAME_S
from singer_studio.performance.phrase import Phrase
from singer_studio.performance.takes import Doubles


@dataclass(frozen=True)
class Grid:
    """For N notes and T frames. A note's frames run from its start to the next note's.

    Attributes:
        time_s: (T,), song time.
        note: (T,), the index of each frame's note.
        since_s: (T,), time since that note started; negative before the first.
        left_s: (T,), time until it ends; negative in a rest.
        start_s, length_s, rest_before_s: (N,); the first note's rest is infinite.
    """

    time_s: Doubles
    note: NDArray[np.intp]
    since_s: Doubles
    left_s: Doubles
    start_s: Doubles
    length_s: Doubles
    rest_before_s: Doubles


def lay_out(phrase: Phrase, first_frame: int, frames: int) -> Grid:
    start_s, end_s = np.array(phrase.spans_s).T
    time_s = np.arange(first_frame, first_frame + frames, dtype=np.float64) * FRAME_S
    note = np.searchsorted(start_s[1:], time_s, side="right")
    rest_s = np.append(np.inf, start_s[1:] - end_s[:-1])
    length_s = np.maximum(end_s - start_s, 1e-6)
    return Grid(
        time_s, note, time_s - start_s[note], end_s[note] - time_s, start_s, length_s, rest_s
    )


def ease(progress: Doubles) -> Doubles:
    """From 0 to 1 as `progress` goes from 0 to 1, smoothly, and level outside."""
    x = np.minimum(np.maximum(progress, 0.0), 1.0)
    return np.asarray(x * x * (3 - 2 * x))


def bump(progress: Doubles) -> Doubles:
    """From 0 up to 1 and back as `progress` goes from 0 to 1."""
    return ease(1 - np.abs(2 * progress - 1))
