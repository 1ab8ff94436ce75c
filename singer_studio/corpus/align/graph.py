"""Every way in which a text may be sung, as arcs between junctions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from singer_studio.features.phonemes import BREATH, PHONEME_INDEX, PHONEMES, SILENCE
from singer_studio.lyrics import Word

UNLISTED = len(PHONEMES)
"""The sound of singing that the text lacks. Every other sound is an index into PHONEMES."""
NO_WORD = -1
_LONGEST_WORD_PHONEMES = 14
_SKIP_COST = 10.0
_SKIP_COST_PER_PHONEME = 0.5
_DEAREST_SKIP = 80.0


class Arc(NamedTuple):
    """A sound that lasts a frame or more. `cost` is paid on entering, in nats."""

    source: int
    target: int
    sound: int
    cost: float = 0.0
    word: int = NO_WORD


@dataclass(frozen=True)
class _Gap:
    """What it costs to pause, or to sing something else, at a junction."""

    pause: float
    unlisted: float | None


_BETWEEN_LINES = _Gap(pause=3.0, unlisted=12.0)
_BETWEEN_WORDS = _Gap(pause=4.0, unlisted=40.0)
_INSIDE_WORD = _Gap(pause=10.0, unlisted=None)


def build_graph(words: Sequence[Word], *, lenient: bool) -> list[Arc]:
    """Arcs sorted by target, from junction 0 to the last arc's target.

    A `lenient` graph lets the singer leave lines out and sing words that the text lacks.
    """
    arcs: list[Arc] = []

    def allow(gap: _Gap, junction: int) -> None:
        for pause in (SILENCE, BREATH):
            arcs.append(Arc(junction, junction, PHONEME_INDEX[pause], gap.pause))
        if lenient and gap.unlisted is not None:
            arcs.append(Arc(junction, junction, UNLISTED, gap.unlisted))

    allow(_BETWEEN_LINES, 0)
    start = phonemes_so_far = 0
    line_ends = [(0, 0)]
    for index, word in enumerate(words):
        end = start + sum(len(phonemes) - 1 for phonemes in word.pronunciations) + 1
        spare = iter(range(start + 1, end))
        for phonemes in word.pronunciations:
            junctions = [start, *(next(spare) for _ in phonemes[1:]), end]
            for source, target, phoneme in zip(junctions, junctions[1:], phonemes, strict=False):
                arcs.append(Arc(source, target, PHONEME_INDEX[phoneme], word=index))
            # Brackets may hold a whole take, in which any phoneme may begin a word.
            many_words = len(phonemes) > _LONGEST_WORD_PHONEMES
            for junction in junctions[1:-1]:
                allow(_BETWEEN_WORDS if many_words else _INSIDE_WORD, junction)
        phonemes_so_far += len(word.pronunciations[0])
        ends_line = index + 1 == len(words) or words[index + 1].line != word.line
        allow(_BETWEEN_LINES if ends_line else _BETWEEN_WORDS, end)
        if ends_line:
            line_ends.append((end, phonemes_so_far))
        start = end
    if lenient:
        arcs += _skips(line_ends)
    return sorted(arcs, key=lambda arc: arc.target)


def _skips(line_ends: Sequence[tuple[int, int]]) -> Iterator[Arc]:
    """Past any one line, and past all those before or after a take that is part of its song.

    `line_ends` holds each line's last junction and the number of phonemes up to it, from zero.
    """
    first, *inner, last = line_ends
    spans = {*pairwise(line_ends), *((first, e) for e in inner), *((e, last) for e in inner)}
    for (source, before), (target, after) in sorted(spans):
        cost = min(_SKIP_COST + _SKIP_COST_PER_PHONEME * (after - before), _DEAREST_SKIP)
        yield Arc(source, target, PHONEME_INDEX[SILENCE], cost)


def any_phonemes(cost: float) -> list[Arc]:
    """The graph of a take without words: any sound may follow any other, at `cost`."""
    return [Arc(0, 0, sound, cost) for sound in range(len(PHONEMES))]
