"""The paper's comparison: voice files trained alike, with `--generator convlstm` and `conv`."""

import argparse
from pathlib import Path

import numpy as np
import torch

from benchmarks.corpora import held_utterances
from benchmarks.intelligibility import measure
from benchmarks.lines import centring, read_lines
from benchmarks.timing import seconds_of
from singer_studio.features.frames import FRAME_S
from singer_studio.features.line import Line, Segment
from singer_studio.features.phonemes import SILENCE
from singer_studio.features.spectrum import level_db
from singer_studio.model.conditions import conditions
from singer_studio.model.singer import Singer, load_singer
from singer_studio.training.evaluation import imitate, score
from singer_studio.voices import read_voices

_VOICES = ("nangong-lan", "bdl")
_PHRASE = tuple(
    Segment(*row)
    for row in (
        ("l", 0, 0.1),
        ("aa", 0.1, 0.8),
        (SILENCE, 0.8, 2),
        ("m", 2, 2.1),
        ("iy", 2.1, 2.88),
    )
)
_PAUSE = slice(100, 190)


def pause_and_speed(singer: Singer, pitch_midi: float) -> tuple[float, float]:
    """The raw level in a pause, before the engine's gate, and times real time on one core."""
    count = round(_PHRASE[-1].end_s / FRAME_S)
    line = Line(_PHRASE, np.full(count, pitch_midi, np.float32), np.zeros(count, np.float32))
    pieces = [conditions(line, seed) for seed in range(8)]
    torch.set_num_threads(1)
    pause = singer.sing(pieces)[0][_PAUSE]
    taken_s = min(seconds_of(lambda: singer.generate(pieces)) for _ in range(10))
    level = level_db(pause.envelope_db, pause.f0_hz, pause.voicing).mean()
    return float(level), len(pieces) * count * FRAME_S / taken_s


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, metavar="CORPORA")
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE.voice")
    parser.add_argument("--lines", type=Path, help="a folder of MIDI lines within A3-A4")
    args = parser.parse_args()
    for path in args.files:
        for voice in (voice for voice in read_voices(path) if voice.id in _VOICES):
            singer = load_singer(voice)
            scores = score(list(imitate(held_utterances(args.corpora, voice.id), voice)))
            pause_db, speed = pause_and_speed(singer, (voice.low + voice.high) / 2)
            weights = sum(weight.numel() for weight in singer.generator.parameters())
            print(
                f"{singer.generator.sizes.kind}, {weights / 1e6:.1f} M weights: MCD "
                f"{scores.mcd_db:.2f} dB, pause {pause_db:.1f} dBFS, {speed:.0f}x real time"
            )
            measure(read_lines(args.lines), voice, centring(voice))


if __name__ == "__main__":
    main()
