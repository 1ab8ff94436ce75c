"""Splitting a long labelled take into phrases."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from singer_studio.corpus.align import Span
from singer_studio.features.line import Segment
from singer_studio.features.phonemes import BREATH, PAUSES, SILENCE

LONGEST_PHRASE_S = 12.0
_SHORTEST_PART_S = 2.0
_MARGIN_S = 0.3


def split_at_rests(segments: Sequence[Segment], avoid: Sequence[Span] = ()) -> list[Span]:
    """The phrases of a take, each with its breath and a margin of silence.

    Long silences and the spans to `avoid` are in no phrase.
    """

    def avoided(segment: Segment) -> bool:
        return any(a < (segment.start_s + segment.end_s) / 2 < b for a, b in avoid)

    sounding = [s for s in segments if s.phoneme != SILENCE and not avoided(s)]
    runs = [sounding[:1]]
    for before, after in pairwise(sounding):
        interrupted = any(before.start_s < (a + b) / 2 < after.start_s for a, b in avoid)
        if interrupted or after.start_s - before.end_s > 2 * _MARGIN_S:
            runs.append([])
        runs[-1].append(after)
    phrases = [part for run in runs for part in _shorten(run) if _is_sung(part)]
    spans = []
    for phrase in phrases:
        start_s, end_s = phrase[0].start_s, phrase[-1].end_s
        others = [*avoid, *((s.start_s, s.end_s) for s in sounding)]
        earlier = (min(b, start_s) for a, b in others if a < start_s)
        later = (max(a, end_s) for a, b in others if b > end_s)
        spans.append(
            (
                max(start_s - _MARGIN_S, segments[0].start_s, *earlier),
                min(end_s + _MARGIN_S, segments[-1].end_s, *later),
            )
        )
    return spans


def _is_sung(run: Sequence[Segment]) -> bool:
    return any(segment.phoneme not in PAUSES for segment in run)


def _shorten(run: list[Segment]) -> Iterator[list[Segment]]:
    """Cut a run that is too long at its longest pauses. A breath stays with what follows it."""

    def pause_s(index: int) -> float:
        after = run[index]
        return (after.end_s if after.phoneme == BREATH else after.start_s) - run[index - 1].end_s

    cuts = [
        index
        for index in range(1, len(run))
        if pause_s(index) > 0.05
        and run[index - 1].end_s - run[0].start_s > _SHORTEST_PART_S
        and run[-1].end_s - run[index].start_s > _SHORTEST_PART_S
    ]
    if cuts and run[-1].end_s - run[0].start_s > LONGEST_PHRASE_S:
        cut = max(cuts, key=pause_s)
        yield from _shorten(run[:cut])
        yield from _shorten(run[cut:])
    else:
        yield run
