"""Analysed recordings, and the HDF5 file that holds them."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path

import h5py
import numpy as np

from singer_studio.atomic import replacing
from singer_studio.errors import InputError
from singer_studio.features.frames import FRAME_S, Frames
from singer_studio.features.line import Segment
from singer_studio.features.phonemes import VOWELS

_FORMAT = "singer-studio corpus 1"
_SUNG_VOWEL_S = 0.19


@dataclass(frozen=True)
class Utterance:
    """One recording. `segments` cover its frames without gaps."""

    name: str
    singer: str
    segments: tuple[Segment, ...]
    frames: Frames
    bandwidth_hz: float

    @property
    def duration_s(self) -> float:
        return len(self.frames) * FRAME_S

    @property
    def sung(self) -> bool:
        """Whether most of its vowel time is in vowels longer than speech has them."""
        lengths_s = np.array([s.end_s - s.start_s for s in self.segments if s.phoneme in VOWELS])
        return bool(lengths_s[lengths_s > _SUNG_VOWEL_S].sum() > lengths_s.sum() / 2)


def write_utterances(path: Path, utterances: Iterable[Utterance]) -> None:
    # Through a Python file, a full disk is an ordinary OSError and HDF5 can close cleanly.
    with replacing(path) as draft, draft.open("r+b") as stream, h5py.File(stream, "w") as file:
        file.attrs["format"] = _FORMAT
        for index, utterance in enumerate(utterances):
            group = file.create_group(f"{index:07d}")
            group.attrs.update(
                name=utterance.name, singer=utterance.singer, bandwidth_hz=utterance.bandwidth_hz
            )
            group["phonemes"] = np.array([s.phoneme for s in utterance.segments], "S")
            group["times_s"] = np.array([(s.start_s, s.end_s) for s in utterance.segments])
            for field in fields(Frames):
                group[field.name] = getattr(utterance.frames, field.name)


def read_utterances(path: Path) -> list[Utterance]:
    try:
        with path.open("rb") as stream, h5py.File(stream, "r") as file:
            if file.attrs.get("format") != _FORMAT:
                raise InputError(f"{path}: not a corpus made by this version's `prepare`")
            return [_read_group(group) for group in file.values()]
    except (OSError, KeyError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged, or not an HDF5 file"
        raise InputError(f"{path}: cannot be read: {cause}") from error


def _read_group(group: h5py.Group) -> Utterance:
    rows = zip(group["phonemes"][()], group["times_s"][()].tolist(), strict=True)
    return Utterance(
        name=group.attrs["name"],
        singer=group.attrs["singer"],
        segments=tuple(Segment(phoneme.decode(), *times_s) for phoneme, times_s in rows),
        frames=Frames(*(group[field.name][()] for field in fields(Frames))),
        bandwidth_hz=float(group.attrs["bandwidth_hz"]),
    )
