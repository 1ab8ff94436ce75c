"""The Viterbi search for which sounds were sung, and roughly when."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter1d
from scipy.special import logsumexp

from singer_studio.corpus.align.graph import UNLISTED, Arc
from singer_studio.corpus.align.network import Heard
from singer_studio.features.frames import Floats
from singer_studio.features.phonemes import CONSONANTS, PAUSES, PHONEMES, VOWELS

STEP_FRAMES = 2
_NARROWEST_WINDOW_ARCS = 3000
_AFFORDABLE_CELLS = 80_000_000
_STEPS_PER_WINDOW = 100
_ACOUSTIC_WEIGHT = 0.4
_ONSET_WEIGHT = 0.7
_UNLISTED_HANDICAP = 2.0
_HELD_HANDICAP = 3.2
_HELD_FRAMES = 31
_HELD_BELOW_LOGIT = -1.0
_KIN_SHARE = 0.03
_HELD_KIN_SHARE = 1.0
_KINDS = [[phoneme in kind for phoneme in PHONEMES] for kind in (PAUSES, VOWELS, CONSONANTS)]
_STAY_COST = np.array([0.1 * (phoneme in CONSONANTS) for phoneme in PHONEMES] + [0], np.float32)


class Visit(NamedTuple):
    arc: Arc
    first_frame: int


def sound_scores(heard: Heard) -> Floats:
    """(T, len(PHONEMES) + 1): how well each frame fits each sound, UNLISTED last."""
    scores = np.empty((len(heard), UNLISTED + 1), np.float32)
    # Singers bend vowels and swallow consonants, so a phoneme gets some credit for its kin. A held
    # sound repeats one piece of evidence, and if it fits badly it is still seldom another word.
    held = maximum_filter1d(heard.onset_logit, _HELD_FRAMES) < _HELD_BELOW_LOGIT
    share = np.log(np.where(held, _HELD_KIN_SHARE, _KIN_SHARE))[:, None]
    for kind in _KINDS:
        members = heard.log_posterior[:, kind]
        kin = logsumexp(members, axis=1, keepdims=True) + share
        scores[:, np.flatnonzero(kind)] = np.logaddexp(members, kin)
    handicap = np.where(held, _HELD_HANDICAP, _UNLISTED_HANDICAP)
    scores[:, UNLISTED] = scores[:, len(PAUSES) : UNLISTED].max(axis=1) - handicap
    return scores


def best_path(arcs: Sequence[Arc], heard: Heard) -> list[Visit] | None:
    """The likeliest way through `arcs`, or None if the recording ends before any does.

    In a long recording only a window of arcs around the best one is searched, so time grows with
    its length and not with its square.
    """
    steps = len(heard) // STEP_FRAMES
    whole = slice(steps * STEP_FRAMES)
    fit = sound_scores(heard)[whole].reshape(steps, STEP_FRAMES, UNLISTED + 1).sum(axis=1)
    fit = fit * _ACOUSTIC_WEIGHT - _STAY_COST
    onset = heard.onset_logit[whole].reshape(steps, STEP_FRAMES).max(axis=1) * _ONSET_WEIGHT
    source, target, sound, cost, _ = (np.array(column) for column in zip(*arcs, strict=True))
    score = np.full(len(arcs), -np.inf)
    reached = np.full(target[-1] + 1, -np.inf)
    reached[0] = 0.0
    trail = []
    low, width = 0, max(_NARROWEST_WINDOW_ARCS, _AFFORDABLE_CELLS // max(steps, 1))
    for first in range(0, steps, _STEPS_PER_WINDOW):
        centre = min(int(score.argmax()) - width // 3, len(arcs) - width)
        low = max(low, int(np.searchsorted(target, target[max(centre, 0)])))
        window = slice(low, low + width)
        score[:low] = reached[: target[low]] = -np.inf
        junctions, starts = np.unique(target[window], return_index=True)
        live = score[window]
        for step in range(first, min(first + _STEPS_PER_WINDOW, steps)):
            entering = reached.take(source[window]) - cost[window] + onset[step]
            entered = entering > live
            np.maximum(live, entering, out=live)
            live += fit[step].take(sound[window])
            reached[junctions] = np.maximum.reduceat(live, starts)
            won = live == reached.take(target[window])
            trail.append((low, np.packbits(entered), np.packbits(won)))
    if not trail or reached[-1] == -np.inf:
        return None

    visits = []
    junction, index = target[-1], None
    for step, (low, entered, won) in reversed(list(enumerate(trail))):
        if index is None:
            winners = low + np.flatnonzero(np.unpackbits(won))
            index = winners[target[winners] == junction][0]
        if np.unpackbits(entered)[index - low]:
            visits.append(Visit(arcs[index], step * STEP_FRAMES))
            junction, index = source[index], None
    return visits[::-1]


def misfits(visits: Sequence[Visit], heard: Heard) -> list[float]:
    """How much worse each visit's sound fits than the best sounds would, in nats a frame."""
    scores = sound_scores(heard)
    loss = scores.max(axis=1, keepdims=True) - scores
    spans = pairwise([*(visit.first_frame for visit in visits), len(heard)])
    return [
        float(loss[first:end, visit.arc.sound].mean())
        for visit, (first, end) in zip(visits, spans, strict=True)
    ]
