"""How much work can run at once."""

import os
import sys


def usable_cores() -> int:
    """The processor cores that this process may run on."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
