"""Rewriting lyrics so that a word is sung another way."""

from collections.abc import Sequence

from singer_studio.lyrics.dictionary import Phonemes
from singer_studio.lyrics.notation import read_piece, word_spans
from singer_studio.lyrics.pronunciation import pronounce
from singer_studio.lyrics.sharing import share
from singer_studio.lyrics.syllables import syllabify
from singer_studio.lyrics.text import BRACKET, plain_words, read_phonemes


def _span(lyrics: Sequence[str], index: int) -> list[int]:
    """The notes of the word that sounds at `index`."""
    spans = word_spans([read_piece(lyric) for lyric in lyrics])
    return next((span for span in reversed(spans) if span[0] <= index), [index])


def _bracketed(lyric: str, phonemes: Phonemes) -> str:
    text = BRACKET.sub("", lyric).strip()
    return f"{text}[{' '.join(phonemes)}]" if phonemes else text or "-"


def _rewritten(lyrics: Sequence[str], span: list[int], parts: list[Phonemes]) -> list[str]:
    """The whole word goes on its first note if that shares it out the same way."""
    whole = [tuple(p for part in parts for p in part)] + [()] * (len(span) - 1)
    for brackets in (whole, parts):
        word = [_bracketed(lyrics[i], b) for i, b in zip(span, brackets, strict=True)]
        if [syllable.phonemes for syllable in pronounce(word)] == parts:
            break
    changed = dict(zip(span, word, strict=True))
    return [changed.get(index, lyric) for index, lyric in enumerate(lyrics)]


def with_pronunciation(lyrics: Sequence[str], index: int, phonemes: Phonemes) -> list[str]:
    """All the lyrics, with the whole word at `index` sung as `phonemes`; `()` resets it."""
    span = _span(lyrics, index)
    if not phonemes:
        return [_bracketed(text, ()) if i in span else text for i, text in enumerate(lyrics)]
    texts = [" ".join(plain_words(read_piece(lyrics[i]).text)) for i in span]
    return _rewritten(lyrics, span, share(syllabify(read_phonemes(" ".join(phonemes))), texts))


def with_note_phonemes(lyrics: Sequence[str], index: int, phonemes: Phonemes) -> list[str]:
    """All the lyrics, with one note singing `phonemes` and the rest of its word as it was."""
    sounds = read_phonemes(" ".join(phonemes))
    span = _span(lyrics, index)
    if index not in span:
        return [*lyrics[:index], _bracketed("", sounds), *lyrics[index + 1 :]]
    syllables = pronounce(lyrics)
    return _rewritten(lyrics, span, [sounds if i == index else syllables[i].phonemes for i in span])
