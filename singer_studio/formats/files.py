"""Reading and writing a song by its file's extension."""

import os
from collections.abc import Collection
from importlib import import_module
from pathlib import Path

from singer_studio.atomic import replacing
from singer_studio.errors import InputError, OutputError
from singer_studio.formats.catalog import READABLE, SING, WRITABLE, format_of, refuse_mislabelled
from singer_studio.formats.draft import assemble
from singer_studio.formats.imported import Imported
from singer_studio.formats.source import Source
from singer_studio.score import Song


def read_song(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    tracks: Collection[int] | None = None,
) -> Imported:
    """Read any song file, or raise an InputError that names the file and the cause.

    `tracks` are the numbers of the candidates to sing; by default, those that have words.
    """
    path = Path(path)
    try:
        kind = format_of(path, READABLE)
        source = Source.open(path, encoding)
        refuse_mislabelled(path, source.data)
        reader = import_module(f"{__package__}.{kind.module}")
        if kind is not SING:
            return assemble(reader.read(source), source, tracks)
        if tracks is not None:
            raise InputError("a .sing file is always read whole; tracks cannot be chosen")
        return Imported(reader.read(source), encoding=source.encoding)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def write_song(song: Song, path: str | os.PathLike[str]) -> list[str]:
    """Replace `path` in one step, and list what its format could not hold."""
    path = Path(path)
    try:
        writer = import_module(f"{__package__}.{format_of(path, WRITABLE).module}")
        data, dropped = writer.write(song, path)
    except InputError as error:
        raise OutputError(f"{path}: {error}") from error
    with replacing(path) as draft:
        draft.write_bytes(data)
    return list(dropped)
