"""How much work can run at once."""

import os
import sys


def usable_cores() -> int:
    """The processor cores that this process may run on."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def give_way() -> None:
    """Let the window have a core before the calling thread, where threads have their own nice."""
    if sys.platform == "linux":
        os.nice(10)
