"""From launch to a painted window, against `python -c "import torch"`. Needs a display."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.songs import generated_song
from benchmarks.timing import cost_of
from singer_studio.formats import write_song

# The real command, with a watcher that prints each stage as it is reached.
WATCHED = """
import os, sys
from singer_studio import cli
from singer_studio.ui import app

def watched(path, open_window=app.open_window):
    from PySide6.QtCore import QTimer
    window = open_window(path)
    renderer = window.session.renderer
    # The signal comes as painting starts, and the next turn of the event loop follows its end.
    window.painted.connect(lambda: QTimer.singleShot(0, lambda: print("painted", flush=True)))
    window.document.song_loaded.connect(lambda: print("song shown", flush=True))
    def check():
        if renderer.waveform(1, 0, 2).any():
            print("first sound ready", flush=True)
            os._exit(0)
    QTimer(window, interval=20, timeout=check).start()
    return window

app.open_window = watched
cli.main(sys.argv[1:])
"""


def stages_s(song: Path) -> dict[str, float]:
    start = time.perf_counter()
    command = [sys.executable, "-c", WATCHED, song]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as editor:
        return {line.strip(): time.perf_counter() - start for line in editor.stdout}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--notes", type=int, default=5000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SINGER_STUDIO_HOME"] = folder
        write_song(generated_song(notes=args.notes), song := Path(folder) / "long.sing")
        runs = [
            {"import torch": cost_of(sys.executable, "-c", "import torch").seconds} | stages_s(song)
            for _ in range(args.runs)
        ]
    medians_s = {stage: statistics.median(run[stage] for run in runs) for stage in runs[0]}
    for stage, seconds in medians_s.items():
        print(f"{stage:18} {seconds:5.2f} s  {seconds / medians_s['import torch']:.2f}× the import")


if __name__ == "__main__":
    main()
