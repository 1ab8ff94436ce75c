"""Works the real window as a person would: with the mouse, the keyboard and dialogs."""

import time
from contextlib import contextmanager
from unittest import mock

from PySide6.QtCore import QEventLoop, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QMessageBox

from singer_studio.score import TICKS_PER_BEAT

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def pause(duration_s):
    """Run the event loop. `QTest.qWait` would keep the GIL from the workers."""
    loop = QEventLoop()
    QTimer.singleShot(round(duration_s * 1000), loop, loop.quit)
    loop.exec()


def wait_until(condition, timeout_s=90):
    deadline = time.monotonic() + timeout_s
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        pause(0.01)
    return outcome


class User:
    def __init__(self, window):
        self.window = window
        self.document = window.document
        self.player, self.renderer = window.session.player, window.session.renderer
        window.show()
        self.activate(window)
        self.wait_for_files()

    def activate(self, window):
        wait_until(lambda: window.windowHandle().isExposed())
        window.activateWindow()
        wait_until(window.isActiveWindow)

    def wait_for_files(self):
        pause(0.01)
        wait_until(lambda: not self.window.session.jobs.pending)

    def wait_for_sound(self):
        wait_until(lambda: not self.renderer.busy)

    def press(self, keys):
        """Such as "Ctrl+S". They go to whatever has the focus."""
        for chord in keys.split():
            key = QKeySequence(chord)[0]
            QTest.keyClick(QApplication.focusWindow(), key.key(), key.keyboardModifiers())

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def command(self, name):
        self.window.findChild(QAction, name).trigger()

    def drag(self, widget, *points):
        handle = widget.window().windowHandle()
        first, *others = (widget.mapTo(widget.window(), point) for point in points)
        QTest.mouseMove(handle, first, 0)
        QTest.mousePress(handle, LEFT, PLAIN, first, 0)
        for point in others:
            QTest.mouseMove(handle, point, 0)
        QTest.mouseRelease(handle, LEFT, PLAIN, [first, *others][-1], 0)

    def click(self, widget, point=None):
        assert widget.isVisible() and widget.isEnabled()
        self.drag(widget, point or widget.rect().center())

    def click_button(self, text, within=None):
        pause(0.01)
        buttons = (within or self.window).findChildren(QAbstractButton)
        self.click(
            next(b for b in buttons if b.isVisible() and text in (b.text(), b.accessibleName()))
        )

    def spot(self, beat, pitch_midi):
        """A place in the piano roll."""
        view = self.window.editor.view
        return QPoint(round(view.x(beat * TICKS_PER_BEAT)), round(view.y(pitch_midi)))

    def draw(self, beat, *notes):
        """Pencil in `(pitch, beats)` notes, one after the other."""
        for pitch, beats in notes:
            spots = (self.spot(beat + offset, pitch) for offset in (0.05, beats / 2, beats - 0.05))
            self.drag(self.window.editor.area, *spots)
            beat += beats

    def drop(self, *paths, on=None):
        window = on or self.window
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        where, copy = QPointF(window.rect().center()), Qt.DropAction.CopyAction
        handle = window.windowHandle()
        QApplication.sendEvent(handle, QDragEnterEvent(where, copy, data, LEFT, PLAIN))
        QApplication.sendEvent(handle, QDropEvent(where, copy, data, LEFT, PLAIN))
        self.wait_for_files()

    def dialog(self):
        dialog = wait_until(
            lambda: next((d for d in self.window.findChildren(QDialog) if d.isVisible()), None)
        )
        self.activate(dialog)
        return dialog

    def notice(self, words):
        """The notice that has `words` in it, once there is one."""
        return wait_until(lambda: next((m for m in self.notices if words in m), None))

    @property
    def notices(self):
        return self.window.notices.messages

    @contextmanager
    def answering(self, *answers):
        """Press these buttons in the message boxes that come up. Yields their questions."""
        asked, left = [], list(answers)

        def answer():
            if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
                asked.append(box.text())
                wanted = left.pop(0) if left else "Cancel"
                next(b for b in box.buttons() if b.text().replace("&", "") == wanted).click()

        timer = QTimer(interval=5, timeout=answer)
        timer.start()
        try:
            yield asked
            self.wait_for_files()
        finally:
            timer.stop()
        if self.window.isVisible():
            self.activate(QApplication.activeModalWidget() or self.window)

    @contextmanager
    def choosing(self, path, kind=""):
        """Pick `path` in the system's file dialog, which a test cannot work."""
        choice = mock.Mock(return_value=(str(path), kind))
        with mock.patch.multiple(QFileDialog, getOpenFileName=choice, getSaveFileName=choice):
            yield
            self.wait_for_files()

    def leave(self):
        """Close the window, and let any unsaved work go."""
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()
        self.wait_for_files()
        with mock.patch("singer_studio.ui.questions.ask", return_value="Discard changes"):
            assert self.window.close()
        self.window.deleteLater()
