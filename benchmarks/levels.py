"""Each voice's loudness, the evenness of its scale, its rests and the top of its spectrum."""

import argparse
from dataclasses import replace

import numpy as np
import pyloudnorm
from scipy.signal import welch

from benchmarks.intelligibility import add_voice_arguments, chosen_voices
from benchmarks.lines import centring, read_lines, sing, transposed
from singer_studio.engine.mixdown import render_mix
from singer_studio.samples import SAMPLE_RATE, Floats
from singer_studio.score import TICKS_PER_BEAT, Note, Song, Track
from singer_studio.voices import Voice

_BEAT = SAMPLE_RATE // 2  # samples, at the default tempo


def level_db(samples: Floats) -> float:
    return float(10 * np.log10(np.mean(np.square(samples, dtype=np.float64)) + 1e-20))


def scale_spread_db(voice: Voice, lyric: str) -> float:
    """The loudest note of a chromatic scale through the voice's range, over the quietest."""
    pitches = range(voice.low, voice.high + 1)
    notes = (
        Note(n, n * TICKS_PER_BEAT, TICKS_PER_BEAT, p, lyric) for n, p in enumerate(pitches, 1)
    )
    samples = sing(Song((Track(1, notes=tuple(notes)),)), voice)
    starts = (number * _BEAT for number in range(1, len(pitches) + 1))
    return float(np.ptp([level_db(samples[s + _BEAT // 5 : s + 3 * _BEAT // 5]) for s in starts]))


def rest_peak(voice: Voice) -> float:
    """The highest sample in a rest of a second, from 150 ms inside its edges, with no breath."""
    note = Note(1, TICKS_PER_BEAT, TICKS_PER_BEAT, (voice.low + voice.high) // 2, breath=False)
    track = Track(1, notes=(note, replace(note, id=2, start_tick=4 * TICKS_PER_BEAT, lyric="ah")))
    margin = round(0.15 * SAMPLE_RATE)
    return float(np.abs(sing(Song((track,)), voice)[2 * _BEAT + margin : 4 * _BEAT - margin]).max())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_voice_arguments(parser)
    loudnesses = []
    for voice in chosen_voices(parser.parse_args()):
        songs = [transposed(line, centring(voice)) for line in read_lines()[:12]]
        mix = np.concatenate([render_mix(song, voice) for song in songs])
        loudnesses.append(pyloudnorm.Meter(SAMPLE_RATE).integrated_loudness(mix))
        hz, power = welch(mix[:, 0], SAMPLE_RATE)
        shares = (
            power[(hz >= low) & (hz < low + 4000)].sum() for low in (4000, 8000, 12000, 16000)
        )
        bands = " ".join(f"{10 * np.log10(share / power.sum()):.0f}" for share in shares)
        spread_db = max(scale_spread_db(voice, lyric) for lyric in ("la", "lee", "loo"))
        print(
            f"{voice.id:16}{loudnesses[-1]:.1f} LUFS, peak {20 * np.log10(np.abs(mix).max()):.1f} "
            f"dBFS; scale within {spread_db:.1f} dB; peak in a rest {rest_peak(voice):g}; "
            f"4 kHz bands from 4 to 20 kHz: {bands} dB"
        )
    print(f"voices match within {np.ptp(loudnesses):.1f} LU")


if __name__ == "__main__":
    main()
