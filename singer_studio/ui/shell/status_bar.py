"""The foot of the window: the tool's hint, passing remarks, and what is being worked on."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSizePolicy, QStatusBar

from singer_studio.ui.plain_text import label
from singer_studio.ui.shell.session import Session

_REMARK_MS = 6000
# Shorter work than this is not worth a flicker.
_ACTIVITY_MS = 200


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session = session
        self.hint = label("", "dim")
        self.hint.setAccessibleName("Hint")
        self.hint.setIndent(6)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.activity = label("", "dim")
        self.activity.setAccessibleName("Activity")
        self.activity.setContentsMargins(6, 0, 6, 0)
        self.addWidget(self.hint, 1)
        self.addPermanentWidget(self.activity)
        self.setMinimumHeight(self.fontMetrics().height() + 12)
        self._soon = QTimer(self, singleShot=True, interval=_ACTIVITY_MS)
        self._soon.timeout.connect(self._show_activity)
        session.said.connect(self._remark)
        session.rendering_changed.connect(self._update_soon)
        session.playback_changed.connect(self._update_soon)

    def _remark(self, text: str) -> None:
        self.showMessage(text, _REMARK_MS)

    def _update_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _show_activity(self) -> None:
        if self._session.player.waiting:
            self.activity.setText("Playback is waiting for the singer…")
        else:
            self.activity.setText("Rendering…" if self._session.renderer.busy else "")
