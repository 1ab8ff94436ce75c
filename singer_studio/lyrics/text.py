"""Typed text to plain words, and typed phonemes to the phoneme set."""

import re
import unicodedata

from singer_studio.errors import InputError
from singer_studio.features.phonemes import PHONEME_INDEX
from singer_studio.lyrics.dictionary import Phonemes
from singer_studio.lyrics.numerals import NUMERAL, spell_out

BRACKET = re.compile(r"\[([^\[\]]*)\]")
VERSE_NUMBER = re.compile(r"^\(?[0-9]{1,2}(?:\.?[-,&–.] ?[0-9]{1,2})*[.)]+\s*(?=[^\w\[]*[^\W\d])")

_MARKS = str.maketrans(
    dict.fromkeys("’‘ʼ`´′‛", "'")
    | dict.fromkeys("‐‑−\N{SOFT HYPHEN}", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | {"゛": "\u3099", "゜": "\u309a"}
)
_LATIN = {
    "æ": "ae", "œ": "oe", "ø": "o", "ð": "th", "þ": "th", "ł": "l", "đ": "d", "ı": "i",
    "&": " and ", "%": " percent ", "@": " at ",
}  # fmt: skip
_KANA = "ぁ-ゖァ-ヺー"
_WORD = re.compile(
    rf"({NUMERAL})|((?:[a-z]\.){{2,}})|"
    rf"('?[a-zé]+(?:['-][a-zé]+)*'?|[{_KANA}]+|[^\W_a-zé0-9{_KANA}]+)"
)
_PHONEME_ALIASES = {"ax": "ah", "axr": "er", "ix": "ih", "dx": "d", "h": "hh", "ap": "br"}
_PHONEME_ALIASES |= {"sp": "sil", "pau": "sil"}


def tidy(text: str) -> str:
    """One spelling for each apostrophe, hyphen and character width."""
    return unicodedata.normalize("NFKC", text.translate(_MARKS)).strip()


def _without_accent(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    if letter in "éè":  # kept, since it tells that a final e is sounded
        return "é"
    if unicodedata.combining(letter):
        return ""
    return _LATIN.get(base, base if base.isascii() else letter)


def plain_words(text: str) -> list[str]:
    """The lower-case words of tidy text, without punctuation and with numerals spelt out."""
    folded = "".join(map(_without_accent, unicodedata.normalize("NFC", text.casefold())))
    words: list[str] = []
    for numeral, initials, word in _WORD.findall(folded):
        words += spell_out(numeral) if numeral else re.findall(r".\.", initials) or [word]
    return words


def read_phonemes(text: str) -> Phonemes:
    """Phonemes as typed between brackets, in either case and with or without stress digits."""
    names = [name.rstrip("012") or name for name in text.lower().replace(",", " ").split()]
    phonemes = tuple(_PHONEME_ALIASES.get(name, name) for name in names)
    for phoneme in phonemes:
        if phoneme not in PHONEME_INDEX:
            raise InputError(
                f"“{phoneme}” is not a phoneme: write ARPAbet with spaces, as in read[r eh d]"
            )
    return phonemes
