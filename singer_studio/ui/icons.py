"""The line icons of resources/icons, drawn in the theme's colours."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from singer_studio.paths import shipped
from singer_studio.ui import theme

ICON_PX = 20


def icon(name: str) -> QIcon:
    """The icon `name` in the current theme, sharp on every screen."""
    return _themed(name, theme.current.name)


def application_icon() -> QIcon:
    return QIcon(str(shipped("resources") / "icons" / "singer-studio.svg"))


@cache
def _themed(name: str, _theme_name: str) -> QIcon:
    drawing = (shipped("resources") / "icons" / f"{name}.svg").read_bytes()
    colours = theme.colours()
    result = QIcon()
    for ratio in {2.0, *(screen.devicePixelRatio() for screen in QGuiApplication.screens())}:
        for colour, mode, state in (
            (colours.text, QIcon.Mode.Normal, QIcon.State.Off),
            (colours.accent, QIcon.Mode.Normal, QIcon.State.On),
            (colours.text_disabled, QIcon.Mode.Disabled, QIcon.State.Off),
        ):
            result.addPixmap(_pixmap(drawing, colour, round(ICON_PX * ratio)), mode, state)
    return result


def _pixmap(drawing: bytes, colour: QColor, size_px: int) -> QPixmap:
    pixmap = QPixmap(size_px, size_px)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing.replace(b"currentColor", colour.name().encode())).render(painter)
    return pixmap
