"""Forced alignment: when each phoneme of a text is sung or spoken in a recording."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from textwrap import shorten

import numpy as np

from singer_studio.corpus.align.graph import NO_WORD, UNLISTED, any_phonemes, build_graph
from singer_studio.corpus.align.network import Heard, hear
from singer_studio.corpus.align.onsets import place_onsets
from singer_studio.corpus.align.search import Visit, best_path, misfits
from singer_studio.errors import InputError
from singer_studio.features.frames import FRAME_S, SAMPLE_RATE, Floats
from singer_studio.features.line import Segment
from singer_studio.features.phonemes import PAUSES, PHONEMES, SILENCE
from singer_studio.lyrics import read_words

MAX_TAKE_S = 3600.0
SILENT_PEAK = 1e-3

Span = tuple[float, float]
"""A start and an end, in seconds."""

_SOUNDS = (*PHONEMES, SILENCE)
_WORST_MISFIT = 1.4
_MISFIT_SPREAD = 2.0
_SHORTEST_UNLISTED_S = 0.3
_FREE_PHONEME_COST = 4.0


@dataclass(frozen=True)
class TimedWord:
    """`segments` are the word's phonemes; a pause inside the word leaves a gap."""

    text: str
    line: int
    segments: tuple[Segment, ...]

    @property
    def start_s(self) -> float:
        return self.segments[0].start_s

    @property
    def end_s(self) -> float:
        return self.segments[-1].end_s


@dataclass(frozen=True)
class Alignment:
    """A text laid on a recording.

    Attributes:
        segments: without gaps, from the first sample to the last.
        words: those that are sung, in order.
        problems: where text and recording differ, in words for the user.
        unlisted: singing that the text lacks. It is labelled as silence, unless the text has
            another line in its place.
        matches: False if the text is not this recording's, so that the labels are worthless.
    """

    segments: tuple[Segment, ...]
    words: tuple[TimedWord, ...]
    problems: tuple[str, ...] = ()
    unlisted: tuple[Span, ...] = ()
    matches: bool = True


def align(samples: Floats, text: str) -> Alignment:
    """Align mono 44.1 kHz samples with their lyrics, which may hold phonemes in brackets."""
    words = read_words(text)
    if not words:
        raise InputError("the text has no words")
    heard = hear_take(samples)
    visits = best_path(build_graph(words, lenient=True), heard)
    sung = {visit.arc.word for visit in visits or ()} - {NO_WORD}
    if not sung:
        visits = best_path(build_graph(words, lenient=False), heard)
    if visits is None:
        raise InputError(f"the text is too long for {len(heard) * FRAME_S:.1f} s of audio")

    segments = _segments(visits, heard, len(samples) / SAMPLE_RATE)
    places: dict[int, list[int]] = {}
    for place, visit in enumerate(visits):
        if visit.arc.word != NO_WORD:
            places.setdefault(visit.arc.word, []).append(place)
    timed = {
        index: TimedWord(words[index].text, words[index].line, tuple(segments[p] for p in own))
        for index, own in places.items()
    }
    labels = Alignment(_join_pauses(segments), tuple(timed.values()))
    misfit = misfits(visits, heard)
    if _is_other_words([misfit[place] for own in places.values() for place in own]):
        return replace(labels, problems=("The words do not match the recording.",), matches=False)

    unlisted = _unlisted_spans(visits, segments)
    problems = [
        f"The singing from {_clock(start_s)} to {_clock(end_s)} is not in the text."
        for start_s, end_s in unlisted
        if end_s - start_s >= _SHORTEST_UNLISTED_S
    ]
    # Each sung line, and each run of lines that are not sung.
    for _, group in groupby(range(len(words)), key=lambda i: i in timed and words[i].line):
        indices = list(group)
        line, last_line = words[indices[0]].line, words[indices[-1]].line
        quoted = shorten(" ".join(words[index].text for index in indices), 40, placeholder="…")
        if line != last_line:
            problems.append(f"Lines {line} to {last_line} of the text, “{quoted}”, are not heard.")
        elif indices[0] not in timed:
            problems.append(f"Line {line} of the text, “{quoted}”, is not heard.")
        elif _is_other_words([misfit[place] for index in indices for place in places[index]]):
            unlisted.append((timed[indices[0]].start_s, timed[indices[-1]].end_s))
            problems.append(
                f"Line {line} of the text, “{quoted}”, does not match what is sung at "
                f"{_clock(unlisted[-1][0])}."
            )
    return replace(labels, problems=tuple(problems), unlisted=tuple(sorted(unlisted)))


def align_exactly(samples: Floats, text: str) -> tuple[Segment, ...]:
    """The labels, or an InputError where text and recording differ."""
    alignment = align(samples, text)
    if alignment.problems:
        raise InputError(" ".join(alignment.problems))
    return alignment.segments


def recognise(samples: Floats) -> tuple[Segment, ...]:
    """The phonemes of a take without words. Their kind and time are surer than their names."""
    heard = hear_take(samples)
    visits = best_path(any_phonemes(_FREE_PHONEME_COST), heard)
    if visits is None:
        raise InputError("the recording is too short")
    return _join_pauses(_segments(visits, heard, len(samples) / SAMPLE_RATE))


def is_silent(samples: Floats) -> bool:
    return not len(samples) or float(np.ptp(samples)) < 2 * SILENT_PEAK


def hear_take(samples: Floats) -> Heard:
    if len(samples) > MAX_TAKE_S * SAMPLE_RATE:
        raise InputError(f"the recording is longer than {MAX_TAKE_S / 60:.0f} minutes: split it")
    if is_silent(samples):
        raise InputError("the recording is silent")
    return hear(samples)


def _is_other_words(misfit: Sequence[float]) -> bool:
    """The fewer the phonemes, the worse they must fit before it is no accident."""
    return bool(np.mean(misfit) > _WORST_MISFIT + _MISFIT_SPREAD / len(misfit) ** 0.5)


def _segments(visits: Sequence[Visit], heard: Heard, duration_s: float) -> list[Segment]:
    spans_s = pairwise([*place_onsets(visits, heard).tolist(), duration_s])
    return [
        Segment(_SOUNDS[visit.arc.sound], *span_s)
        for visit, span_s in zip(visits, spans_s, strict=True)
    ]


def _join_pauses(segments: Sequence[Segment]) -> tuple[Segment, ...]:
    joined: list[Segment] = []
    for segment in segments:
        repeats = joined and segment.phoneme in PAUSES and joined[-1].phoneme == segment.phoneme
        start_s = joined.pop().start_s if repeats else segment.start_s
        joined.append(Segment(segment.phoneme, start_s, segment.end_s))
    return tuple(joined)


def _unlisted_spans(visits: Sequence[Visit], segments: Sequence[Segment]) -> list[Span]:
    """One span for all the unlisted singing between two words."""
    spans = []
    pairs = zip(visits, segments, strict=True)
    for _, group in groupby(pairs, key=lambda pair: pair[0].arc.word):
        if found := [segment for visit, segment in group if visit.arc.sound == UNLISTED]:
            spans.append((found[0].start_s, found[-1].end_s))
    return spans


def _clock(time_s: float) -> str:
    minutes, tenths = divmod(round(time_s * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
