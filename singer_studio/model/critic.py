"""The Wasserstein critic: the generator's encoder, judging one block at a time."""

from torch import Tensor, nn
from torch.nn import functional

from singer_studio.model.convlstm import Convolution
from singer_studio.model.embedding import Embedding, Inputs
from singer_studio.model.targets import VOICING

_WIDTH = 128
_DEPTH = 5


class Critic(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = Embedding(_WIDTH)
        self.features = nn.Linear(VOICING, 2 * _WIDTH)
        self.mix = nn.Linear(2 * _WIDTH, _WIDTH)
        self.down = nn.ModuleList(Convolution(_WIDTH, _WIDTH, strided=True) for _ in range(_DEPTH))
        self.scores = nn.ModuleList(nn.Linear(_WIDTH, 1) for _ in range(_DEPTH + 1))

    def forward(self, features: Tensor, inputs: Inputs, identity: Tensor) -> Tensor:
        """Features, (blocks, runs, frames, VOICING), to a score for each block, (blocks, runs).

        Every frame rate adds to the score, so fine texture counts as well as whole syllables.
        """
        stream = self.mix(functional.leaky_relu(self.features(features), 0.2))
        stream = functional.leaky_relu(stream + self.embedding(inputs, identity), 0.2)
        score: Tensor = self.scores[0](stream).float().sum((2, 3))
        for layer, head in zip(self.down, self.scores[1:], strict=True):
            stream = functional.leaky_relu(layer(stream), 0.2)
            score = score + head(stream).float().sum((2, 3))
        return score
