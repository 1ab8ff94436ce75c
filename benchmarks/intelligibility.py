"""Word error rate and tuning of each voice on test lines, in the middle of its range."""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.lines import centring, read_lines, sing, transposed, words
from benchmarks.recogniser import transcribe, word_error_rate
from singer_studio.features.frames import hz_to_midi
from singer_studio.samples import SAMPLE_RATE, Floats
from singer_studio.score import TICKS_PER_BEAT, Song
from singer_studio.vocoder.world import pyworld
from singer_studio.voices import Voice, list_voices, read_voices


def tuning_errors_cents(song: Song, samples: Floats) -> list[float]:
    """For each note of a beat or more, its median f0 over 30-70% of its length, off the score."""
    audio = samples.astype(np.float64)
    f0_hz, times_s = pyworld.dio(audio, SAMPLE_RATE, 55.0, 1400.0, frame_period=10.0, speed=4)
    f0_hz = pyworld.stonemask(audio, f0_hz, times_s, SAMPLE_RATE)
    errors = []
    for note in song.tracks[0].notes:
        if note.length_tick >= TICKS_PER_BEAT:
            ticks = (note.start_tick + share * note.length_tick for share in (0.3, 0.7))
            start_s, end_s = map(song.tempo_map.seconds, ticks)
            middle = f0_hz[(times_s >= start_s) & (times_s <= end_s) & (f0_hz > 0)]
            sung_midi = float(hz_to_midi(np.median(middle))) if len(middle) else 0.0
            errors.append(100 * abs(sung_midi - note.pitch_midi))
    return errors


def measure(lines: list[Song], voice: Voice, semitones: int, verbose: bool = False) -> float:
    """Print the voice's row and return its word error rate."""
    songs = [transposed(line, semitones) for line in lines]
    clips = [sing(song, voice) for song in songs]
    written, heard = [words(song) for song in songs], transcribe(clips)
    rate = word_error_rate(written, heard)
    cents = np.concatenate([*map(tuning_errors_cents, songs, clips)])
    print(
        f"{voice.id:16}{semitones:+3} semitones  WER {rate:5.1%}  off by "
        f"{np.median(cents):.1f} cents at the median, {np.percentile(cents, 95):.1f} at p95",
        flush=True,
    )
    for wanted, got in zip(written, heard, strict=True):
        if verbose and word_error_rate([wanted], [got]):
            print(f"    {wanted} ->{got}")
    return rate


def add_voice_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--voices", nargs="+", metavar="ID", help="default: all")
    parser.add_argument("--file", type=Path, help="a .voice file, in place of the installed voices")


def chosen_voices(args: argparse.Namespace) -> list[Voice]:
    voices = read_voices(args.file) if args.file else list_voices()
    return [voice for voice in voices if not args.voices or voice.id in args.voices]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_voice_arguments(parser)
    parser.add_argument("--lines", type=Path, help="a folder of MIDI lines within A3-A4")
    parser.add_argument("--transpose", type=int, help="7 is the high test, E4-E5")
    parser.add_argument("--verbose", action="store_true", help="show what was misheard")
    args = parser.parse_args()
    lines = read_lines(args.lines)
    rates = [
        measure(lines, v, centring(v) if args.transpose is None else args.transpose, args.verbose)
        for v in chosen_voices(args)
    ]
    print(f"mean WER {np.mean(rates):.1%} on {len(lines)} lines")


if __name__ == "__main__":
    main()
