"""Undo and redo, named after the step that they would take."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoStack

from singer_studio.ui.actions import Command, Item
from singer_studio.ui.plain_text import caption


class History(QObject):
    def __init__(self, parent: QObject, stack: QUndoStack) -> None:
        super().__init__(parent)
        self._undo = Command(self, "edit.undo", "&Undo", stack.undo, shortcut="Ctrl+Z", icon="undo")
        self._redo = Command(
            self, "edit.redo", "&Redo", stack.redo, shortcut="Ctrl+Shift+Z; Ctrl+Y", icon="redo"
        )
        self.items: list[Item] = [self._undo, self._redo]
        stack.undoTextChanged.connect(self._name_undo)
        stack.redoTextChanged.connect(self._name_redo)
        self._name_undo(stack.undoText())
        self._name_redo(stack.redoText())

    def _name_undo(self, step: str) -> None:
        _name(self._undo, step)

    def _name_redo(self, step: str) -> None:
        _name(self._redo, step)


def _name(command: Command, step: str) -> None:
    command.setEnabled(bool(step))
    command.setText(f"&{command.title} {caption(step[:1].lower() + step[1:])}".strip())
