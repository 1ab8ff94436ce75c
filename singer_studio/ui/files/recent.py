"""The songs that were opened or saved lately."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from singer_studio.ui import settings
from singer_studio.ui.plain_text import caption

KEPT = 10


def paths() -> list[Path]:
    names: list[object] = settings.recall("recent", [])
    return [Path(name) for name in names if isinstance(name, str)]


def add(path: Path) -> None:
    settings.remember("recent", [str(each) for each in dict.fromkeys([path, *paths()])][:KEPT])
    settings.remember("folder", str(path.parent))


class RecentMenu(QMenu):
    def __init__(self, parent: QWidget, open_song: Callable[[Path], None]) -> None:
        super().__init__("Open &recent", parent)
        self._open_song = open_song
        self.aboutToShow.connect(self._list_songs)

    def _list_songs(self) -> None:
        self.clear()
        listed = paths()
        for path in listed:
            action = self.addAction(caption(f"{path.name}  —  {path.parent}"))
            action.triggered.connect(partial(self._open, path))
        self.addSeparator()
        self.addAction("Clear the list", self._forget).setEnabled(bool(listed))

    def _open(self, path: Path) -> None:
        self._open_song(path)

    def _forget(self) -> None:
        settings.remember("recent", [])
