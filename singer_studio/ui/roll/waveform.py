"""Painting the peaks of a sound along the time axis."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QColor, QPainter

from singer_studio.features.frames import FRAME_S, Floats
from singer_studio.ui.roll.scene import Scene
from singer_studio.ui.roll.shapes import fill_boxes

PeakSource = Callable[[float, float], Floats]
"""The peak in each 10 ms between two song times."""


def draw_waveform(
    painter: QPainter, scene: Scene, source: PeakSource, colour: QColor, top: int, bottom: int
) -> None:
    """Heights go by the square root of the level, so that consonants show beside vowels."""
    view = scene.view
    x = np.arange(view.width_px + 1.0)
    frames = scene.seconds_at(view.tick(x)) / FRAME_S
    first, last = int(np.floor(frames[0])), int(frames[-1]) + 2
    peaks = source(first * FRAME_S, last * FRAME_S)
    if not peaks.any():
        return
    frames -= first
    if len(peaks) > view.width_px:
        levels = np.maximum.reduceat(peaks, frames.astype(np.intp))[:-1].astype(np.float64)
    else:
        levels = np.interp(frames[:-1], np.arange(len(peaks)) + 0.5, peaks)
    reach = np.sqrt(np.minimum(levels, 1)) * (bottom - top) / 2
    heard, middle = reach > 0.4, (top + bottom) / 2
    left, reach = x[:-1][heard], reach[heard]
    fill_boxes(painter, colour, left, middle - reach + 0.5, left + 1, middle + reach + 0.5)
