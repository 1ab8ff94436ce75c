"""Words to syllables and phonemes."""

from singer_studio.lyrics.corrections import with_note_phonemes, with_pronunciation
from singer_studio.lyrics.dictionary import Phonemes
from singer_studio.lyrics.pronunciation import Syllable, pronounce
from singer_studio.lyrics.text import read_phonemes
from singer_studio.lyrics.user_dictionary import UserDictionary
from singer_studio.lyrics.verse import Word, flow, read_words

__all__ = [
    "Phonemes",
    "Syllable",
    "UserDictionary",
    "Word",
    "flow",
    "pronounce",
    "read_phonemes",
    "read_words",
    "with_note_phonemes",
    "with_pronunciation",
]
