"""The quick commands, as whole processes, beside an empty Python and `import torch`."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.songs import generated_song
from benchmarks.timing import STUDIO, median_seconds
from singer_studio.formats import write_song


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        commands = {
            "python, doing nothing": (sys.executable, "-c", "pass"),
            "import torch": (sys.executable, "-c", "import torch"),
            "--help": (*STUDIO, "--help"),
            "voices": (*STUDIO, "voices"),
        }
        for notes in (300, 5000):
            song = folder / f"{notes}.mid"
            write_song(generated_song(notes=notes), song)
            commands[f"inspect, {notes} notes"] = (*STUDIO, "inspect", song)
            commands[f"convert, {notes} notes"] = (
                *STUDIO,
                "convert",
                song,
                "-o",
                folder / "a.sing",
            )
        for label, command in commands.items():
            print(f"{label:24} {median_seconds(*command, runs=runs):5.2f} s")


if __name__ == "__main__":
    main()
