"""Finding the recordings in a folder, and what says what is sung in each."""

from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from singer_studio.corpus.labels import parse_transcription, read_labels, read_transcriptions
from singer_studio.errors import InputError
from singer_studio.features.line import Segment

AUDIO_SUFFIXES = frozenset({".aif", ".aiff", ".flac", ".mp3", ".ogg", ".opus", ".wav"})

_NUS_FOLDERS = frozenset({"sing", "read"})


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


def find_recordings(corpus: Path) -> list[Recording]:
    """Every recording below `corpus`. The folder that holds a singer's files names the singer."""
    if not corpus.is_dir():
        raise InputError(f"{corpus}: not a folder")
    recordings = list(_walk(corpus, corpus.resolve().name, {}))
    if not recordings:
        raise InputError(f"{corpus}: holds no recordings ({', '.join(sorted(AUDIO_SUFFIXES))})")
    return recordings


def _walk(folder: Path, singer: str, rows: dict[str, tuple[str, str]]) -> Iterator[Recording]:
    entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    files = {entry.name.lower(): entry for entry in entries if entry.is_file()}
    if "transcriptions.csv" in files:
        rows = read_transcriptions(files["transcriptions.csv"])
    for entry in entries:
        if entry.is_dir():
            same_singer = entry.name.lower() in {"wavs", *_NUS_FOLDERS}
            yield from _walk(entry, singer if same_singer else entry.name, rows)
        elif entry.suffix.lower() in AUDIO_SUFFIXES:
            text = files.get(f"{entry.stem}.txt".lower())
            labels = files.get(f"{entry.stem}.lab".lower()) or rows.get(entry.stem)
            if folder.name.lower() in _NUS_FOLDERS:
                labels, text = labels or text, None
            yield Recording(entry, singer, labels, text)
