"""The commands that concern the editor itself rather than a song."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMessageBox, QWidget

from singer_studio.paths import user_home
from singer_studio.ui import settings, theme
from singer_studio.ui.actions import Command, Item
from singer_studio.ui.shell.shortcuts import ShortcutsDialog


def theme_items(window: QWidget) -> list[Item]:
    def choose(name: str, on: bool) -> None:
        if on:
            theme.apply(name)
            settings.remember("theme", name)

    group = QActionGroup(window)
    for name in theme.THEMES:
        text, on = f"{name.capitalize()} theme", name == theme.current.name
        group.addAction(Command(window, f"view.{name}", text, partial(choose, name), checked=on))
    return [*group.actions()]


def help_items(window: QWidget) -> list[Item]:
    def edit_shortcuts() -> None:
        dialog = ShortcutsDialog(window, window.findChildren(Command))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    return [
        Command(
            window,
            "help.shortcuts",
            "&Keyboard shortcuts…",
            edit_shortcuts,
            shortcut="F1",
            icon="keyboard",
            tip="See every command, and change its key",
        ),
        Command(window, "help.about", "&About Singer Studio", lambda: _show_about(window)),
    ]


def _show_about(window: QWidget) -> None:
    from importlib.metadata import version

    box = QMessageBox(window)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("About Singer Studio")
    box.setIconPixmap(window.windowIcon().pixmap(64))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(
        f"Singer Studio {version('singer-studio')}\n\n"
        "An open singing editor, under the MIT licence. It uses Qt, under the LGPL. "
        "Each singer's credit and terms are in the Singers panel.\n\n"
        f"Your voices, dictionary and preferences are in {user_home()}"
    )
    box.open()
