import pytest
import soundfile

import singer_studio
from singer_studio.cli import main
from singer_studio.features.frames import SAMPLE_RATE
from tests.recordings import TEXT, first_line, sung_phonemes


@pytest.fixture(autouse=True)
def _take(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    soundfile.write("take.flac", first_line().samples, SAMPLE_RATE)
    (tmp_path / "words.txt").write_text(TEXT[0], encoding="utf-16")
    (tmp_path / "empty.txt").write_text("?")


def test_align_writes_htk_labels(tmp_path, capsys):
    assert main(["align", "take.flac", "words.txt", "-o", "take.lab"]) == 0
    rows = [line.split() for line in (tmp_path / "take.lab").read_text().splitlines()]
    sung = [(int(start), name) for start, _, name in rows if name not in ("sil", "br")]
    assert [name for _, name in sung] == [p.phoneme for p in sung_phonemes(first_line().song)]
    assert sung[1][0] == pytest.approx(10_000_000, abs=500_000)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("options", "lyric"), [(["--lyrics", "words.txt"], "Silver"), ([], "la")])
def test_transcribe_writes_a_song(options, lyric):
    assert main(["transcribe", "take.flac", *options, "-o", "take.sing"]) == 0
    first = singer_studio.load("take.sing").tracks[0].notes[0]
    assert (first.lyric, first.pitch_midi) == (lyric, 60)
    assert first.drawn_pitch


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("align take.flac gone.txt -o out.lab", "gone.txt"),
        ("align take.flac empty.txt -o out.lab", "empty.txt"),
        ("align words.txt words.txt -o out.lab", "words.txt"),
        ("align take.flac words.txt -o take.flac", "take.flac"),
        ("align take.flac words.txt -o gone/out.lab", "out.lab"),
        ("transcribe gone.wav -o out.sing", "gone.wav"),
        ("transcribe take.flac --lyrics words.txt -o words.txt", "words.txt"),
    ],
)
def test_bad_input_names_the_file_and_changes_nothing(tmp_path, capsys, command, named):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(command.split()) == 1
    [message] = capsys.readouterr().err.splitlines()
    assert named in message
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_empty_lyrics_file_is_not_sung_as_la(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("\n")
    assert main(["transcribe", "take.wav", "--lyrics", "words.txt", "-o", "take.sing"]) == 1
    assert "words.txt: the file is empty" in capsys.readouterr().err


def test_a_path_that_the_system_refuses_gets_a_message(tmp_path, capsys):
    assert main(["prepare", str(tmp_path / ("long" * 100)), "-o", str(tmp_path / "d.h5")]) == 1
    [message] = capsys.readouterr().err.splitlines()
    assert "longlong" in message
