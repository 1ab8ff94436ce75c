"""Gain, pan and the limiter. Nothing here has state, so any stretch of a mix is the same
whether it is played, exported or made alone."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from singer_studio.engine.backing import BackingAudio
from singer_studio.features.frames import FRAME_SAMPLES
from singer_studio.samples import Floats
from singer_studio.score import Backing, Track

CEILING = 10 ** (-1 / 20)
_LOOK_FRAMES = 4
# What `limited` needs on either side of the frames that it returns.
MARGIN_FRAMES = 2 * _LOOK_FRAMES
_RAMP = np.arange(FRAME_SAMPLES, dtype=np.float32) / FRAME_SAMPLES
_MAX_GAIN_DB = 60.0


class Clip(NamedTuple):
    """Mono samples, and the song frame that they start at."""

    start_frame: int
    samples: Floats

    @property
    def stop_frame(self) -> int:
        return self.start_frame + len(self.samples) // FRAME_SAMPLES


def amplitude(gain_db: float) -> float:
    return float(10 ** (min(gain_db, _MAX_GAIN_DB) / 20))


def channel_gains(track: Track, channels: int) -> Sequence[float]:
    """Constant-power pan. A mono stem has no pan, and the level of a centred track's channel."""
    angle = (min(max(track.pan, -1.0), 1.0) + 1) * math.pi / 4
    pan = (math.sin(math.pi / 2 - angle), math.sin(angle)) if channels == 2 else (math.sqrt(0.5),)
    return [amplitude(track.gain_db) * share for share in pan]


def mixed(
    start_frame: int,
    stop_frame: int,
    tracks: Iterable[tuple[Track, Sequence[Clip]]],
    audio: BackingAudio | None = None,
    backing: Backing | None = None,
    channels: int = 2,
) -> Floats:
    """The frames as (samples, channels), given all clips within `MARGIN_FRAMES` of them."""
    first = start_frame - MARGIN_FRAMES
    bus = np.zeros((channels, (stop_frame + MARGIN_FRAMES - first) * FRAME_SAMPLES), np.float32)
    for track, clips in tracks:
        for channel, gain in zip(bus, channel_gains(track, channels), strict=True):
            for clip in clips:
                add_at(channel, (clip.start_frame - first) * FRAME_SAMPLES, clip.samples, gain)
    if audio and backing:
        sound = audio.read(first * FRAME_SAMPLES, bus.shape[1], backing).T
        bus += amplitude(backing.gain_db) * (sound if channels == 2 else sound.mean(axis=0))
    return limited(bus)


def add_at(target: Floats, offset: int, values: Floats, gain: float = 1.0) -> None:
    """Add `values` to `target` from index `offset` on, leaving out what falls outside it."""
    inside = values[max(-offset, 0) : max(len(target) - offset, 0)]
    target[max(offset, 0) :][: len(inside)] += gain * inside


def limited(bus: Floats) -> Floats:
    """`bus`, (channels, samples), less its margins and turned down where it passes the ceiling.

    Returns (samples, channels). Sound that stays under the ceiling comes back as it is.
    """
    margin = MARGIN_FRAMES * FRAME_SAMPLES
    inner = bus[:, margin:-margin]
    if max(bus.max(), -bus.min()) > CEILING:
        peaks = np.abs(bus).max(axis=0).reshape(-1, FRAME_SAMPLES).max(axis=1)
        allowed = CEILING / np.maximum(peaks, CEILING)
        # Each mean is over minima that all cover both frames beside a boundary, so it is safe.
        held = sliding_window_view(allowed, 2 * _LOOK_FRAMES).min(axis=1)
        gain = sliding_window_view(held, 2 * _LOOK_FRAMES - 1).mean(axis=1)[1:-1]
        inner = inner * per_sample(gain)
    return np.stack(list(inner), axis=1)


def per_sample(values: Floats) -> Floats:
    """Values at T + 1 frame boundaries, joined by lines over T frames of samples."""
    ramps: Floats = np.multiply.outer(np.diff(values), _RAMP)
    ramps += values[:-1, None]
    return ramps.reshape(-1)
