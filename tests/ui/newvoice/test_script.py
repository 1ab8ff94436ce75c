from collections import Counter

import numpy as np
import pytest

from singer_studio.features.phonemes import PAUSES, PHONEMES
from singer_studio.lyrics import pronounce
from singer_studio.samples import SAMPLE_RATE
from singer_studio.ui.newvoice.script import prompts
from tests.script_takes import KEY_MIDI, sung_line


def test_the_script_holds_every_phoneme_three_times_in_known_words():
    sung = [s for prompt in prompts() for s in pronounce([note.lyric for note in prompt.notes])]
    counts = Counter(phoneme for syllable in sung for phoneme in syllable.phonemes)
    assert min(counts[phoneme] for phoneme in PHONEMES if phoneme not in PAUSES) >= 3
    assert not any(syllable.guessed or syllable.problem or syllable.holds for syllable in sung)
    assert len({prompt.id for prompt in prompts()}) == len(prompts())


@pytest.mark.parametrize(("leak", "hum", "found"), [(0, 0, False), (0, 0.1, False), (0.2, 0, True)])
def test_a_loudspeaker_is_told_from_a_singer_who_hums_the_first_note(leak, hum, found):
    prompt, rng = prompts()[0], np.random.default_rng(0)
    played = prompt.accompaniment(KEY_MIDI, guide=True)
    room = np.exp(-np.arange(4000) / 800) * rng.normal(0, 0.04, 4000)
    room[300] = 1
    heard = leak * np.convolve(played, room)[: len(played)] + rng.normal(0, 2e-4, len(played))
    heard[:SAMPLE_RATE] += hum * np.sin(np.arange(SAMPLE_RATE) * (2 * np.pi * 233.1 / SAMPLE_RATE))
    voice = heard[round(prompt.kept_from_s * SAMPLE_RATE) :]
    voice[: len(sung_line(0))] += sung_line(0)[: len(voice)]
    assert prompt.leaks_into(heard.astype(np.float32)) == found
