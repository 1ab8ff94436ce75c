"""The small parts that the take dialogs are built from."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QDropEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from singer_studio.audio.files import AUDIO_SUFFIXES
from singer_studio.ui import icons, problems, theme
from singer_studio.ui.plain_text import Role

AUDIO_FILES = {"Audio": AUDIO_SUFFIXES}

_Widget = TypeVar("_Widget", bound=QWidget)

Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""An entry of a row or a column, alone or with its stretch. None is a stretching gap."""


def row(*parts: Part, spacing: int = 8) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 8) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def named(widget: _Widget, name: str) -> _Widget:
    """`widget`, with a name for screen readers."""
    widget.setAccessibleName(name)
    return widget


def card(layout: QLayout) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "card")
    layout.setContentsMargins(14, 12, 14, 12)
    frame.setLayout(layout)
    return frame


def restyle(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class Button(QPushButton):
    """Unlike the main window's buttons, it takes the keyboard when it is clicked."""

    def __init__(
        self, text: str, act: Callable[[], object], icon: str = "", *, primary: bool = False
    ) -> None:
        super().__init__()
        self.setAutoDefault(False)
        self.set_primary(primary)
        self.clicked.connect(lambda: act())
        theme.current.changed.connect(self._draw_icon)
        self.relabel(text, icon)

    def set_primary(self, primary: bool) -> None:
        restyle(self, "primary" if primary else "")

    def relabel(self, text: str, icon: str = "") -> None:
        self.setText(text)
        self._icon_name = icon
        self._draw_icon()

    def _draw_icon(self) -> None:
        if self._icon_name:
            self.setIcon(icons.icon(self._icon_name))


class Message(QLabel):
    """A line of news. The main window's notices may be hidden behind a dialog, so failures too."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def say(self, text: str = "", role: Role = "dim") -> None:
        if text != self.text() and role in ("warning", "error"):
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
        self.setText(text)
        restyle(self, role)

    def fail(self, problem: BaseException | str) -> None:
        text = problems.describe(problem)
        self.say(text if ": " in text else text[:1].upper() + text[1:], "error")


class FileDrops(QObject):
    """Hands the files that are dropped on any of the widgets to `use`."""

    def __init__(self, use: Callable[[list[Path]], object], *widgets: QWidget) -> None:
        super().__init__(widgets[0])
        self._use = use
        for widget in widgets:
            widget.setAcceptDrops(True)
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if paths:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
        if paths and event.type() == QEvent.Type.Drop:
            # Later, so that the program they came from is not kept waiting on a question.
            QTimer.singleShot(0, self, lambda: self._use(paths))
        return bool(paths)
