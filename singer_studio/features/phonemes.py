"""The phoneme set: lower-case ARPAbet without stress, silence and breath."""

SILENCE = "sil"
BREATH = "br"

DIPHTHONGS = frozenset({"aw", "ay", "ey", "ow", "oy"})
VOWELS = DIPHTHONGS | {"aa", "ae", "ah", "ao", "eh", "er", "ih", "iy", "uh", "uw"}
NASALS = frozenset({"m", "n", "ng"})
APPROXIMANTS = frozenset({"l", "r", "w", "y"})
PLOSIVES = frozenset({"b", "d", "g", "k", "p", "t"})
AFFRICATES = frozenset({"ch", "jh"})
FRICATIVES = frozenset({"dh", "f", "hh", "s", "sh", "th", "v", "z", "zh"})
CONSONANTS = NASALS | APPROXIMANTS | PLOSIVES | AFFRICATES | FRICATIVES
SONORANTS = VOWELS | NASALS | APPROXIMANTS
VOICELESS = frozenset({"ch", "f", "hh", "k", "p", "s", "sh", "t", "th"})
PAUSES = frozenset({SILENCE, BREATH})

PHONEMES = (SILENCE, BREATH, *sorted(VOWELS), *sorted(CONSONANTS))
PHONEME_INDEX = {phoneme: index for index, phoneme in enumerate(PHONEMES)}
