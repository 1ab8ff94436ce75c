"""What reading a song file gives."""

from dataclasses import dataclass

from singer_studio.score import Song


@dataclass(frozen=True, slots=True)
class Candidate:
    """A line of the file that could be sung. `number` counts from 1; `words` are its first few."""

    number: int
    name: str
    note_count: int
    words: str
    chosen: bool


@dataclass(frozen=True, slots=True)
class Imported:
    """`warnings` list what was dropped or guessed.

    The song's tracks are the chosen `candidates`, in order; a `.sing` file has none to choose.
    `encoding` is the one that the text was read in, or None where there was no text.
    """

    song: Song
    warnings: tuple[str, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    encoding: str | None = None
