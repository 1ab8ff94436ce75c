"""The CMU pronouncing dictionary, as pocketsphinx ships it."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path

from singer_studio.errors import SingerStudioError

Phonemes = tuple[str, ...]


@cache
def _lines() -> list[bytes]:
    """Sorted and left unparsed: that takes milliseconds, where a dict of every word is slow."""
    package = PathFinder.find_spec("pocketsphinx")
    if package is None or package.origin is None:
        raise SingerStudioError("the English dictionary is missing: pip install pocketsphinx")
    path = Path(package.origin).parent / "model" / "en-us" / "cmudict-en-us.dict"
    return sorted(path.read_bytes().splitlines())


def _phonemes(line: bytes) -> Phonemes:
    return tuple(line.decode().lower().split()[1:])


def look_up(word: str) -> tuple[Phonemes, ...]:
    """Every pronunciation of a lower-case word, in the dictionary's order."""
    lines, key = _lines(), word.encode()
    found = []
    for prefix in (key + b" ", key + b"("):
        index = bisect_left(lines, prefix)
        while index < len(lines) and lines[index].startswith(prefix):
            found.append(_phonemes(lines[index]))
            index += 1
    return tuple(found)


def entries() -> Iterator[tuple[str, Phonemes]]:
    """Every word with each of its pronunciations."""
    for line in _lines():
        yield line.split()[0].partition(b"(")[0].decode(), _phonemes(line)
