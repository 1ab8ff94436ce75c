"""A dilated convolutional network that names each frame's phoneme and marks phoneme onsets.

`forward` uses only what numpy arrays and torch tensors share, so the code that is trained is the
code that runs, and aligning does not load torch.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from safetensors.numpy import load_file
from scipy.special import log_softmax

from singer_studio.corpus.align.spectrum import compress, mel_filters, power_spectrum
from singer_studio.features.frames import Floats
from singer_studio.paths import shipped

WEIGHTS_PATH = shipped("models") / "aligner.safetensors"
DILATIONS = (1, 1, 2, 4, 8, 1, 3, 9)
CONTEXT_FRAMES = sum(DILATIONS)
_FRAMES_AT_ONCE = 2048


@dataclass(frozen=True)
class Heard:
    """The network's opinion of T frames.

    Attributes:
        log_posterior: (T, len(PHONEMES)).
        onset_logit: (T,), that a phoneme starts between this frame and the one before.
        level_db: (T,), 0 at the take's usual singing level.
    """

    log_posterior: Floats
    onset_logit: Floats
    level_db: Floats

    def __len__(self) -> int:
        return len(self.onset_logit)


def forward(weights: Mapping[str, Any], bands: Any) -> Any:
    """(T + 2 * CONTEXT_FRAMES, BANDS) to (T, len(PHONEMES) + 1): phoneme logits, then onset."""
    hidden = bands @ weights["in"] + weights["in.bias"]
    for layer, step in enumerate(DILATIONS):
        before, now, after = hidden[: -2 * step], hidden[step:-step], hidden[2 * step :]
        mixed = (
            before @ weights[f"{layer}.before"]
            + now @ weights[f"{layer}.now"]
            + after @ weights[f"{layer}.after"]
            + weights[f"{layer}.bias"]
        )
        hidden = now + mixed.clip(min=0) @ weights[f"{layer}.out"]
    return hidden @ weights["out"] + weights["out.bias"]


@cache
def _weights() -> dict[str, Floats]:
    return {name: value.astype(np.float32) for name, value in load_file(WEIGHTS_PATH).items()}


def hear(samples: Floats) -> Heard:
    """Run the shipped network on mono 44.1 kHz samples."""
    power = power_spectrum(samples)
    margin = ((CONTEXT_FRAMES, CONTEXT_FRAMES), (0, 0))
    bands = np.pad(compress(power @ mel_filters()), margin, mode="edge")
    logits = np.concatenate(
        [
            forward(_weights(), bands[first : first + _FRAMES_AT_ONCE + 2 * CONTEXT_FRAMES])
            for first in range(0, len(power), _FRAMES_AT_ONCE)
        ]
    )
    level_db = 10 * np.log10(power.sum(axis=1) + 1e-10)
    return Heard(log_softmax(logits[:, :-1], axis=1), logits[:, -1], level_db)
