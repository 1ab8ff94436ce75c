"""Finding the recordings in a folder, and what says what is sung in each."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from singer_studio.audio.files import AUDIO_SUFFIXES
from singer_studio.corpus.labels import parse_transcription, read_labels, read_transcriptions
from singer_studio.errors import InputError
from singer_studio.features.line import Segment

_NUS_FOLDERS = frozenset({"sing", "read"})
_LAYOUT_FOLDERS = _NUS_FOLDERS | {"raw", "wavs"}
_TABLE = "transcriptions.csv"

Skip = Callable[[InputError], None]
_Rows = dict[str, tuple[str, str]]


@dataclass(frozen=True)
class Recording:
    """An audio file with timed labels (in a file or a CSV row), plain words, or neither."""

    audio: Path
    singer: str
    labels: Path | tuple[str, str] | None = None
    words: Path | None = None

    @property
    def name(self) -> str:
        return self.audio.stem

    def timed_labels(self) -> list[Segment] | None:
        if isinstance(self.labels, tuple):
            return parse_transcription(*self.labels, source=str(self.audio))
        return read_labels(self.labels) if self.labels else None


def matches(singer: str, name: str, patterns: list[str]) -> bool:
    """Whether a shell-style pattern matches `NAME` or `SINGER/NAME`."""
    return any(fnmatchcase(name, p) or fnmatchcase(f"{singer}/{name}", p) for p in patterns)


def find_recordings(corpus: Path, skip: Skip | None = None) -> list[Recording]:
    """Every recording below `corpus`. The folder that holds a singer's files names the singer.

    A folder or a CSV that cannot be read is an InputError, which goes to `skip` if that is given.
    """
    if not corpus.is_dir():
        raise InputError(f"{corpus}: not a folder")
    folder = corpus.resolve()
    owner = next(f for f in (folder, *folder.parents) if f.name.lower() not in _LAYOUT_FOLDERS)
    recordings = list(_walk(corpus, owner.name, _rows_above(folder, skip), skip))
    if not recordings:
        raise InputError(f"{corpus}: holds no recordings ({', '.join(sorted(AUDIO_SUFFIXES))})")
    return recordings


def recording_at(audio: Path) -> Recording:
    """A file chosen by itself. DiffSinger keeps its labels in the folder above."""
    files = _files(audio.parent)
    recording = _recording(audio, "", files, {})
    tables = [folder / _TABLE for folder in audio.absolute().parents[:2]]
    table = next(filter(Path.is_file, tables), None)
    if recording.labels or not table:
        return recording
    return _recording(audio, "", files, read_transcriptions(table))


def _walk(folder: Path, singer: str, rows: _Rows, skip: Skip | None) -> Iterator[Recording]:
    try:
        files = _files(folder)
        entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    except OSError as error:
        _pass_over(InputError(f"{folder}: cannot be read: {error.strerror}"), skip)
        return
    if _TABLE in files:
        rows = _rows(files, skip)
    for entry in entries:
        if entry.is_dir():
            if not folder.resolve().is_relative_to(entry.resolve()):  # a link that leads back up
                same_singer = entry.name.lower() in _LAYOUT_FOLDERS
                yield from _walk(entry, singer if same_singer else entry.name, rows, skip)
        elif entry.suffix.lower() in AUDIO_SUFFIXES:
            yield _recording(entry, singer, files, rows)


def _recording(audio: Path, singer: str, files: dict[str, Path], rows: _Rows) -> Recording:
    text = files.get(f"{audio.stem}.txt".lower())
    row = rows.get(unicodedata.normalize("NFC", audio.stem))
    labels = files.get(f"{audio.stem}.lab".lower()) or row
    if audio.parent.name.lower() in _NUS_FOLDERS:
        labels, text = labels or text, None
    return Recording(audio, singer, labels, text)


def _files(folder: Path) -> dict[str, Path]:
    return {entry.name.lower(): entry for entry in sorted(folder.iterdir()) if entry.is_file()}


def _rows(files: dict[str, Path], skip: Skip | None) -> _Rows:
    try:
        return read_transcriptions(files[_TABLE]) if _TABLE in files else {}
    except InputError as error:
        _pass_over(error, skip)
        return {}


def _rows_above(folder: Path, skip: Skip | None) -> _Rows:
    """DiffSinger keeps the labels of `wavs` beside that folder."""
    return _rows(_files(folder.parent), skip) if folder.name.lower() == "wavs" else {}


def _pass_over(error: InputError, skip: Skip | None) -> None:
    if skip is None:
        raise error
    skip(error)
