"""Japanese, sung with the nearest English phonemes."""

import re
import unicodedata

from singer_studio.lyrics.dictionary import Phonemes

_PHONES = (
    "a aa,i iy,u uw,e eh,o ow,A aa,I iy,U uw,E eh,O ow,N n,cl sil,pau sil,pau0 sil,sil sil,br br,"
    "b b,ch ch,d d,f f,g g,h hh,j jh,k k,m m,n n,p p,r l,s s,sh sh,t t,ts t s,v v,w w,y y,z z,"
    "by b y,dy d y,fy f y,gy g y,hy hh y,ky k y,my m y,ny n y,py p y,ry l y,ty t y,vy v y,"
    "gw g w,kw k w"
)
JAPANESE_PHONES: dict[str, Phonemes] = {
    phone: tuple(phonemes) for phone, *phonemes in map(str.split, _PHONES.split(","))
}
"""The phones of Japanese singing labels. The tapped `r` is nearest to English `l`."""

MORA = re.compile("[ぁ-ゖァ-ヺ][ぁぃぅぇぉゃゅょゎァィゥェォャュョヮ]?|ー")

# Unicode names every kana in Nihon-shiki spelling; these are the ones that sound otherwise.
_SOUNDS = {
    "si": ("sh", "i"), "ti": ("ch", "i"), "tu": ("ts", "u"), "hu": ("f", "u"),
    "zi": ("j", "i"), "di": ("j", "i"), "du": ("z", "u"),
    "wi": ("", "i"), "we": ("", "e"), "wo": ("", "o"), "n": ("", "N"),
}  # fmt: skip


def _sound(kana: str) -> tuple[str, str]:
    name = unicodedata.name(kana).split()[-1].lower()
    return _SOUNDS.get(name, (name[:-1], name[-1]))


def _phones(mora: str) -> tuple[str, str]:
    if mora[0] in "っッ":
        return "", "cl"
    consonant, vowel = _sound(mora[0])
    if len(mora) == 1:
        return consonant, vowel
    glide, small_vowel = _sound(mora[1])
    if not consonant:
        return glide or {"u": "w", "i": "y"}.get(vowel, ""), small_vowel
    if vowel == small_vowel and not glide:
        return consonant, vowel
    joined = consonant + (glide or {"u": "w", "i": "y"}.get(vowel, ""))
    return (joined if joined in JAPANESE_PHONES else consonant), small_vowel


def morae(kana: str) -> list[Phonemes]:
    """The phonemes of each mora. The long-vowel mark has none of its own."""
    return [
        () if mora == "ー" else sum((JAPANESE_PHONES.get(p, ()) for p in _phones(mora)), ())
        for mora in MORA.findall(kana)
    ]
