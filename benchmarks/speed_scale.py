"""Time and peak memory of `singer-studio render` on a song, and on one ten times as long."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.songs import generated_song
from benchmarks.timing import STUDIO, cost_of
from singer_studio.formats import write_song


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=3.0)
    minutes = parser.parse_args().minutes
    costs = []
    with tempfile.TemporaryDirectory() as name:
        song, audio = Path(name, "song.sing"), Path(name, "song.wav")
        for length in (minutes, 10 * minutes):
            write_song(generated_song(seconds=60 * length, seed=1), song)
            costs.append(cost := cost_of(*STUDIO, "render", song, "-o", audio))
            print(f"{length:4g} minutes: {cost.seconds:6.2f} s, peak {cost.peak_mb:.0f} MB")
    short, long = costs
    print(
        f"ratio: time {long.seconds / short.seconds:.1f}, memory {long.peak_mb / short.peak_mb:.2f}"
    )


if __name__ == "__main__":
    main()
