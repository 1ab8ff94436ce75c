"""A store of arrays that stays within a size by dropping what was used longest ago."""

import threading
from collections import OrderedDict

from singer_studio.samples import Floats


class ArrayCache:
    """Safe to share between threads."""

    def __init__(self, limit_bytes: int) -> None:
        self.limit_bytes = limit_bytes
        self.size_bytes = 0
        self._arrays: OrderedDict[bytes, Floats] = OrderedDict()
        self._lock = threading.Lock()

    def __contains__(self, key: bytes) -> bool:
        return key in self._arrays

    def get(self, key: bytes) -> Floats | None:
        with self._lock:
            if key in self._arrays:
                self._arrays.move_to_end(key)
            return self._arrays.get(key)

    def put(self, key: bytes, array: Floats) -> None:
        with self._lock:
            if key not in self._arrays:
                self._arrays[key] = array
                self.size_bytes += array.nbytes
            while self.size_bytes > self.limit_bytes:
                self.size_bytes -= self._arrays.popitem(last=False)[1].nbytes
