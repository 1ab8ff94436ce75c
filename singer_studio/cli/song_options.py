"""The arguments of a command that reads one song."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from singer_studio.formats import Imported


def add_song_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("song", metavar="SONG", type=Path, help="a song file of any format")
    parser.add_argument("--encoding", help="the encoding of its text, such as cp932 or cp1251")
    parser.add_argument(
        "--tracks",
        metavar="N,N",
        type=track_numbers,
        help="the tracks to sing, by the numbers that inspect lists (default: those with words)",
    )


def read(args: argparse.Namespace) -> "Imported":
    from singer_studio.formats import read_song

    return read_song(args.song, encoding=args.encoding, tracks=args.tracks)


def track_numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]
