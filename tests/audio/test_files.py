import numpy as np
import pytest
import soundfile

from singer_studio.audio.files import read_mono, source_rate
from singer_studio.audio.writing import Depth, write_audio
from singer_studio.errors import InputError, OutputError
from tests.engine.listening import RATE, difference_db, level_db, pitch_midi, tone
from tests.full_disk import room_for


@pytest.mark.parametrize(
    ("name", "rate", "channels"),
    [("a.wav", 8000, 1), ("b.flac", 96_000, 2), ("c.ogg", 44_100, 2), ("d.mp3", 48_000, 1)],
)
def test_any_format_reads_as_mono_at_44_1_khz(tmp_path, name, rate, channels):
    soundfile.write(tmp_path / name, np.tile(tone(440, 1, rate)[:, None], channels), rate)
    samples = read_mono(tmp_path / name)
    assert samples.dtype == np.float32 and len(samples) == pytest.approx(RATE, abs=2)
    assert pitch_midi(samples) == pytest.approx(69, abs=0.05)
    assert level_db(samples) == pytest.approx(level_db(tone(440, 1)), abs=0.3)
    assert source_rate(tmp_path / name) == rate


def test_a_long_mp3_has_no_glitch_between_blocks(tmp_path):
    soundfile.write(tmp_path / "long.mp3", tone(440, 6), RATE)
    at_once, _ = soundfile.read(tmp_path / "long.mp3", dtype="float32")
    assert difference_db(at_once, read_mono(tmp_path / "long.mp3")) < -100


def test_a_file_without_samples_reads_as_none(tmp_path):
    soundfile.write(tmp_path / "empty.wav", np.zeros(0), 48_000)
    assert read_mono(tmp_path / "empty.wav").shape == (0,)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.wav", "No such file"),
        ("text.wav", "is not WAV"),
        ("text.raw", "is not WAV"),
        ("nan.wav", "not numbers"),
        ("slow.wav", "too low"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, cause):
    (tmp_path / "text.wav").write_text("la la la")
    (tmp_path / "text.raw").write_text("la la la")
    soundfile.write(tmp_path / "nan.wav", np.array([0.0, np.nan]), RATE, "FLOAT")
    soundfile.write(tmp_path / "slow.wav", np.zeros(10), 1)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_mono(tmp_path / name)


@pytest.mark.parametrize("depth", [Depth.INT16, Depth.INT24])
def test_samples_past_full_scale_do_not_wrap_round(tmp_path, depth):
    write_audio(tmp_path / "loud.wav", np.array([1.5, -1.5, 0.5, -1e-9], np.float32), depth)
    assert read_mono(tmp_path / "loud.wav") == pytest.approx([1, -1, 0.5, 0], abs=4e-5)


@pytest.mark.parametrize("name", ["take.wav", "take.flac"])
@pytest.mark.parametrize("share", [0.0, 0.5, 0.99, 0.99999])
def test_a_disk_that_fills_at_any_point_leaves_the_old_file(tmp_path, name, share):
    path, samples = tmp_path / name, np.random.default_rng(0).uniform(-1, 1, 30_000).astype("f")
    write_audio(path, samples)
    earlier = path.read_bytes()
    with room_for(int(share * len(earlier))), pytest.raises(OutputError, match=name):
        write_audio(path, samples)
    assert path.read_bytes() == earlier and list(tmp_path.iterdir()) == [path]
