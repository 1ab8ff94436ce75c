"""A disk that fills up, for any test."""

from contextlib import contextmanager

import pytest


@contextmanager
def room_for(size_bytes):
    """Within the block, the system refuses to grow any file of this process past the size."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size_bytes, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
