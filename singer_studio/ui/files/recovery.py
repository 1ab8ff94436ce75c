"""Copies of unsaved songs, which outlive an editor that is killed.

Each editor writes to a folder of its own and holds a lock on it. A folder whose lock can be taken
belongs to an editor that has died, so editors never touch each other's live work.
"""

import json
import shutil
import uuid
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile

from singer_studio.atomic import replacing
from singer_studio.errors import InputError, OutputError
from singer_studio.formats import read_song, write_song
from singer_studio.paths import user_home
from singer_studio.score import Song

VERSION = 1
UNTITLED = "Untitled"


@dataclass(frozen=True)
class Origin:
    """Where a song came from. Save writes to `path`, which was last modified at `modified_ns`."""

    name: str = UNTITLED
    path: Path | None = None
    modified_ns: int = 0

    @classmethod
    def of(cls, path: Path) -> "Origin":
        return cls(path.stem, path, _modified_ns(path))

    @property
    def changed_elsewhere(self) -> bool:
        return self.path is not None and _modified_ns(self.path) not in (0, self.modified_ns)


class Snapshot:
    """One editor's folder. Use it from one thread at a time."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or _root() / uuid.uuid4().hex
        self._song_path = self.folder / "song.sing"
        self._origin_path = self.folder / "origin.json"
        self._lock = QLockFile(str(self.folder.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # Only a dead owner makes the lock stale, never its age.

    def claim(self) -> bool:
        """False if another editor has it. A full disk has no room for a lock, but can be read."""
        if self._lock.isLocked() or self._lock.tryLock(0):
            return True
        return self._lock.error() != QLockFile.LockError.LockFailedError

    def release(self) -> None:
        self._lock.unlock()

    def write(self, song: Song, origin: Origin) -> None:
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
        if not (self.claim() and self._lock.isLocked()):
            raise OutputError(f"{self.folder.parent}: cannot be written: it is full or read-only")
        fields = {**vars(origin), "path": origin.path and str(origin.path), "version": VERSION}
        with replacing(self._origin_path) as draft:
            draft.write_text(json.dumps(fields), "utf-8")
        write_song(song, self._song_path)

    def read(self) -> Song:
        if not self.claim():
            raise InputError("That work is open in another Singer Studio window.")
        return read_song(self._song_path).song

    def discard(self) -> None:
        if self.claim():
            shutil.rmtree(self.folder, ignore_errors=True)
            self.release()

    @property
    def origin(self) -> Origin:
        """A song whose origin is unreadable still comes back, as an untitled one."""
        try:
            fields = json.loads(self._origin_path.read_text("utf-8"))
            path = fields["path"] and Path(fields["path"])
            return Origin(fields["name"], path, fields["modified_ns"])
        except (OSError, ValueError, KeyError, TypeError):
            return Origin()

    @property
    def written(self) -> datetime:
        return datetime.fromtimestamp(_modified_ns(self._song_path) / 1e9)


def orphans() -> list[Snapshot]:
    """What dead editors left, newest first."""
    found = []
    for path in _root().glob("*/song.sing"):
        snapshot = Snapshot(path.parent)
        if snapshot.claim():
            snapshot.release()
            found.append(snapshot)
    return sorted(found, key=lambda snapshot: snapshot.written, reverse=True)


def _root() -> Path:
    return user_home() / "recovery"


def _modified_ns(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
