"""Real singing, analysed and synthesised again by this vocoder and by pyworld."""

import argparse
from pathlib import Path

import librosa
import numpy as np

from benchmarks.corpora import held_clips
from singer_studio.features.frames import APERIODICITY_HZ, FRAME_S, Frames, envelope_bin
from singer_studio.features.spectrum import FFT_HZ, FFT_SIZE, read_at
from singer_studio.samples import SAMPLE_RATE, Floats
from singer_studio.vocoder.analysis import analyse
from singer_studio.vocoder.pitch import HIGHEST_HZ, LOWEST_HZ
from singer_studio.vocoder.synthesis import Stream, synthesize
from singer_studio.vocoder.world import pyworld

_HIGH_HZ = 350.0


def world_synthesis(frames: Frames) -> Floats:
    """`pyworld.synthesize` from the very same features."""
    envelope = 10.0 ** (read_at(frames.envelope_db, envelope_bin(FFT_HZ)).astype(float) / 10)
    bands_db = frames.aperiodicity_db[:, : len(APERIODICITY_HZ)].astype(float, order="C")
    aperiodicity = pyworld.decode_aperiodicity(bands_db, SAMPLE_RATE, FFT_SIZE)
    f0_hz = (frames.f0_hz * frames.voicing).astype(float)
    return pyworld.synthesize(f0_hz, envelope, aperiodicity, SAMPLE_RATE, 1000 * FRAME_S)


def world_throughout(samples: Floats) -> Floats:
    """pyworld's own best analysis, at 5 ms and with every FFT bin, and its synthesis."""
    audio = samples.astype(float)
    f0_hz, times_s = pyworld.harvest(audio, SAMPLE_RATE, LOWEST_HZ, HIGHEST_HZ)
    parts = (step(audio, f0_hz, times_s, SAMPLE_RATE) for step in (pyworld.cheaptrick, pyworld.d4c))
    return pyworld.synthesize(f0_hz, *parts, SAMPLE_RATE)


def distances_db(recorded: Floats, copy: Floats) -> Floats:
    """The mean difference of log-mel spectra to 10 kHz, for each frame that is sung."""
    real, made = (
        10
        * np.log10(librosa.feature.melspectrogram(y=y, sr=SAMPLE_RATE, n_mels=80, fmax=1e4) + 1e-9)
        for y in (recorded, np.resize(copy, len(recorded)))
    )
    sung = real.max(axis=0) > real.max() - 30
    return np.abs(real - made)[:, sung].mean(axis=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, metavar="CORPORA")
    corpora = parser.parse_args().corpora
    groups: dict[str, list[tuple[Floats, Frames]]] = {}
    for name in ("pjs", "ngyy"):
        for samples in held_clips(corpora, name):
            frames = analyse(samples)
            high = np.median(frames.f0_hz[frames.voicing > 0]) > _HIGH_HZ
            label = (
                "low (male)" if name == "pjs" else "high (female)" if high else "middle (female)"
            )
            groups.setdefault(label, []).append((samples, frames))

    for label, clips in groups.items():
        copies = {
            "this vocoder": [synthesize(frames) for _, frames in clips],
            "pyworld.synthesize": [world_synthesis(frames) for _, frames in clips],
            "pyworld throughout": [world_throughout(samples) for samples, _ in clips],
        }
        recorded = [samples for samples, _ in clips]
        figures = (
            f"{name} {np.concatenate([*map(distances_db, recorded, made)]).mean():.2f} dB"
            for name, made in copies.items()
        )
        print(f"{label}, {len(clips)} clips: {', '.join(figures)}", flush=True)

    frames, stream = clips[0][1], Stream()
    chunks = [stream.push(frames[at : at + 7]) for at in range(0, len(frames), 7)]
    gap = np.abs(np.concatenate([*chunks, stream.finish()]) - synthesize(frames)).max()
    print(f"chunks of 7 frames differ from the whole by {20 * np.log10(gap + 1e-12):.0f} dBFS")


if __name__ == "__main__":
    main()
