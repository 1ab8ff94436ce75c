"""Takes for a new voice: the recording script, as the default voice sings it."""

from functools import cache

import numpy as np
import soundfile

from singer_studio.engine.mixdown import render_mix
from singer_studio.samples import SAMPLE_RATE
from singer_studio.ui.newvoice.script import prompts

KEY_MIDI = 58


@cache
def sung_line(index):
    """The line from where a recording of it begins, with a moment of silence after it."""
    prompt = prompts()[index]
    samples = render_mix(prompt.song(KEY_MIDI)).mean(axis=1)
    return np.pad(samples[round(prompt.kept_from_s * SAMPLE_RATE) :], (0, SAMPLE_RATE // 3))


def save_line(folder, index, suffix=".wav", *, words=True):
    folder.mkdir(exist_ok=True)
    path = folder / f"{prompts()[index].id}{suffix}"
    soundfile.write(path, sung_line(index), SAMPLE_RATE)
    if words:
        path.with_suffix(".txt").write_text(prompts()[index].words)
    return path


def save_script(folder):
    for index in range(len(prompts())):
        save_line(folder, index)
