"""A part is a phrase with all else that it sounds of: its voices, curves and seed."""

import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from operator import itemgetter

from singer_studio.engine.cast import Cast
from singer_studio.engine.excerpts import FADE_FRAMES, Cuts, Excerpt
from singer_studio.features.frames import FRAME_S
from singer_studio.performance import Phrase
from singer_studio.score import Curve, Lane, TempoMap, Track
from singer_studio.voices import Voice

# Sound fades in over the first and out over the second, beyond a phrase's own phonemes.
ATTACK_FRAMES = 2
RELEASE_FRAMES = 6
# How far outside its bounds a phrase is still performed, so that curves there matter to it.
_REACH_S = 0.5


@dataclass(frozen=True)
class Part:
    """Equal parts sound the same. A voice that is missing is the reason why, as a string.

    Attributes:
        cuts: where it starts and stops being heard, if the phrase is an excerpt of a longer one.
        voices: one for each note of the phrase.
        curves: only the points that bear on the phrase, and only lanes that are not neutral.
    """

    phrase: Phrase
    cuts: Cuts
    voices: tuple[Voice | str, ...]
    blend_voice: Voice | str | None
    curves: tuple[Curve, ...]
    tempo_map: TempoMap | None
    seed: int

    @property
    def start_frame(self) -> int:
        if self.cuts[0] is not None:
            return self.cuts[0] - FADE_FRAMES
        return max(math.floor(self.phrase.start_s / FRAME_S) - ATTACK_FRAMES - 1, 0)

    @property
    def stop_frame(self) -> int:
        if self.cuts[1] is not None:
            return self.cuts[1] + FADE_FRAMES
        return math.ceil(self.phrase.end_s / FRAME_S) + RELEASE_FRAMES + 1

    @property
    def missing(self) -> str | None:
        """Why the part cannot be sung, if one of its voices is not installed."""
        return next((v for v in (*self.voices, self.blend_voice) if isinstance(v, str)), None)


def make_part(excerpt: Excerpt, track: Track, tempo_map: TempoMap, cast: Cast) -> Part:
    phrase, curves = excerpt.phrase, {}
    if track.curves:
        start_tick = tempo_map.tick(phrase.start_s - _REACH_S)
        end_tick = tempo_map.tick(phrase.end_s + _REACH_S)
        clipped = (_clipped(curve, start_tick, end_tick) for curve in track.curves)
        curves = {c.lane: c for c in clipped if any(value for _, value in c.points)}
    if track.blend_voice is None:
        curves.pop(Lane.BLEND, None)
    return Part(
        phrase,
        excerpt.cuts,
        tuple(cast.find(note.voice or track.voice) for note in phrase.notes),
        cast.find(track.blend_voice) if Lane.BLEND in curves else None,
        tuple(curves.values()),
        tempo_map if curves else None,
        track.seed,
    )


def _clipped(curve: Curve, start_tick: float, end_tick: float) -> Curve:
    first = bisect_right(curve.points, start_tick, key=itemgetter(0))
    last = bisect_left(curve.points, end_tick, key=itemgetter(0))
    return Curve(curve.lane, curve.points[max(first - 1, 0) : last + 1])
