"""A phrase that goes on for minutes without a rest is performed in overlapping excerpts.

An edit then costs one excerpt, however long the phrase. A note's performance depends only on the
syllables beside it, so each excerpt agrees with the whole phrase between its own two cuts.
"""

from bisect import bisect_right
from dataclasses import replace
from itertools import islice, pairwise
from operator import itemgetter
from typing import NamedTuple

from singer_studio.features.frames import FRAME_S
from singer_studio.features.phonemes import PAUSES
from singer_studio.performance import Phrase

# With its warm-up and look-ahead, a piece fills five of the network's blocks exactly.
PIECE_FRAMES = 252
FADE_FRAMES = 6  # on either side of a cut

_EXCERPT_FRAMES = 8 * PIECE_FRAMES
_SHORTEST_FRAMES = 2 * PIECE_FRAMES
_CONTEXT_S = 1.5
_LONGEST_MELISMA = 64
_LONGEST_CONTEXT_S = 60.0

Cuts = tuple[int | None, int | None]
"""The song frames at which a stretch meets its neighbours; None at an end of the phrase."""


class Excerpt(NamedTuple):
    phrase: Phrase
    cuts: Cuts = (None, None)


class _Cut(NamedTuple):
    """The notes from `first` up to `stop` bear on the sound at `frame`."""

    frame: int | None
    first: int
    stop: int


def excerpts(phrase: Phrase) -> list[Excerpt]:
    """An ordinary phrase is its own single excerpt."""
    start, end = int(phrase.spans_s[0][0] / FRAME_S), int(phrase.spans_s[-1][1] / FRAME_S)
    if end - start < _EXCERPT_FRAMES:
        return [Excerpt(phrase)]
    first = -(-(start + _SHORTEST_FRAMES) // _EXCERPT_FRAMES) * _EXCERPT_FRAMES
    cuts = (_cut(phrase, frame) for frame in range(first, end - _SHORTEST_FRAMES, _EXCERPT_FRAMES))
    edge = _Cut(None, 0, len(phrase.notes))
    return [
        Excerpt(_between(phrase, before.first, after.stop), (before.frame, after.frame))
        for before, after in pairwise([edge, *filter(None, cuts), edge])
    ]


def _cut(phrase: Phrase, frame: int) -> _Cut | None:
    """There is none inside a very long note or melisma, since an excerpt holds whole syllables."""
    early, late = (
        bisect_right(phrase.spans_s, frame * FRAME_S + reach_s, key=itemgetter(0)) - 1
        for reach_s in (-_CONTEXT_S, _CONTEXT_S)
    )
    first = _second_syllable(phrase, range(early, -1, -1), 0)
    stop = _second_syllable(phrase, range(late + 1, len(phrase.notes)), len(phrase.notes))
    if first is None or stop is None:
        return None
    context_s = phrase.spans_s[stop - 1][1] - phrase.spans_s[first][0]
    return _Cut(frame, first, stop) if context_s <= _LONGEST_CONTEXT_S else None


def _second_syllable(phrase: Phrase, indices: range, edge: int) -> int | None:
    near = indices[:_LONGEST_MELISMA]
    starts = (index for index in near if not PAUSES.issuperset(phrase.syllables[index].phonemes))
    return next(islice(starts, 1, None), edge if near == indices else None)


def _between(phrase: Phrase, first: int, stop: int) -> Phrase:
    return replace(
        phrase,
        notes=phrase.notes[first:stop],
        syllables=phrase.syllables[first:stop],
        spans_s=phrase.spans_s[first:stop],
        carried=None if first else phrase.carried,
    )
