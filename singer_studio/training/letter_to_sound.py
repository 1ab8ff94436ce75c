"""Rebuild models/letter_to_sound.npz from the CMU dictionary, and score it on held-out words.

python -m singer_studio.training.letter_to_sound models/letter_to_sound.npz
"""

import argparse
import zlib
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from torch import nn

from singer_studio.features.phonemes import PHONEME_INDEX, PHONEMES
from singer_studio.lyrics.dictionary import Phonemes, entries
from singer_studio.lyrics.letter_to_sound import (
    HISTORY,
    LETTERS,
    WINDOW,
    LetterToSound,
    history_rows,
    letter_windows,
)

Indices = NDArray[np.intp]

_SIZE = len(PHONEMES)
_WIDTH = 288
_BATCH = 1024
_RAREST_SOUND = 25


def split_dictionary() -> tuple[dict[str, list[Phonemes]], dict[str, list[Phonemes]]]:
    """Training and held-out words. Words that differ only by a final s stay on the same side."""
    sides: tuple[dict[str, list[Phonemes]], ...] = (defaultdict(list), defaultdict(list))
    for word, phonemes in entries():
        if set(word) <= set(LETTERS) and len(phonemes) <= len(word) + 1:
            sides[zlib.crc32(word.rstrip("'s").encode()) % 50 == 0][word].append(phonemes)
    return sides[0], sides[1]


def _best_sounds(letters: Indices, phonemes: Indices, log_odds: NDArray[np.float64]) -> Indices:
    """Viterbi for words of one shape. A sound is `first * _SIZE + second`, with 0 for nothing."""
    words, length = phonemes.shape
    options = np.zeros((3, words, length + 1), np.intp)
    options[1, :, 1:] = phonemes
    options[2, :, 2:] = phonemes[:, :-1] * _SIZE + phonemes[:, 1:]
    score = np.full((words, length + 1), -np.inf)
    score[:, 0] = 0
    steps = []
    for letter in letters.T:
        before = np.pad(score, ((0, 0), (2, 0)), constant_values=-np.inf)
        totals = np.stack([score, before[:, 1:-1], before[:, :-2]])
        totals += log_odds[letter[:, None], options]
        steps.append(totals.argmax(axis=0))
        score = totals.max(axis=0)
    rows, position, sounds = np.arange(words), np.full(words, length), []
    for step in reversed(steps):
        taken = step[rows, position]
        sounds.append(options[taken, rows, position])
        position = position - taken
    return np.stack(sounds, axis=1)


def align(words: dict[str, list[Phonemes]]) -> list[tuple[str, Indices]]:
    """Each word with the sound of each of its letters, last letter first."""
    shapes = defaultdict(list)
    for word, pronunciations in words.items():
        for phonemes in pronunciations:
            shapes[len(word), len(phonemes)].append((word, [PHONEME_INDEX[p] for p in phonemes]))
    groups = [
        (np.array([[LETTERS.index(c) for c in w] for w, _ in g]), np.array([p for _, p in g]))
        for g in shapes.values()
    ]
    counts = np.full((len(LETTERS), _SIZE * _SIZE), 0.3)
    counts[:, 0] = 2000
    for letters, sounds in groups:
        if letters.shape == sounds.shape:
            np.add.at(counts, (letters, sounds), 1)
    for _ in range(4):
        log_odds = np.log(counts / counts.sum(axis=1, keepdims=True))
        log_odds[:, _SIZE:] -= 1
        found = [_best_sounds(letters, sounds, log_odds) for letters, sounds in groups]
        counts[:] = 0.01
        for (letters, _sounds), best in zip(groups, found, strict=True):
            np.add.at(counts, (letters[:, ::-1], best), 1)
    spellings = (word for group in shapes.values() for word, _ in group)
    return list(zip(spellings, (row for best in found for row in best), strict=True))


def train(aligned: list[tuple[str, Indices]], epochs: int) -> dict[str, Any]:
    """The arrays of a model file."""
    uses = Counter(int(sound) for _, sounds in aligned for sound in sounds)
    kept = sorted(sound for sound, count in uses.items() if count >= _RAREST_SOUND)
    classes = {sound: index for index, sound in enumerate(kept)}
    examples = []
    for word, sounds in aligned:
        if all(sound in classes for sound in sounds.tolist()):
            path = np.array([len(kept)] * HISTORY + [classes[sound] for sound in sounds.tolist()])
            history = history_rows(sliding_window_view(path[:-1], HISTORY), len(kept))
            examples.append(np.column_stack([letter_windows(word), history, path[HISTORY:]]))
    table = torch.from_numpy(np.concatenate(examples))

    torch.manual_seed(0)
    rows = WINDOW * len(LETTERS) + HISTORY * (len(kept) + 1)
    inputs = nn.Parameter(torch.randn(rows, _WIDTH) * 0.05)
    layers = nn.ModuleList(nn.Linear(_WIDTH, size) for size in (_WIDTH, _WIDTH, len(kept)))
    optimiser = torch.optim.AdamW([inputs, *layers.parameters()], weight_decay=0.1, fused=True)
    steps = epochs * (len(table) // _BATCH + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, steps, pct_start=0.1)
    for epoch in range(epochs):
        for batch in torch.split(table[torch.randperm(len(table))], _BATCH):
            with torch.autocast("cpu", torch.bfloat16):
                chosen = torch.zeros(len(batch), rows, dtype=torch.bfloat16)
                hidden = chosen.scatter_(1, batch[:, :-1], 1) @ inputs
                for layer in layers:
                    hidden = layer(hidden.relu())
            loss = nn.functional.cross_entropy(hidden.float(), batch[:, -1])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
        print(f"epoch {epoch + 1}: loss {loss.item():.3f}", flush=True)

    names = [" ".join(PHONEMES[part] for part in divmod(sound, _SIZE) if part) for sound in kept]
    weights = {"inputs": inputs.detach()}
    for index, layer in enumerate(layers):
        state = layer.state_dict()
        weights |= {f"weight{index}": state["weight"].T, f"bias{index}": state["bias"]}
    return {"sounds": np.array(names)} | {k: v.half().numpy() for k, v in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--epochs", type=int, default=12)
    args = parser.parse_args()
    training, held_out = split_dictionary()
    np.savez_compressed(args.output, **train(align(training), args.epochs))
    model = LetterToSound.read(args.output)
    results = [[guess in known for guess in model.guesses(w)] for w, known in held_out.items()]
    for offered in (1, 3):
        share = np.mean([any(result[:offered]) for result in results])
        print(f"right within {offered}: {share:.1%} of {len(results)} held-out words")


if __name__ == "__main__":
    main()
