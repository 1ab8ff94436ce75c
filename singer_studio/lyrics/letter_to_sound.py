"""Guessing a pronunciation from spelling alone.

A small network reads a window of letters, and the sounds chosen for the letters to the right,
and gives the middle letter its sound: nothing, one phoneme or two. Words are decoded from their
end, because English endings decide the vowels before them.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from singer_studio.features.frames import Floats
from singer_studio.lyrics.dictionary import Phonemes
from singer_studio.paths import shipped

LETTERS = " 'abcdefghijklmnopqrstuvwxyz"
REACH = 6
HISTORY = 4
WINDOW = 2 * REACH + 1
_BEAM = 6


def letter_windows(word: str) -> NDArray[np.intp]:
    """(letters, WINDOW) input rows, last letter first."""
    padded = [0] * REACH + [LETTERS.index(letter) for letter in reversed(word)] + [0] * REACH
    windows = np.array(padded)[np.arange(len(word))[:, None] + np.arange(WINDOW)]
    return np.asarray(windows + np.arange(WINDOW) * len(LETTERS))


def history_rows(history: NDArray[np.intp], sounds: int) -> NDArray[np.intp]:
    """Input rows for (..., HISTORY) earlier sounds, in which the value `sounds` means none yet."""
    return history + WINDOW * len(LETTERS) + np.arange(HISTORY) * (sounds + 1)


@dataclass(frozen=True)
class LetterToSound:
    """`inputs` holds a vector for each input row; `layers` are (weight, bias) pairs."""

    sounds: tuple[Phonemes, ...]
    inputs: Floats
    layers: tuple[tuple[Floats, Floats], ...]

    @classmethod
    def read(cls, path: Path) -> "LetterToSound":
        with np.load(path, allow_pickle=False) as file:
            sounds = tuple(tuple(str(sound).split()) for sound in file["sounds"])
            arrays = {name: file[name].astype(np.float32) for name in file if name != "sounds"}
        depth = len(arrays) // 2
        layers = tuple((arrays[f"weight{n}"], arrays[f"bias{n}"]) for n in range(depth))
        return cls(sounds, arrays["inputs"], layers)

    def guesses(self, word: str) -> tuple[Phonemes, ...]:
        """Likely pronunciations of a word written in LETTERS, best first."""
        count = len(self.sounds)
        paths = np.full((1, HISTORY), count)
        scores = np.zeros(1, np.float32)
        for letters in self.inputs[letter_windows(word)].sum(axis=1):
            hidden = letters + self.inputs[history_rows(paths[:, -HISTORY:], count)].sum(axis=1)
            for weight, bias in self.layers:
                hidden = np.maximum(hidden, 0) @ weight + bias
            hidden -= hidden.max(axis=1, keepdims=True)
            totals = hidden + (scores - np.log(np.exp(hidden).sum(axis=1)))[:, None]
            best = np.argsort(-totals, axis=None)[:_BEAM]
            scores = totals.ravel()[best]
            paths = np.column_stack([paths[best // count], best % count])
        spoken = (
            tuple(phoneme for sound in path[: HISTORY - 1 : -1] for phoneme in self.sounds[sound])
            for path in paths
        )
        return tuple(dict.fromkeys(phonemes for phonemes in spoken if phonemes))


@cache
def shipped_model() -> LetterToSound:
    return LetterToSound.read(shipped("models") / "letter_to_sound.npz")
