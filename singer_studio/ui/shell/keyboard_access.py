"""Letting a control that was reached with Tab keep the keys that work it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QSlider,
    QWidget,
)

_MOVES = {Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home}
_ENTER = {Qt.Key.Key_Return, Qt.Key.Key_Enter}
_KEPT = (
    (QAbstractButton, {Qt.Key.Key_Space}),
    (QSlider | QComboBox, _MOVES),
    (QAbstractItemView | QAbstractSpinBox | QLineEdit, _MOVES | _ENTER | {Qt.Key.Key_Escape}),
)


class KeyboardAccess(QObject):
    """Without this, Space would play the song where it should press the focused button."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            focus = QApplication.focusWidget()
            if any(isinstance(focus, kind) and event.key() in keys for kind, keys in _KEPT):
                event.accept()
                return True
        return False
