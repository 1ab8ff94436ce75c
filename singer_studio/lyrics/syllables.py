"""Cutting phonemes into syllables, and finding the sound that a note sustains."""

from collections.abc import Sequence
from itertools import pairwise

from singer_studio.features.phonemes import AFFRICATES, PAUSES, PLOSIVES, SONORANTS, VOWELS
from singer_studio.lyrics.dictionary import Phonemes

_CLUSTERS = (
    "p l,p r,p y,b l,b r,b y,t r,t w,d r,d w,k l,k r,k w,k y,g l,g r,g w,g y,f l,f r,f y,v y,"
    "th r,sh r,m y,hh y,hh w,s p,s t,s k,s m,s n,s l,s w,s p l,s p r,s t r,s k r,s k w,s k y"
)
_ONSETS = frozenset(tuple(cluster.split()) for cluster in _CLUSTERS.split(","))


def vowel_positions(phonemes: Phonemes) -> list[int]:
    return [index for index, phoneme in enumerate(phonemes) if phoneme in VOWELS]


def syllable_count(phonemes: Phonemes) -> int:
    return max(sum(phoneme in VOWELS for phoneme in phonemes), 1)


def syllabify(phonemes: Phonemes) -> list[Phonemes]:
    """Singers carry every consonant that can start a syllable over to the next one."""
    cuts = [0]
    for before, vowel in pairwise(vowel_positions(phonemes)):
        cut = vowel - (vowel - 1 > before and phonemes[vowel - 1] != "ng")
        while cut - 1 > before and phonemes[cut - 1 : vowel] in _ONSETS:
            cut -= 1
        cuts.append(cut)
    return [phonemes[start:end] for start, end in pairwise([*cuts, len(phonemes)])]


def nuclei(phonemes: Phonemes) -> Sequence[int]:
    """Where a note's sustained sounds are: its vowels, or the `m` of `hmm`. A lone `t` has none."""
    if vowels := vowel_positions(phonemes):
        return vowels
    lasting = [i for i, phoneme in enumerate(phonemes) if phoneme not in PLOSIVES | AFFRICATES]
    hummed = [i for i in lasting if phonemes[i] in SONORANTS]
    sounding = [i for i in lasting if phonemes[i] not in PAUSES]
    return (hummed or sounding or lasting)[-1:]
