"""What several commands say on stderr, and the check that keeps them off their own input."""

import sys
from collections.abc import Iterable
from pathlib import Path

from singer_studio.errors import InputError, OutputError


def warn(path: Path, warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"{path}: {warning}", file=sys.stderr)


def skipped(error: InputError) -> None:
    from tqdm import tqdm

    tqdm.write(f"skipped {error}", file=sys.stderr)


def refuse_to_replace(output: Path, *inputs: Path) -> None:
    if output.exists() and any(map(output.samefile, inputs)):
        raise OutputError(f"{output}: it is a file being read; choose another name")
