"""Slow work off the UI thread, with its outcome delivered back on it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from singer_studio.ui import problems

Result = TypeVar("Result")


class Jobs(QObject):
    """A queue of work done in order on one thread. Its owner calls `close` before it goes.

    Work must not touch widgets; it may emit signals.
    """

    _finished = Signal(object, object, object)

    def __init__(self, parent: QObject, name: str) -> None:
        super().__init__(parent)
        self._executor = ThreadPoolExecutor(1, name)
        self._closed = False
        self.pending = 0
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object] = lambda _: None,
        failed: Callable[[BaseException], object] = problems.report,
    ) -> None:
        """Run `work`, then `done(result)` or `failed(error)` on the UI thread."""
        if self._closed:
            return
        self.pending += 1
        future = self._executor.submit(work)
        future.add_done_callback(lambda _: self._finished.emit(future, done, failed))

    def close(self) -> None:
        """Wait for the queued work, and drop its outcomes."""
        self._closed = True
        self._executor.shutdown()

    def _deliver(
        self, future: Future[Any], done: Callable[..., object], failed: Callable[..., object]
    ) -> None:
        self.pending -= 1
        if self._closed:
            return
        if error := future.exception():
            failed(error)
        else:
            done(future.result())
