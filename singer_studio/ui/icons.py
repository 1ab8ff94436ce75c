"""The line icons of resources/icons, drawn in the theme's colours."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QImage, QPainter, QPixmap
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
    colours = theme.colours()
    result = QIcon()
    for ratio in {2.0, *(screen.devicePixelRatio() for screen in QGuiApplication.screens())}:
        for colour, mode, state in (
            (colours.text, QIcon.Mode.Normal, QIcon.State.Off),
            (colours.accent, QIcon.Mode.Normal, QIcon.State.On),
            (colours.text_disabled, QIcon.Mode.Disabled, QIcon.State.Off),
        ):
            result.addPixmap(_tinted(_shape(name, round(ICON_PX * ratio)), colour), mode, state)
    return result


@cache
def _shape(name: str, size_px: int) -> QImage:
    image = QImage(size_px, size_px, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(shipped("resources") / "icons" / f"{name}.svg")).render(painter)
    return image


def _tinted(shape: QImage, colour: QColor) -> QPixmap:
    image = shape.copy()
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), colour)
    return QPixmap.fromImage(image)
