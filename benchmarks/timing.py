"""Timing a function or a whole process."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

STUDIO = (sys.executable, "-m", "singer_studio")


class Cost(NamedTuple):
    seconds: float
    peak_mb: float


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def cost_of(*command: str | Path) -> Cost:
    """Run a command to its end. On Linux its peak memory is never below this process's own."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    unit_bytes = 1 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - start, usage.ru_maxrss * unit_bytes / 1e6)


def median_seconds(*command: str | Path, runs: int) -> float:
    return statistics.median(cost_of(*command).seconds for _ in range(runs))
