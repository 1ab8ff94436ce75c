"""Reading and writing each song format, beside the general parser of its kind of file."""

import argparse
import json
import tempfile
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import mido
import yaml

from benchmarks.songs import generated_song
from benchmarks.timing import seconds_of
from singer_studio.formats import read_song, write_song

PEERS = {
    ".sing": ("json", lambda path: json.loads(path.read_bytes())),
    ".mid": ("mido", mido.MidiFile),
    ".musicxml": ("ElementTree", ElementTree.parse),
    ".ustx": ("PyYAML", lambda path: yaml.load(path.read_bytes(), yaml.CSafeLoader)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--notes", type=int, nargs="+", default=[300, 10_000])
    sizes = parser.parse_args().notes
    print(f"{'format':10} {'notes':>6} {'write s':>8} {'read s':>8}  read, over parsing alone")
    with tempfile.TemporaryDirectory() as folder:
        for suffix, (peer, parse) in PEERS.items():
            path = Path(folder) / f"song{suffix}"
            write_song(generated_song(notes=10), path)
            read_song(path)  # so that the modules are loaded before any timing
            for notes in sizes:
                write_s = seconds_of(partial(write_song, generated_song(notes=notes), path))
                read_s = seconds_of(partial(read_song, path))
                ratio = read_s / seconds_of(partial(parse, path))
                print(f"{suffix:10} {notes:6} {write_s:8.3f} {read_s:8.3f}  {ratio:.1f}x {peer}")


if __name__ == "__main__":
    main()
