"""The furniture round the panes: their captions, the scroll bars and the lane tabs."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QScrollBar, QToolButton, QWidget

from singer_studio.score import Lane, edits
from singer_studio.ui import theme
from singer_studio.ui.roll.curve_lane import SCALES, CurveLane
from singer_studio.ui.roll.keyboard import GUTTER_PX
from singer_studio.ui.roll.lettering import scaled_font
from singer_studio.ui.roll.viewport import LEAD_IN_PX, Viewport

Captions = Callable[[], dict[str, float]]
"""Texts, each with the height of its middle."""


def side_by_side(*widgets: QWidget) -> QWidget:
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for widget in widgets:
        layout.addWidget(widget)
    return row


class Gutter(QWidget):
    """The margin beside a pane, as wide as the keyboard."""

    def __init__(self, captions: Captions) -> None:
        super().__init__()
        self._captions = captions
        self.setFixedWidth(GUTTER_PX)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.panel)
            painter.fillRect(GUTTER_PX - 1, 0, 1, self.height(), colours.border)
            painter.setFont(scaled_font(self.font(), 0.82))
            painter.setPen(colours.text_dim)
            flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            for text, y in self._captions().items():
                top = int(min(max(y - 7, 0), self.height() - 14))
                painter.drawText(0, top, GUTTER_PX - 6, 14, flags, text)


class ScrollBar(QScrollBar):
    def __init__(self, view: Viewport, orientation: Qt.Orientation) -> None:
        super().__init__(orientation)
        self._view = view
        self._sideways = orientation == Qt.Orientation.Horizontal
        self.setAccessibleName("Time" if self._sideways else "Pitch")
        self.setSingleStep(40)
        (view.time_changed if self._sideways else view.pitch_changed).connect(self._follow)
        self.valueChanged.connect(self._scroll)
        self._follow()

    def _scroll(self, value: int) -> None:
        self._view.scroll_to(**{"left_px" if self._sideways else "top_px": value})

    def _follow(self) -> None:
        view = self._view
        low, value, high, page = (
            (-LEAD_IN_PX, view.left_px, view.max_left_px, view.width_px)
            if self._sideways
            else (0, view.top_px, view.max_top_px, view.height_px)
        )
        with QSignalBlocker(self):
            self.setRange(low, round(high))
            self.setPageStep(page)
            self.setValue(round(value))


class LaneTabs(QWidget):
    """A click on the open lane's tab folds the lane away. A dot marks the lanes in use."""

    def __init__(self, lane: CurveLane) -> None:
        super().__init__()
        self._lane = lane
        self.row = side_by_side(Gutter(self._axis), lane)
        self.buttons = {kind: self._button(kind) for kind in Lane}
        layout = QHBoxLayout(self)
        layout.setContentsMargins(4, 1, 8, 1)
        layout.setSpacing(2)
        for button in self.buttons.values():
            layout.addWidget(button)
        lane.document.song_settled.connect(self._mark)
        lane.document.track_changed.connect(self._mark)
        self._mark()
        self.open(lane.lane)

    @property
    def opened(self) -> Lane | None:
        return next((kind for kind, button in self.buttons.items() if button.isChecked()), None)

    def open(self, kind: Lane | None) -> None:
        for each, button in self.buttons.items():
            button.setChecked(each is kind)
        self._lane.abandon()
        self._lane.lane = kind or self._lane.lane
        if self.row.parent():
            self.row.setVisible(kind is not None)
        self._lane.redraw()
        self.row.update()

    def _button(self, kind: Lane) -> QToolButton:
        button = QToolButton()
        button.setCheckable(True)
        button.setAccessibleName(f"{kind.title()} lane")
        button.setToolTip(SCALES[kind].about)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.clicked.connect(lambda: self.open(kind if button.isChecked() else None))
        button.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        button.addAction(f"Clear the {kind} curve").triggered.connect(lambda: self._clear(kind))
        return button

    def _clear(self, kind: Lane) -> None:
        document = self._lane.document
        document.edit(f"Clear {kind}", edits.reset_curve(document.song, document.track_id, kind))

    def _mark(self) -> None:
        for kind, button in self.buttons.items():
            used = bool(self._lane.document.track.curve(kind).points)
            button.setText(kind.title() + " •" * used)

    def _axis(self) -> dict[str, float]:
        kind = self._lane.lane
        values = (*kind.bounds, 0.0)
        crowded = 0 < self._lane.y_of(0.0) - self._lane.y_of(kind.bounds[1]) < 13
        shown = (value for value in values if not (crowded and value > 0))
        return {SCALES[kind].reading(value): self._lane.y_of(value) for value in shown}
