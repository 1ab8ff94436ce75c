"""Pieces to samples: the network, the blend of voices, expression and the vocoder."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from singer_studio.engine.excerpts import FADE_FRAMES
from singer_studio.engine.mixing import per_sample
from singer_studio.engine.pieces import Piece
from singer_studio.errors import InputError
from singer_studio.features.frames import FRAME_SAMPLES, Frames
from singer_studio.model.singer import load_singer
from singer_studio.samples import Floats
from singer_studio.score import Lane
from singer_studio.vocoder.expression import blend, shape
from singer_studio.vocoder.synthesis import cycles, synthesize
from singer_studio.voices import Voice

# A batch is padded to its longest piece, and a larger one is no faster.
_BATCH_PIECES = 4
# The vocoder's filters ring for this many frames, and start two frames early.
_RINGING_FRAMES = 5
_EARLY_FRAMES = 2
# Phase is put right this many times faster in unvoiced frames, where nobody hears the pitch.
_UNVOICED_SLACK = 100.0


def sing(pieces: Sequence[Piece]) -> list[Floats]:
    """Each piece from its start frame to its stop frame. Call it on a worker thread."""
    # The workers share the cores between them, which beats splitting these small products.
    torch.set_num_threads(1)
    by_voice: dict[Voice, list[Piece]] = defaultdict(list)
    for piece in pieces:
        for voice in piece.shares:
            by_voice[voice].append(piece)
    sung: dict[Piece, dict[Voice, Frames]] = defaultdict(dict)
    for voice, own in by_voice.items():
        own.sort(key=lambda piece: len(piece.conditions), reverse=True)
        for start in range(0, len(own), _BATCH_PIECES):
            batch = own[start : start + _BATCH_PIECES]
            frames = load_singer(voice).sing([piece.conditions for piece in batch])
            for piece, result in zip(batch, frames, strict=True):
                sung[piece][voice] = result
    return [_sound(piece, _blended(piece, sung[piece])) for piece in pieces]


def _blended(piece: Piece, sung: dict[Voice, Frames]) -> Frames:
    (voice, total), *others = piece.shares.items()
    frames = sung[voice]
    for voice, share in others:
        total = total + share
        frames = blend(frames, sung[voice], np.divide(share, total.clip(1e-9), dtype=np.float32))
    return frames


def _sound(piece: Piece, frames: Frames) -> Floats:
    frames = shape(
        frames,
        gain_db=piece.lanes.get(Lane.LOUDNESS),
        breathiness=piece.lanes.get(Lane.BREATHINESS),
        tension=piece.lanes.get(Lane.TENSION),
        formant_semitones=piece.lanes.get(Lane.FORMANT),
    )
    before, after = (None if cut is None else cut - piece.first_frame for cut in piece.cuts)
    if before is not None and after is not None:
        frames = _with_whole_cycles(frames, before, after)
    start, stop = piece.start_frame - piece.first_frame, piece.stop_frame - piece.first_frame
    low = max(start - _RINGING_FRAMES, 0)
    phases = cycles(frames.f0_hz)
    samples = synthesize(
        frames[low : stop + _EARLY_FRAMES],
        seed=piece.seed,
        first_frame=piece.first_frame + low,
        phase=float(phases[low] - phases[before or after or 0]),
    )
    samples = samples[(start - low) * FRAME_SAMPLES : (stop - low) * FRAME_SAMPLES]
    if not np.isfinite(samples).all():
        names = " and ".join(voice.name for voice in piece.shares)
        raise InputError(f"{names} cannot sing this phrase: the voice file may be damaged")
    return samples * per_sample(piece.window)


def _with_whole_cycles(frames: Frames, before: int, after: int) -> Frames:
    """Detune by under half a cycle in all, so that a pulse falls on both cuts.

    Pieces then cross-fade in phase without knowing anything of each other. On a held A3 that is
    at most 1.6 cents, and next to nothing if the piece has an unvoiced consonant.
    """
    free = slice(before + 2 * FADE_FRAMES, after - 2 * FADE_FRAMES)
    nudge_hz = np.zeros_like(frames.f0_hz)
    nudge_hz[free] = (
        1e-3 * frames.f0_hz[free] * (1 + _UNVOICED_SLACK * (frames.voicing[free] < 0.05))
    )
    gained, nudged = (
        cycles(f0[before : after + 1])[-1] for f0 in (frames.f0_hz, frames.f0_hz + nudge_hz)
    )
    steps = float((round(gained) - gained) / (nudged - gained)) if nudged > gained else 0.0
    return replace(frames, f0_hz=frames.f0_hz + steps * nudge_hz)
