"""Telling a singer's part from an instrument's by its name."""

import re
from collections.abc import Sequence
from itertools import compress

_VOICE = re.compile(
    r"vocal|\bvo[xz]?\b|\bvoi[cx]|\bvoce|\bsing(er|ing|stimme)|melod|gesang|\bcanto|\bchant"
    r"|ボーカル|メロディ|^[SAT]\.?$"
    r"|(sopran|\balt\b|alto\b|tenor|mezzo|bariton)(?!.*(sax|trombone|horn|flute|recorder))",
    re.IGNORECASE,
)
_BASS = re.compile(r"(B\.?|bass(o|es|e|us)?)\s*[\dI]*", re.IGNORECASE)


def name_voices(names: Sequence[str]) -> list[bool]:
    """Whether each name is a singer's. A bass is one only in a choir."""
    voices = [bool(_VOICE.search(name)) for name in names]
    choir = any(name.lower().startswith(("t", "a")) for name in compress(names, voices))
    return [
        voice or (choir and bool(_BASS.fullmatch(name)))
        for name, voice in zip(names, voices, strict=True)
    ]
