"""Cutting frames into the overlapping blocks that the networks see, and adding them up again."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

BLOCK_FRAMES = 64
OVERLAP_FRAMES = 8
BLOCK_HOP = BLOCK_FRAMES - OVERLAP_FRAMES


def frames_in(blocks: int) -> int:
    return blocks * BLOCK_HOP + OVERLAP_FRAMES


def block_frames(lengths: list[int]) -> NDArray[np.intp]:
    """Frame numbers, (blocks, runs, BLOCK_FRAMES), into runs of these lengths laid end to end.

    A run that ends early repeats its last frame.
    """
    blocks = max(-(-(max(lengths) - OVERLAP_FRAMES) // BLOCK_HOP), 1)
    within = np.arange(blocks)[:, None, None] * BLOCK_HOP + np.arange(BLOCK_FRAMES)
    sizes = np.array(lengths)[:, None]
    return np.asarray(np.minimum(within, sizes - 1) + np.cumsum(sizes, axis=0) - sizes)


def overlap_add(blocks: Tensor) -> Tensor:
    """(blocks, runs, BLOCK_FRAMES, C) to (runs, frames, C), cross-fading where blocks overlap."""
    fade = torch.linspace(0, 1, OVERLAP_FRAMES + 2, device=blocks.device)[1:-1, None]
    bodies = blocks[:, :, :BLOCK_HOP].clone()
    bodies[1:, :, :OVERLAP_FRAMES].lerp_(blocks[:-1, :, BLOCK_HOP:], 1 - fade)
    return torch.cat([*bodies, blocks[-1, :, BLOCK_HOP:]], dim=1)
