import numpy as np
import pytest
import torch

from singer_studio.features.line import Line, Segment
from singer_studio.features.phonemes import PHONEME_INDEX
from singer_studio.model import targets
from singer_studio.model.blocks import BLOCK_FRAMES, block_frames, overlap_add
from singer_studio.model.conditions import conditions
from singer_studio.model.critic import Critic
from singer_studio.model.embedding import IDENTITY_SIZE, Inputs
from singer_studio.model.generator import Generator, Sizes

LINE = Line(
    (
        Segment("sil", 0, 0.2),
        Segment("s", 0.2, 0.3),
        Segment("aa", 0.3, 1.6),
        Segment("sil", 1.6, 2),
    ),
    np.full(200, 60, np.float32),
    np.zeros(200, np.float32),
)
IDENTITY = torch.zeros(1, IDENTITY_SIZE)


def inputs(seed=0):
    return Inputs.of(conditions(LINE, seed)[block_frames([200])])


def generator(kind):
    torch.manual_seed(0)
    return Generator(Sizes(kind, width=16, hidden=(8,) * 5, frame_hidden=16)).requires_grad_(False)


def test_each_frame_knows_its_phoneme_and_both_neighbours():
    assert conditions(LINE, 0).phonemes[25].tolist() == [
        PHONEME_INDEX[p] for p in ("sil", "s", "aa")
    ]


def test_noise_belongs_to_the_frame_of_the_song():
    early, late = conditions(LINE, 7), conditions(LINE, 7, first_frame=50)
    assert (early.noise[50:] == late.noise[:150]).all()
    assert early.digest() != conditions(LINE, 8).digest()


@pytest.mark.parametrize("length", [1, 64, 65, 120, 333])
def test_overlap_add_undoes_the_cutting_into_blocks(length):
    frames = torch.randn(length + 9, 3)
    whole = overlap_add(frames[block_frames([length, 9])])
    torch.testing.assert_close(whole[0, :length], frames[:length])
    torch.testing.assert_close(whole[1, :9], frames[length:])


@pytest.mark.parametrize("kind", ["convlstm", "conv"])
def test_a_run_in_two_parts_with_its_state_equals_the_whole(kind):
    network = generator(kind)
    whole, _ = network(inputs(), IDENTITY)
    first, states = network(Inputs(*(part[:2] for part in inputs())), IDENTITY)
    second, _ = network(Inputs(*(part[2:] for part in inputs())), IDENTITY, states)
    assert whole.shape == (4, 1, BLOCK_FRAMES, targets.CHANNELS)
    torch.testing.assert_close(torch.cat([first, second]), whole)
    assert not torch.equal(network(inputs(seed=1), IDENTITY)[0], whole)


@pytest.mark.parametrize(("kind", "remembers"), [("convlstm", True), ("conv", False)])
def test_only_the_convlstm_remembers_earlier_blocks(kind, remembers):
    network = generator(kind)
    alone, _ = network(Inputs(*(part[2:] for part in inputs())), IDENTITY)
    assert torch.allclose(network(inputs(), IDENTITY)[0][2:], alone, atol=1e-6) != remembers


def test_the_critic_scores_each_block_under_its_conditions():
    critic, features = Critic(), torch.zeros(4, 1, BLOCK_FRAMES, targets.VOICING)
    scores = critic(features, inputs(), IDENTITY)
    assert scores.shape == (4, 1)
    assert scores[0] != scores[1]
