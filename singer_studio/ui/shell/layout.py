"""The window's panels, and remembering how the user left them."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QDockWidget, QHBoxLayout, QMainWindow, QWidget

from singer_studio.ui import settings
from singer_studio.ui.actions import Command
from singer_studio.ui.controls import IconButton
from singer_studio.ui.plain_text import label
from singer_studio.ui.roll import Editor

_FIRST_SIZE_PX = (1440, 900)


class Panel(QDockWidget):
    """A dock that can be hidden, resized and dragged to either side. `command` shows it."""

    def __init__(
        self, window: QMainWindow, title: str, content: QWidget, shortcut: str, *, left: bool
    ) -> None:
        super().__init__(title, window)
        sides = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
        features = QDockWidget.DockWidgetFeature
        self.setObjectName(title)
        self.setAllowedAreas(sides[0] | sides[1])
        self.setFeatures(features.DockWidgetClosable | features.DockWidgetMovable)
        self.setWidget(content)
        self.setAutoFillBackground(True)
        heading = QWidget()
        row = QHBoxLayout(heading)
        row.setContentsMargins(12, 4, 6, 0)
        row.addWidget(label(title, "heading"), 1)
        row.addWidget(IconButton("close", f"Hide {title}", self.hide))
        self.setTitleBarWidget(heading)
        window.addDockWidget(sides[not left], self)
        window.resizeDocks([self], [self.fontMetrics().height() * 19], Qt.Orientation.Horizontal)
        self.command = Command(
            window, f"view.{title.lower()}", title, self.setVisible, shortcut=shortcut, checked=left
        )
        self.setVisible(left)
        self.visibilityChanged.connect(self._follow_visibility)

    def _follow_visibility(self) -> None:
        self.command.setChecked(not self.isHidden())


def restore_layout(window: QMainWindow, editor: Editor) -> None:
    stored: dict[str, object] = settings.recall("layout", {})
    if not window.restoreGeometry(_unpacked(stored.get("geometry"))):
        room = window.screen().availableSize()
        window.resize(*map(min, _FIRST_SIZE_PX, (room.width(), room.height())))
        if window.size() == room:
            window.setWindowState(Qt.WindowState.WindowMaximized)
    window.restoreState(_unpacked(stored.get("panels")))
    if isinstance(roll := stored.get("roll"), dict):
        editor.restore_state(roll)


def remember_layout(window: QMainWindow, editor: Editor) -> None:
    geometry, panels = window.saveGeometry(), window.saveState()
    layout = {"geometry": _packed(geometry), "panels": _packed(panels), "roll": editor.save_state()}
    settings.remember("layout", layout)


def _packed(state: QByteArray) -> str:
    return bytes(state.data()).hex()


def _unpacked(text: object) -> QByteArray:
    return QByteArray.fromHex(str(text).encode())
