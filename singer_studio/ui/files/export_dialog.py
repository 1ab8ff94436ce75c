"""Choosing what to export as audio, and in which form."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from singer_studio.audio.writing import CONTAINERS, RATES, Depth
from singer_studio.engine import song_credits
from singer_studio.engine.export import ExportOptions, export_paths
from singer_studio.score import Song
from singer_studio.ui import questions, settings
from singer_studio.ui.plain_text import label

Ticks = tuple[int, int]

FORMATS = {
    "WAV, 16-bit": (".wav", Depth.INT16),
    "WAV, 24-bit": (".wav", Depth.INT24),
    "WAV, 32-bit float": (".wav", Depth.FLOAT),
    "FLAC, 16-bit": (".flac", Depth.INT16),
    "FLAC, 24-bit": (".flac", Depth.INT24),
}


@dataclass(frozen=True)
class ExportRequest:
    """`ticks` is the part of the song to write, or None for all of it."""

    path: Path
    options: ExportOptions = ExportOptions()
    ticks: Ticks | None = None


class ExportDialog(QDialog):
    """`ranges` are the parts on offer besides the whole song, by name."""

    requested = Signal(ExportRequest)

    def __init__(
        self, parent: QWidget, song: Song, path: Path, ranges: Mapping[str, Ticks]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Export audio")
        self.setMinimumWidth(600)
        self._song, self._folder = song, path.parent
        self._ranges: dict[str, Ticks | None] = {"The whole song": None, **ranges}
        self._agreed: Path | None = None

        self.content = _choice("Export", ["The mix", "Stems: a file for each track"])
        self.range = _choice("Range", list(self._ranges))
        self.format = _choice("Format", list(FORMATS))
        self.rate = _choice("Sample rate", [f"{rate / 1000:g} kHz" for rate in RATES])
        self.mono = QCheckBox("Mono")
        self.format.setCurrentText(settings.recall("export/format", ""))
        self.rate.setCurrentText(settings.recall("export/rate", ""))
        self.path = QLineEdit(_shortened(path))
        self.path.setAccessibleName("File")
        browse = QPushButton("Browse…", autoDefault=False)
        self.outcome = label("", "dim", wrap=True)
        self.outcome.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignTop)
        credits = "\n".join(song_credits(song))
        self.credits = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.credits.setAccessibleName("Credit")
        self.credits.setPlainText(credits or "These singers ask for no credit.")
        self.credits.setMaximumHeight(6 * self.fontMetrics().lineSpacing())
        copy = QPushButton("Copy", autoDefault=False)
        copy.setEnabled(bool(credits))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.confirm = buttons.addButton("Export", QDialogButtonBox.ButtonRole.AcceptRole)
        self.confirm.setDefault(True)

        form = QFormLayout(self)
        form.addRow("Export", self.content)
        form.addRow("Range", self.range)
        form.addRow("Format", _row(self.format, self.rate, self.mono))
        form.addRow("File", _row(self.path, browse))
        form.addRow("", self.outcome)
        form.addRow(label("If you publish the song, the singers ask for this credit:"))
        form.addRow(_row(self.credits, copy))
        form.addRow(buttons)

        browse.clicked.connect(self._browse)
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(credits))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.content.currentIndexChanged.connect(self._describe)
        self.format.currentIndexChanged.connect(self._follow_format)
        self.path.textChanged.connect(self._follow_path)
        self._follow_format()

    @property
    def request(self) -> ExportRequest:
        suffix, depth = FORMATS[self.format.currentText()]
        path = self._folder / self._typed()
        if path.suffix.lower() != suffix:
            stem = path.stem if path.suffix.lower() in CONTAINERS else path.name
            path = path.parent / f"{stem}{suffix}"
        options = ExportOptions(
            depth=depth,
            rate=RATES[self.rate.currentIndex()],
            stems=self.content.currentIndex() == 1,
            mono=self.mono.isChecked(),
        )
        return ExportRequest(path, options, self._ranges[self.range.currentText()])

    def accept(self) -> None:
        request = self.request
        paths = export_paths(self._song, request.path, request.options)
        if questions.may_replace(self, (path for path in paths if path != self._agreed)):
            settings.remember("export/format", self.format.currentText())
            settings.remember("export/rate", self.rate.currentText())
            self.requested.emit(request)
            super().accept()

    def _typed(self) -> Path:
        text = self.path.text().strip().strip('"')
        return Path.home() / text[2:] if text.startswith("~/") else Path(text)

    def _browse(self) -> None:
        kinds = {name: [suffix] for suffix, name in CONTAINERS.items()}
        kinds = {"Audio": sorted(CONTAINERS, key=self.request.path.suffix.__ne__), **kinds}
        if path := questions.file_to_write(self, "Export audio", kinds, self.request.path):
            self._agreed = path
            self.path.setText(_shortened(path))

    def _follow_format(self) -> None:
        if self._typed().suffix.lower() != self.request.path.suffix.lower():
            self.path.setText(_shortened(self.request.path))
        self._describe()

    def _follow_path(self) -> None:
        suffix, (_, depth) = self._typed().suffix.lower(), FORMATS[self.format.currentText()]
        if suffix in CONTAINERS:
            fitting = [name for name, (each, _) in FORMATS.items() if each == suffix]
            same_depth = (name for name in fitting if FORMATS[name][1] is depth)
            self.format.setCurrentText(next(same_depth, fitting[-1]))
        self._describe()

    def _describe(self) -> None:
        request = self.request
        paths = export_paths(self._song, request.path, request.options)
        names = ", ".join(path.name for path in paths)
        self.confirm.setEnabled(False)
        try:
            if not self._typed().name or (self._folder / self._typed()).is_dir():
                self.outcome.setText("Give the file a name.")
            elif not request.path.parent.is_dir():
                self.outcome.setText(f"There is no folder {request.path.parent}.")
            elif not paths:
                self.outcome.setText("There are no stems: every track is muted or empty.")
            else:
                alike = " They are equally long and start together." * (len(paths) > 1)
                self.outcome.setText(f"Writes {names}.{alike}")
                self.confirm.setEnabled(True)
        except OSError as error:
            self.outcome.setText(f"That name cannot be used: {error.strerror}.")


def _shortened(path: Path) -> str:
    if os.name == "posix" and path.is_relative_to(Path.home()):
        return f"~/{path.relative_to(Path.home())}"
    return str(path)


def _choice(name: str, options: list[str]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.addItems(options)
    return box


def _row(*widgets: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    for widget in widgets:
        row.addWidget(widget, int(widget is widgets[0]))
    return row
