"""Collecting garbage on the UI thread only, and in short steps.

Left alone, Python collects on whichever thread is allocating, and would destroy widgets there,
which Qt forbids. A full collection also walks every object of torch, for a tenth of a second.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MS = 250
# More new objects than this are a library or a song being loaded, and are here to stay.
_LASTING_OBJECTS = 30_000


class Collector(QObject):
    def __init__(self) -> None:
        super().__init__()
        gc.disable()
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def _collect(self) -> None:
        if gc.get_count()[0] > _LASTING_OBJECTS or len(gc.get_objects()) > _LASTING_OBJECTS:
            gc.freeze()  # Frozen objects are still freed as usual, unless they form a cycle.
        else:
            gc.collect()
