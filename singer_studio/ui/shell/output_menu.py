"""Choosing the output device, and saying so when it fails."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QWidget

from singer_studio.ui import problems, settings
from singer_studio.ui.plain_text import caption
from singer_studio.ui.shell.session import Session

TOPIC = "playback"


class OutputMenu(QMenu):
    """`play` is the way back after a failure: the player opens its device again to play."""

    def __init__(self, parent: QWidget, session: Session, play: Callable[[], None]) -> None:
        super().__init__("&Output device", parent)
        self._player, self._play = session.player, play
        self._device = self._player.device
        self._problem: str | None = None
        self._asked = False
        self.aboutToShow.connect(self._list_devices)
        session.playback_changed.connect(self._follow_player)
        self._follow_player()

    def expect_news(self) -> None:
        """The user has asked for sound, so a failure is shown again even if it was dismissed."""
        self._asked = True

    def _list_devices(self) -> None:
        self.clear()
        chosen = self._player.device
        for device in dict.fromkeys([None, *self._player.devices, chosen]):
            absent = "" if device in self._player.devices else " (not connected)"
            action = self.addAction(caption(device + absent) if device else "System default")
            action.setCheckable(True)
            action.setChecked(device == chosen)
            action.triggered.connect(partial(self._choose, device))
        self.addSeparator()
        self.addAction("Look for devices again", self._rescan)

    def _choose(self, device: str | None) -> None:
        self.expect_news()
        self._player.set_device(device)

    def _rescan(self) -> None:
        self.expect_news()
        self._player.rescan()

    def _follow_player(self) -> None:
        if self._player.device != self._device:
            self._device = self._player.device
            settings.remember("output", self._device or "")
        problem = self._player.problem
        in_vain = self._asked and not self._player.playing
        self._asked &= self._player.waiting
        if problem is None:
            problems.resolve(TOPIC)
        elif problem != self._problem or in_vain:
            remedies = [("Try again", self._play), ("Choose a device", self._offer)]
            problems.report(problem, *remedies, topic=TOPIC)
        self._problem = problem

    def _offer(self) -> None:
        self._rescan()
        self.popup(QCursor.pos())
