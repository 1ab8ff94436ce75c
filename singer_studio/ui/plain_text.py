"""Showing names, lyrics and paths as typed, where Qt would take them for mark-up."""

import html
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

Role = Literal["", "title", "heading", "dim", "good", "warning", "error"]


def label(text: str = "", role: Role = "", *, wrap: bool = False) -> QLabel:
    """A label that never reads its text as HTML, styled by the theme for its `role`."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    return widget


def tooltip(text: str) -> str:
    """`text` for `setToolTip`, which has no plain mode."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def caption(text: str) -> str:
    """`text` for a menu or a button, where a lone ampersand marks a shortcut."""
    return text.replace("&", "&&")
