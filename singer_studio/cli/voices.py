"""List the installed voices, the default first."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from singer_studio.cli.reporting import skipped


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, with credits and terms")
    parser.add_argument(
        "--add", type=Path, metavar="FILE.voice", help="first install the voices of this file"
    )


def run(args: argparse.Namespace) -> None:
    from singer_studio.voices import import_voice, list_voices, unreadable_voices

    if args.add:
        import_voice(args.add)
    for error in unreadable_voices():
        skipped(error)
    voices = list_voices()
    if args.json:
        print(json.dumps([asdict(voice.profile) for voice in voices], indent=2))
        return
    width = max(len(voice.id) for voice in voices)
    for voice in voices:
        print(f"{voice.id:{width}}  MIDI {voice.low}-{voice.high}  {voice.name}")
