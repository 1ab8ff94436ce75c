import random

import numpy as np
import pytest

from singer_studio.engine import arrangement
from singer_studio.engine.excerpts import Excerpt
from singer_studio.engine.mixdown import render_mix
from singer_studio.engine.pieces import cut
from tests.engine.listening import difference_db, song_of, with_note


def without_rests(seconds, seed, lyrics=("la", "strong", "-", "-", "night", "br", "ah")):
    chance, notes, at = random.Random(seed), [], 0.5
    while at < seconds:
        length = chance.choice([0.125, 0.25, 0.5, 1.0, 3.0])
        notes.append((at, length, chance.randint(57, 69), chance.choice(lyrics)))
        at += length + chance.choice([0, 0, 0, 0.125])
    return song_of(*notes, expressiveness=0.5)


@pytest.fixture
def whole_phrases(monkeypatch):
    return lambda: monkeypatch.setattr(arrangement, "excerpts", lambda phrase: [Excerpt(phrase)])


def pieces_of(song):
    return [piece for slot in arrangement.arrange(song).slots() for piece in cut(slot.part)]


@pytest.mark.parametrize("seed", range(4))
def test_excerpts_ask_the_voice_for_what_the_whole_phrase_would(whole_phrases, seed):
    song = without_rests(600, seed)
    apart = pieces_of(song)
    whole_phrases()
    for one, other in zip(apart, pieces_of(song), strict=True):
        assert (one.start_frame, one.stop_frame) == (other.start_frame, other.stop_frame)
        for name, values in vars(one.conditions).items():
            np.testing.assert_allclose(values, getattr(other.conditions, name), atol=1e-3)


def test_excerpts_join_without_a_seam(whole_phrases):
    song = without_rests(28, seed=0)
    assert len(list(arrangement.arrange(song).slots())) == 2
    joined = render_mix(song)
    whole_phrases()
    assert difference_db(render_mix(song), joined) < -60


def test_an_edit_in_an_endless_phrase_keeps_the_other_excerpts():
    song = without_rests(600, seed=0)
    before = arrangement.arrange(song)
    after = arrangement.arrange(with_note(song, 300, pitch_midi=72), previous=before)
    assert 1 <= len(set(after.slots()) - set(before.slots())) <= 2 < len(set(after.slots()))


@pytest.mark.parametrize("song", [without_rests(600, 0, ["-"]), song_of((0, 600, 60, "ah"))])
def test_an_endless_syllable_stays_whole(song):
    assert len(list(arrangement.arrange(song).slots())) == 1
