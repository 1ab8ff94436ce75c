"""Drawing generated against recorded spectrograms."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.signal import spectrogram

from singer_studio.atomic import replacing
from singer_studio.features.frames import SAMPLE_RATE, Floats

_SHOWN_S = 10
_RANGE_DB = 90.0


def draw_spectrograms(rows: Sequence[dict[str, Floats]], path: Path) -> None:
    """A PNG with one row of panels for each mapping from a title to mono samples."""
    figure = Figure(figsize=(16, 3.2 * len(rows)), layout="constrained")
    grid = figure.subplots(len(rows), len(rows[0]), squeeze=False)
    for panels, row in zip(grid, rows, strict=True):
        for axes, (title, samples) in zip(panels, row.items(), strict=True):
            _draw(axes, samples[: _SHOWN_S * SAMPLE_RATE])
            axes.set_title(title, parse_math=False)
    with replacing(path) as draft:
        figure.savefig(draft, format="png", dpi=100)


def _draw(axes: Axes, samples: Floats) -> None:
    padded = np.pad(samples, 512)
    hz, times_s, power = spectrogram(padded, SAMPLE_RATE, "hann", 1024, 768)
    power_db = 10.0 * np.log10(power + 1e-20)
    top_db = power_db.max()
    axes.pcolormesh(times_s, hz / 1000, power_db, vmin=top_db - _RANGE_DB, cmap="magma")
    axes.set_yscale("asinh", linear_width=2.0)
    ticks_khz = [0, 1, 2, 4, 8, 16]
    axes.set_yticks(ticks_khz, map(str, ticks_khz))
    axes.set(xlabel="s", ylabel="kHz", ylim=(0, SAMPLE_RATE / 2000))
