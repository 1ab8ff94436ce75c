"""Cutting a part into pieces that are sung and cached apart, so that an edit reaches only so far.

The cuts lie on a grid in song time, where no edit moves them. The network starts each piece afresh,
a little early, and neighbouring pieces cross-fade.
"""

import hashlib
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from singer_studio.engine.controls import Controls, controls
from singer_studio.engine.excerpts import FADE_FRAMES, PIECE_FRAMES, Cuts
from singer_studio.engine.parts import Part
from singer_studio.model.conditions import Conditions, conditions
from singer_studio.samples import Floats
from singer_studio.score import Lane
from singer_studio.voices import Voice

_WARM_UP_FRAMES = 24
_LOOK_AHEAD_FRAMES = 12
_SHORTEST_FRAMES = 50


@dataclass(frozen=True, eq=False)
class Piece:
    """Its conditions and arrays span T frames, of which `start_frame` to `stop_frame` are heard.

    Attributes:
        key: a hash of all that it sounds of.
        first_frame: the song frame that the T frames start at.
        window: the gain at each frame that is heard, and at `stop_frame`.
    """

    key: bytes
    first_frame: int
    start_frame: int
    stop_frame: int
    cuts: Cuts
    seed: int
    conditions: Conditions
    shares: dict[Voice, Floats]
    lanes: dict[Lane, Floats]
    window: Floats


def cut(part: Part) -> list[Piece]:
    """The pieces of a part whose voices are all there, in order."""
    whole = controls(part)
    heard = np.flatnonzero(whole.gate) + whole.first_frame
    if not len(heard):
        return []
    asked = conditions(whole.line, part.seed, first_frame=whole.first_frame)
    before, after = part.cuts
    earliest = (before or int(heard[0])) + _SHORTEST_FRAMES
    latest = (after or int(heard[-1])) - _SHORTEST_FRAMES
    cuts = range(-(-earliest // PIECE_FRAMES) * PIECE_FRAMES, latest, PIECE_FRAMES)
    pieces = (_piece(whole, asked, part.seed, pair) for pair in pairwise([before, *cuts, after]))
    return [piece for piece in pieces if piece]


def _piece(whole: Controls, asked: Conditions, seed: int, cuts: Cuts) -> Piece | None:
    before, after = cuts
    low = 0 if before is None else before - _WARM_UP_FRAMES - whole.first_frame
    high = len(whole.gate) if after is None else after + _LOOK_AHEAD_FRAMES - whole.first_frame
    span, first_frame = slice(low, high), whole.first_frame + low
    frame = np.arange(first_frame, whole.first_frame + high)
    window = whole.gate[span].copy()
    if before is not None:
        window *= np.clip(0.5 + (frame - before) / (2 * FADE_FRAMES), 0, 1)
    if after is not None:
        window *= np.clip(0.5 + (after - frame) / (2 * FADE_FRAMES), 0, 1)
    heard = np.flatnonzero(window)
    if not len(heard):
        return None
    start, stop = max(int(heard[0]) - 1, 0), int(heard[-1]) + 1
    shares = {voice: share[span] for voice, share in whole.shares.items() if share[span].any()}
    lanes = {lane: values[span] for lane, values in whole.lanes.items() if values[span].any()}
    own = asked[span]
    names = (first_frame, cuts, seed, [(v.id, v.fingerprint) for v in shares], [*map(str, lanes)])
    key = hashlib.blake2b(own.digest() + repr(names).encode(), digest_size=16)
    for values in (window, *shares.values(), *lanes.values()):
        key.update(values.tobytes())
    return Piece(
        key.digest(),
        first_frame,
        first_frame + start,
        first_frame + stop,
        cuts,
        seed,
        own,
        shares,
        lanes,
        window[start : stop + 1],
    )
