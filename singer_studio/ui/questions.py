"""Asking the user something that cannot wait: a choice, or a file."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from singer_studio.ui import settings

Kinds = Mapping[str, Iterable[str]]
"""Kinds of file by name, each with its extensions, dots included."""


def ask(parent: QWidget, question: str, accept: str, destroy: str = "") -> str | None:
    """The text of the button that was chosen, or None for Cancel."""
    box = QMessageBox(parent)
    box.setWindowTitle("Singer Studio")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.setDefaultButton(box.addButton(accept, QMessageBox.ButtonRole.AcceptRole))
    if destroy:
        box.addButton(destroy, QMessageBox.ButtonRole.DestructiveRole)
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.exec()
    box.deleteLater()
    chosen = box.clickedButton()
    return None if chosen in (cancel, None) else chosen.text()


def may_replace(parent: QWidget, paths: Iterable[Path]) -> bool:
    names = [f"“{path.name}”" for path in paths if path.exists()]
    if not names:
        return True
    there = "is already there. Replace it?" if len(names) == 1 else "are there. Replace them?"
    return ask(parent, f"{', '.join(names)} {there}", "Replace") is not None


def last_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (settings.recall("folder", ""), documents)
    return next((Path(name) for name in folders if name and Path(name).is_dir()), Path.home())


def file_to_open(parent: QWidget, title: str, kinds: Kinds) -> Path | None:
    filters = ";;".join([*_filters(kinds), "All files (*)"])
    name, _ = QFileDialog.getOpenFileName(parent, title, str(last_folder()), filters)
    return Path(name) if name else None


def file_to_write(parent: QWidget, title: str, kinds: Kinds, suggestion: Path) -> Path | None:
    """A path with an extension of one of `kinds`, which the user has agreed to replace."""
    filters = _filters(kinds)
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(suggestion), ";;".join(filters))
    if not name:
        return None
    path = Path(name)
    if any(path.suffix.lower() in suffixes for suffixes in filters.values()):
        return path
    path = path.with_name(path.name + filters.get(chosen, next(iter(filters.values())))[0])
    return path if may_replace(parent, [path]) else None


def _filters(kinds: Kinds) -> dict[str, list[str]]:
    listed = {name: list(suffixes) for name, suffixes in kinds.items()}
    return {f"{name} (*{' *'.join(suffixes)})": suffixes for name, suffixes in listed.items()}
