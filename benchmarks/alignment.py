"""Phoneme onsets against a singer's own labels, which the aligner sees only as a list of phonemes.

python -m benchmarks.alignment FOLDER

Each take is aligned by itself. Then the takes of each song (SONG-01, SONG-02, ...) are joined into
one recording, with a line of text for each breath, and its middle line is left out of the text.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from singer_studio.audio.files import read_mono
from singer_studio.corpus.align import align
from singer_studio.corpus.checks import check_take
from singer_studio.corpus.layouts import find_recordings
from singer_studio.features.frames import SAMPLE_RATE, Floats
from singer_studio.features.line import Segment
from singer_studio.features.phonemes import BREATH, PAUSES

Labelled = tuple[Floats, list[Segment]]


def sung(segments: Sequence[Segment]) -> list[Segment]:
    return [segment for segment in segments if segment.phoneme not in PAUSES]


def bracketed(lines: Sequence[Sequence[Segment]]) -> str:
    return "\n".join(f"[{' '.join(s.phoneme for s in line)}]" for line in lines)


def errors_s(found: Sequence[Segment], true: Sequence[Segment]) -> list[float]:
    """Every onset counts as missed unless the phonemes come back one for one."""
    if [s.phoneme for s in sung(found)] != [s.phoneme for s in true]:
        return [np.inf] * len(true)
    return [abs(a.start_s - b.start_s) for a, b in zip(sung(found), true, strict=True)]


def joined(takes: Sequence[Labelled]) -> Labelled:
    segments, at_s = [], 0.0
    for samples, labels in takes:
        segments += [replace(s, start_s=s.start_s + at_s, end_s=s.end_s + at_s) for s in labels]
        at_s += len(samples) / SAMPLE_RATE
    return np.concatenate([samples for samples, _ in takes]), segments


def lines_of(segments: Sequence[Segment]) -> list[list[Segment]]:
    runs = groupby(segments, key=lambda segment: segment.phoneme == BREATH)
    return [line for _, run in runs if (line := sung(list(run)))]


def summary(errors: Sequence[float]) -> str:
    within = [f"{np.mean(np.array(errors) <= ms / 1000):.1%} within {ms} ms" for ms in (50, 20)]
    return f"{len(errors)} onsets, {', '.join(within)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="recordings with timed labels")
    takes = {
        recording.name: (read_mono(recording.audio), labels)
        for recording in find_recordings(parser.parse_args().folder)
        if (labels := recording.timed_labels())
    }
    errors, alarms = [], 0
    for samples, labels in takes.values():
        alignment = align(samples, bracketed([sung(labels)]))
        errors += errors_s(alignment.segments, sung(labels))
        alarms += bool(alignment.problems or check_take(samples, alignment.segments))
    print(f"{len(takes)} takes: {summary(errors)}; {alarms} takes drew a warning")

    errors, reported, others = [], [], 0
    for _, names in groupby(takes, key=lambda name: name.rpartition("-")[0] or name):
        samples, labels = joined([takes[name] for name in names])
        lines = lines_of(labels)
        if len(lines) > 2:
            missing = lines.pop(len(lines) // 2)
            alignment = align(samples, bracketed(lines))
            errors += errors_s(alignment.segments, [s for line in lines for s in line])
            start_s, end_s = missing[0].start_s, missing[-1].end_s
            reported.append(any(a < end_s and b > start_s for a, b in alignment.unlisted))
            others += max(len(alignment.problems) - reported[-1], 0)
    if reported:
        print(f"{len(reported)} whole songs, each with a line missing: {summary(errors)}")
        print(f"{sum(reported)} of the missing lines reported, and {others} other warnings")


if __name__ == "__main__":
    main()
