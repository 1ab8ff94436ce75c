"""Song files: one module a format, to and from `score`.

A format's module is imported only when a file needs it, which keeps the commands quick to start.
"""

from singer_studio.formats.catalog import READABLE, WRITABLE, Format
from singer_studio.formats.files import read_song, write_song
from singer_studio.formats.imported import Candidate, Imported
from singer_studio.formats.source import ENCODINGS

__all__ = [
    "ENCODINGS",
    "READABLE",
    "WRITABLE",
    "Candidate",
    "Format",
    "Imported",
    "read_song",
    "write_song",
]
