"""Replacing a file so that a crash or a full disk leaves the old one whole."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from singer_studio.errors import OutputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a hidden draft path to write; on success the draft becomes `path` in one step."""
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex[:12]}.part")
    try:
        draft.touch()
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()
