"""Write a song in another format.

The extension of OUT chooses it: .sing, .mid, .musicxml, .mxl, .ustx or .lab.
"""

import argparse
import sys
from pathlib import Path

from singer_studio.cli.song_options import add_song_arguments, read


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_song_arguments(parser)
    parser.add_argument(
        "-o", "--output", metavar="OUT", type=Path, required=True, help="the file to write"
    )


def run(args: argparse.Namespace) -> None:
    from singer_studio.errors import OutputError
    from singer_studio.formats import write_song

    imported = read(args)
    if args.output.exists() and args.output.samefile(args.song):
        raise OutputError(f"{args.output}: it is the song being read; choose another name")
    dropped = write_song(imported.song, args.output)
    for path, warnings in ((args.song, imported.warnings), (args.output, dropped)):
        for warning in warnings:
            print(f"{path}: {warning}", file=sys.stderr)
