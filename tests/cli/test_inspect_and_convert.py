import json
import subprocess
import sys

import pytest

from singer_studio.cli import main
from tests.formats.samples import meta, midi, tune, words


@pytest.fixture
def song(tmp_path):
    path = tmp_path / "my 歌.MID"
    sung = meta(0, "set_tempo", tempo=1_000_000) + words("light-|house||мир") + tune(4)
    path.write_bytes(midi(sung, tune(2, 48, channel=1)))
    return path


def inspect(capsys, *arguments):
    assert main(["inspect", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_inspect_gives_seconds_phonemes_and_warnings(song, capsys):
    report = inspect(capsys, song)
    (track,) = report["tracks"]
    second = {"start": 1, "end": 2, "pitch": 61, "lyric": "house", "phonemes": ["hh", "aw", "s"]}
    assert track["notes"][1] == second
    assert track["notes"][3]["lyric"] == "мир"
    assert any("3.00 s" in warning and "мир" in warning for warning in report["warnings"])


def test_the_table_lists_the_tracks_that_can_be_chosen(song, capsys):
    assert main(["inspect", str(song)]) == 0
    table = capsys.readouterr().out
    assert "C#4" in table and "hh aw s" in table and "2 Track 2 (2 notes)" in table
    assert len(inspect(capsys, song, "--tracks", "1,2")["tracks"]) == 2


@pytest.mark.parametrize("suffix", [".sing", ".mid", ".mxl", ".ustx"])
def test_convert_keeps_what_inspect_shows(song, capsys, tmp_path, suffix):
    assert main(["convert", str(song), "-o", str(tmp_path / f"out{suffix}")]) == 0
    assert "Not sung" in capsys.readouterr().err
    assert inspect(capsys, tmp_path / f"out{suffix}")["tracks"] == inspect(capsys, song)["tracks"]


def test_convert_loses_neither_its_input_nor_an_earlier_output(song, capsys, tmp_path):
    before = song.read_bytes()
    (tmp_path / "cut.mid").write_bytes(before[:40])
    for source in (song, tmp_path / "cut.mid"):
        assert main(["convert", str(source), "-o", str(song)]) == 1
        (message,) = capsys.readouterr().err.splitlines()
        assert source.name in message
    assert song.read_bytes() == before


def test_neither_command_loads_a_heavy_library(song, tmp_path):
    program = (
        "import sys; from singer_studio.cli import main; main(['inspect', sys.argv[1]]);"
        "main(['convert', sys.argv[1], '-o', sys.argv[2]]);"
        "sys.exit(', '.join({'torch', 'scipy', 'PySide6', 'yaml'} & set(sys.modules)) or 0)"
    )
    command = [sys.executable, "-c", program, song, tmp_path / "a.lab"]
    result = subprocess.run(command, capture_output=True)
    assert result.returncode == 0, result.stderr
