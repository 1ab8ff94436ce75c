"""The pronunciations that a user has corrected, which apply to every song."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from singer_studio.atomic import replacing
from singer_studio.errors import InputError, OutputError
from singer_studio.lyrics.dictionary import Phonemes
from singer_studio.lyrics.text import plain_words, read_phonemes, tidy
from singer_studio.paths import user_home

FORMAT_VERSION = 1


def dictionary_path() -> Path:
    return user_home() / "dictionary.json"


def _key(word: str) -> str:
    return " ".join(plain_words(tidy(word))).replace("-", "") or tidy(word)


@dataclass(frozen=True)
class UserDictionary:
    """Immutable: `UserDictionary.load().with_word("read", "r eh d").save()` makes a change.

    `problem` says why the user's file could not be read, in the empty stand-in of `current`.
    """

    entries: tuple[tuple[str, Phonemes], ...] = ()
    problem: str | None = field(default=None, kw_only=True)

    @cached_property
    def words(self) -> Mapping[str, Phonemes]:
        return dict(self.entries)

    @cached_property
    def _hash(self) -> int:
        return hash(self.entries)

    def __hash__(self) -> int:
        return self._hash

    def with_word(self, word: str, phonemes: Phonemes | str) -> "UserDictionary":
        return UserDictionary(tuple(sorted(dict([*self.entries, _entry(word, phonemes)]).items())))

    def without_word(self, word: str) -> "UserDictionary":
        key = _key(word)
        return UserDictionary(tuple(entry for entry in self.entries if entry[0] != key))

    def save(self, path: Path | None = None) -> None:
        path = path or dictionary_path()
        self.load(path)  # a file that cannot be read is the user's to mend, not ours to replace
        words = {word: " ".join(phonemes) for word, phonemes in self.entries}
        text = json.dumps({"version": FORMAT_VERSION, "words": words}, indent=2, ensure_ascii=False)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"{path}: cannot be written: {error.strerror}") from error
        with replacing(path) as draft:
            draft.write_text(text + "\n", encoding="utf-8")

    @staticmethod
    def load(path: Path | None = None) -> "UserDictionary":
        """The user's dictionary, which is empty until it has been saved."""
        path = path or dictionary_path()
        try:
            return _parse(path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return UserDictionary()
        except (OSError, ValueError, RecursionError, InputError) as error:
            raise InputError(f"{path}: the user dictionary cannot be read: {error}") from error

    @staticmethod
    def current() -> "UserDictionary":
        """Like `load`, but a damaged file is reported in `problem`, so that songs still open."""
        try:
            return UserDictionary.load()
        except InputError as error:
            return UserDictionary(problem=str(error))


def _entry(word: str, phonemes: Phonemes | str) -> tuple[str, Phonemes]:
    try:
        sounds = read_phonemes(phonemes if isinstance(phonemes, str) else " ".join(phonemes))
    except InputError as error:
        raise InputError(f"in the entry “{word}”, {error}") from error
    if not sounds or not _key(word):
        raise InputError(f"the entry “{word}” needs a word and at least one phoneme")
    return _key(word), sounds


@lru_cache(maxsize=4)
def _parse(data: bytes) -> UserDictionary:
    match json.loads(data):
        case {"version": int(version)} if version > FORMAT_VERSION:
            raise InputError("it was saved by a newer Singer Studio")
        case {"version": int(), "words": dict(words)} if all(
            isinstance(phonemes, str) for phonemes in words.values()
        ):
            return UserDictionary(tuple(sorted(dict(map(_entry, words, words.values())).items())))
    raise InputError('expected {"version": 1, "words": {"read": "r eh d"}}')
