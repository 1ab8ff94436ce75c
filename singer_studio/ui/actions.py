"""Declaring a command once, with its text, shortcut and icon."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QWidget

from singer_studio.ui import icons, theme
from singer_studio.ui.plain_text import tooltip


class Command(QAction):
    """An action whose shortcut the user may change. `name`, such as "notes.split", is the key
    under which that change is stored, so it stays the same from release to release.

    `shortcut` is in Qt's portable form; separate alternatives with "; ". With `checked` given
    the command is a switch, and `run` takes its new state; otherwise `run` takes nothing.
    """

    def __init__(
        self,
        parent: QObject,
        name: str,
        text: str,
        run: Callable[..., Any],
        *,
        shortcut: str = "",
        icon: str = "",
        tip: str = "",
        checked: bool | None = None,
    ) -> None:
        super().__init__(text, parent)
        self.setObjectName(name)
        self.title = text.replace("&", "").rstrip("…")
        self.default_keys = QKeySequence.listFromString(shortcut) if shortcut else []
        self.setStatusTip(tip)
        self.set_keys(self.default_keys)
        self.set_icon(icon)
        theme.current.changed.connect(self._draw_icon)
        if checked is None:
            self.triggered.connect(lambda: run())
        else:
            self.setCheckable(True)
            self.setChecked(checked)
            self.setIconVisibleInMenu(False)
            self.toggled.connect(run)

    def set_keys(self, keys: list[QKeySequence]) -> None:
        self.setShortcuts(keys)
        shown = self.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        heading = f"{self.title} ({shown})" if shown else self.title
        self.setToolTip(tooltip(f"{heading}\n{self.statusTip()}".strip()))

    def set_icon(self, name: str) -> None:
        self._icon_name = name
        self._draw_icon()

    def _draw_icon(self) -> None:
        if self._icon_name:
            self.setIcon(icons.icon(self._icon_name))


Item = QAction | QMenu | QWidget | None
"""An entry of a menu or a toolbar. None is a separator; other widgets suit toolbars only."""


def fill(bar: QMenu | QToolBar, items: Iterable[Item]) -> None:
    for item in items:
        if item is None:
            bar.addSeparator()
        elif isinstance(item, QAction):
            bar.addAction(item)
        elif isinstance(item, QMenu):
            bar.addAction(item.menuAction())
        else:
            assert isinstance(bar, QToolBar)
            bar.addWidget(item)
