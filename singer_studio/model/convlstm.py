"""The generator's layers: the paper's ConvLSTM, and the plain convolution of WGANSing.

Tensors are (blocks, runs, frames, channels). With channels last, a convolution is one matrix
product, which on a CPU is much faster than `conv1d` at these sizes.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

State = tuple[Tensor, Tensor]
"""An LSTM's output and cell for the latest block, each (runs, frames, hidden)."""

_GATES = 4


class Convolution(nn.Linear):
    """Along the frames of a block: three wide, or four wide with a stride of two."""

    def __init__(self, inputs: int, outputs: int, *, strided: bool = False) -> None:
        super().__init__(inputs * (4 if strided else 3), outputs)
        self.strided = strided

    def forward(self, input: Tensor) -> Tensor:
        padded = functional.pad(input, (0, 0, 1, 1))
        if self.strided:
            pairs = padded.reshape(*input.shape[:-2], -1, 2 * input.shape[-1])
            taps = [pairs[..., :-1, :], pairs[..., 1:, :]]
        else:
            taps = [padded[..., :-2, :], input, padded[..., 2:, :]]
        return super().forward(torch.cat(taps, dim=-1))


class ConvLSTM(nn.Module):
    """The convolutions run along a block's frames; the state passes from block to block."""

    def __init__(self, inputs: int, hidden: int, outputs: int, *, strided: bool) -> None:
        super().__init__()
        self.from_input = Convolution(inputs, _GATES * hidden, strided=strided)
        self.from_state = Convolution(hidden, _GATES * hidden)
        self.project = nn.Linear(hidden, outputs)
        with torch.no_grad():
            # The previous block is half a second away: start by all but ignoring it.
            self.from_state.weight *= 0.1
            self.from_input.bias[hidden : 2 * hidden] -= 2.0

    def forward(self, blocks: Tensor, state: State | None) -> tuple[Tensor, State | None]:
        driven = self.from_input(blocks)
        if state is None:
            zeros = driven.new_zeros(*driven.shape[1:-1], self.project.in_features)
            state = zeros, zeros
        output, cell = state
        outputs = []
        for block in driven:
            gates = block + self.from_state(output)
            admit, keep, emit, candidate = gates.sigmoid().chunk(_GATES, dim=-1)
            # tanh(x) is 2 sigmoid(2x) - 1, so one call serves all four gates.
            cell = torch.addcmul(keep * cell, admit, 2.0 * candidate - 1.0)
            output = emit * cell.tanh()
            outputs.append(output)
        # The gates leave about an eighth of the input's scale.
        return self.project(4.0 * torch.stack(outputs)), (output.detach(), cell.detach())


class PlainLayer(nn.Module):
    """The same input convolution, with an activation in place of the gates and no state."""

    def __init__(self, inputs: int, hidden: int, outputs: int, *, strided: bool) -> None:
        super().__init__()
        self.from_input = Convolution(inputs, _GATES * hidden, strided=strided)
        self.project = nn.Linear(_GATES * hidden, outputs)

    def forward(self, blocks: Tensor, state: State | None) -> tuple[Tensor, State | None]:
        return self.project(functional.silu(self.from_input(blocks))), None
