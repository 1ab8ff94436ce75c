"""Problems, shown above the piano roll with their ways back, without stopping the work."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QGuiApplication
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from singer_studio.ui import problems
from singer_studio.ui.controls import IconButton, push_button
from singer_studio.ui.plain_text import label, tooltip
from singer_studio.ui.problems import Problem, Remedy

SHOWN_AT_ONCE = 3
LONGEST_MESSAGE = 400


class Notices(QWidget):
    """The newest problems are shown; older ones come back as those are dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Notices")
        self._rows: dict[str, QFrame] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        # Slots that are methods of a QObject run on its thread, whichever thread reports.
        problems.channel.reported.connect(self._add)
        problems.channel.resolved.connect(self._remove)

    @property
    def messages(self) -> list[str]:
        return [row.accessibleName() for row in self._rows.values()]

    def _add(self, problem: Problem) -> None:
        self._remove(problem.topic)
        self._rows[problem.topic] = row = self._row(problem)
        self._column.addWidget(row)
        self._show_newest()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, problem.message))

    def _remove(self, topic: str) -> None:
        if row := self._rows.pop(topic, None):
            row.hide()
            row.deleteLater()
            self._show_newest()

    def _show_newest(self) -> None:
        for age, row in enumerate(reversed(self._rows.values())):
            row.setVisible(age < SHOWN_AT_ONCE)

    def _row(self, problem: Problem) -> QFrame:
        row = QFrame()
        row.setProperty("role", "notice")
        row.setAccessibleName(problem.message)
        cut = len(problem.message) > LONGEST_MESSAGE
        text = label(problem.message[:LONGEST_MESSAGE] + "…" * cut, wrap=True)
        text.setToolTip(tooltip(problem.message) if cut else "")
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        line = QHBoxLayout(row)
        line.setContentsMargins(12, 5, 6, 5)
        line.addWidget(text, 1)
        for remedy in problem.remedies:
            line.addWidget(self._button(problem.topic, remedy))
        if problem.details:
            clipboard = QGuiApplication.clipboard()
            line.addWidget(push_button("Copy details", lambda: clipboard.setText(problem.details)))
        line.addWidget(IconButton("close", "Dismiss", lambda: self._remove(problem.topic)))
        return row

    def _button(self, topic: str, remedy: Remedy) -> QWidget:
        text, act = remedy

        def choose() -> None:
            self._remove(topic)
            act()

        return push_button(text, choose)
