"""Exact onsets for a known sequence of sounds, weighing how long each is likely to last."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from singer_studio.corpus.align.network import Heard
from singer_studio.corpus.align.search import Visit, sound_scores
from singer_studio.features.frames import FRAME_S
from singer_studio.features.phonemes import AFFRICATES, FRICATIVES, PAUSES, PHONEMES, VOWELS

_REACH_FRAMES = 60
_ACOUSTIC_WEIGHT = 0.25


def _usual_length(phoneme: str) -> tuple[float, float]:
    """The median in seconds, and the standard deviation of its logarithm."""
    if phoneme in PAUSES:
        return 0.25, 1.2
    if phoneme in VOWELS:
        return 0.2, 0.9
    return (0.11, 0.55) if phoneme in FRICATIVES | AFFRICATES else (0.08, 0.6)


_LENGTHS = [*map(_usual_length, PHONEMES), (2.0, 2.0)]


def place_onsets(visits: Sequence[Visit], heard: Heard) -> NDArray[np.float64]:
    """Each visit's onset in seconds: the median of its posterior, by forward-backward."""
    totals = np.pad(np.cumsum(sound_scores(heard), axis=0, dtype=np.float64), ((1, 0), (0, 0)))
    onset = np.append(heard.onset_logit, 0.0)
    reach = np.arange(-_REACH_FRAMES, _REACH_FRAMES + 1)
    nearby = (visit.first_frame + reach for visit in visits[1:])
    inner = [frames[(frames > 0) & (frames < len(heard))] for frames in nearby]
    candidates = [np.array([0]), *inner, np.array([len(heard)])]

    def span_scores(index: int) -> NDArray[np.float64]:
        """(starts, ends) for visit `index`."""
        starts, ends = candidates[index][:, None], candidates[index + 1]
        sound = visits[index].arc.sound
        median_s, spread = _LENGTHS[sound]
        log_length = np.log(np.maximum(ends - starts, 1) * (FRAME_S / median_s))
        length = -0.5 * (log_length / spread) ** 2 - log_length
        fit = totals[ends, sound] - totals[starts, sound]
        scores = _ACOUSTIC_WEIGHT * fit + length + onset[ends]
        return np.where(ends > starts, scores, -1e9)

    before = [np.zeros(1)]
    for index in range(len(visits) - 1):
        before.append(_log_sum(before[-1][:, None] + span_scores(index)))
    after = np.zeros(1)
    onsets_s = np.zeros(len(visits))
    for index in range(len(visits) - 1, 0, -1):
        after = _log_sum((span_scores(index) + after).T)
        posterior = before[index] + after
        mass = np.cumsum(np.r_[0, np.exp(posterior - posterior.max())])
        # A frame's onset lies between its centre and the centre of the frame before.
        frames = np.r_[candidates[index][0] - 1, candidates[index]]
        onsets_s[index] = np.interp(mass[-1] / 2, mass, frames) * FRAME_S
    return onsets_s


def _log_sum(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """logsumexp down the columns, at a fraction of scipy's cost on small arrays."""
    peak = scores.max(axis=0)
    return np.asarray(peak + np.log(np.exp(np.maximum(scores - peak, -50)).sum(axis=0)))
