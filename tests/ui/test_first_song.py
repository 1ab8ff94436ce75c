"""From an empty window to sound, at a real device and in a file."""

import pytest
import soundfile

from tests.ui.songs import RATE, onset_s, sung_pitches
from tests.ui.user import wait_until


def test_what_is_drawn_and_typed_is_heard_and_exported(null_sink, user, tmp_path):
    user.draw(1, (60, 1), (64, 1), (67, 2))
    user.press("Left Left Return")
    for lyric, key in (("hel-", "Tab"), ("lo", "Tab"), ("moon", "Return")):
        user.type(lyric)
        user.press(key)
    assert [note.lyric for note in user.document.track.notes] == ["hel-", "lo", "moon"]
    user.press("5")
    bend = [(3.1, 67), (3.7, 67), (4.0, 65.5), (4.9, 65.5)]
    user.drag(user.window.editor.area, *(user.spot(*point) for point in bend))
    user.wait_for_sound()
    user.player.stop_audition()

    with null_sink.capture() as capture:
        capture.wait(0.3)  # The last note's audition dies away.
        silent = capture.sample_count
        user.press("Space")
        assert user.player.playing
        wait_until(lambda: not user.player.playing)
    user.press("Ctrl+E")
    dialog = user.dialog()
    dialog.path.setText(str(tmp_path / "hello.wav"))
    user.press("Return")
    wait_until(lambda: not user.window.exporting.running)

    exported, rate = soundfile.read(tmp_path / "hello.wav")
    heard = capture.samples[silent:]
    heard = heard[round((onset_s(heard) - onset_s(exported)) * RATE) :]
    spans_s = [(0.65, 0.85), (1.15, 1.35), (1.6, 1.8), (2.05, 2.3)]
    assert rate == RATE and not user.notices
    assert sung_pitches(exported, *spans_s) == pytest.approx([60, 64, 67, 65.5], abs=0.3)
    assert sung_pitches(heard, *spans_s) == pytest.approx([60, 64, 67, 65.5], abs=0.3)
