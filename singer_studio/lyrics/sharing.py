"""Sharing a word's syllables among its notes, however many of each there are."""

import re
from collections.abc import Sequence

from singer_studio.features.phonemes import DIPHTHONGS, VOWELS
from singer_studio.lyrics.dictionary import Phonemes
from singer_studio.lyrics.syllables import syllabify, syllable_count, vowel_positions

_SPELT_VOWEL = re.compile(r"[aeiouyé]+")
_SILENT_E = re.compile(r"(?<=[^aeiouy])e(?=[sd]?\W*$)")


def _spelt_syllables(text: str) -> int:
    words = filter(_SPELT_VOWEL.search, text.split())
    return sum(len(_SPELT_VOWEL.findall(_SILENT_E.sub("", word))) or 1 for word in words)


def _only_prolongs(before: str, text: str) -> bool:
    """Whether `text` is like the `+` or the `ove` of `lo- ove`."""
    return not text or (text[0] in "aeiou" and before.rstrip("h").endswith(text[0]))


def with_extra_syllable(phonemes: Phonemes, last_text: str) -> Phonemes:
    """The word as it is sung when its ending is written on a note of its own: `lov- ed`."""
    if len(phonemes) < 2:
        return phonemes
    *stem, before, last = phonemes
    if re.search("ed$", last_text) and last in ("t", "d") and before not in VOWELS:
        return (*stem, before, "ih", "d")
    if last == "r" and before in DIPHTHONGS and "r" in last_text:
        return (*stem, before, "er")
    syllabic = last in ("l", "m", "n") and before not in VOWELS | {"r", "l"}
    if (syllabic or (last == "l" and before in DIPHTHONGS)) and last in last_text:
        return (*stem, before, "ah", last)
    return phonemes


def _with_inner_syllable(phonemes: Phonemes, texts: Sequence[str]) -> Phonemes:
    """Put back a vowel that speech drops and the lyric writes out: `choc- o- late`."""
    for before, text, vowel in zip(texts, texts[1:-1], vowel_positions(phonemes)[1:], strict=False):
        written = _SPELT_VOWEL.match(text) and not _only_prolongs(before, text)
        if written and phonemes[vowel - 1] in ("l", "n", "r") and phonemes[vowel - 2] not in VOWELS:
            restored = ("er",) if phonemes[vowel - 1] == "r" else ("ah", phonemes[vowel - 1])
            return phonemes[: vowel - 1] + restored + phonemes[vowel:]
    return phonemes


def share(syllables: list[Phonemes], texts: Sequence[str]) -> list[Phonemes]:
    """The phonemes of each note, given its lower-case text ("" for a `+`).

    Spare syllables crowd onto the notes whose spelling asks for them, or else onto the last.
    Spare notes get nothing, and hold the syllable before them.
    """
    counts = [1] * len(texts)
    spare = len(syllables) - len(texts)
    for index, text in enumerate(texts[:-1]):
        if spare > 0 and texts[index + 1]:
            extra = min(max(_spelt_syllables(text) - 1, 0), spare)
            counts[index] += extra
            spare -= extra
    if spare >= 0:
        counts[-1] += spare
    else:
        spelt = [text or texts[0] for text in texts]
        first_to_hold = sorted(
            range(1, len(texts)),
            key=lambda i: (
                not _only_prolongs(spelt[i - 1], texts[i]),
                bool(_SPELT_VOWEL.search(texts[i])),
                -i,
            ),
        )
        for index in first_to_hold[:-spare]:
            counts[index] = 0
    remaining = iter(syllables)
    return [tuple(p for _ in range(count) for p in next(remaining)) for count in counts]


def split_word(phonemes: Phonemes, texts: Sequence[str]) -> list[Phonemes]:
    """`share` for English, where a mute syllable may be sounded for the sake of its note."""
    if len(texts) > syllable_count(phonemes):
        phonemes = _with_inner_syllable(phonemes, texts)
    if len(texts) > syllable_count(phonemes) and vowel_positions(phonemes) and texts[-1]:
        phonemes = with_extra_syllable(phonemes, texts[-1])
    return share(syllabify(phonemes), texts)
