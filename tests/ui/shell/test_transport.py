import numpy as np
import pytest

from singer_studio.ui import settings
from tests.ui.songs import RATE, onset_s, saved, short_song, sung_pitches
from tests.ui.user import pause, wait_until


@pytest.fixture
def user(null_sink, start_editor, tmp_path):
    user = start_editor(saved(tmp_path / "song.sing", short_song(expressiveness=0.0)))
    user.wait_for_sound()
    return user


def test_the_selection_is_played_alone_and_the_playhead_returns(user, null_sink):
    user.press("Right Right")
    with null_sink.capture() as capture:
        user.press("Shift+Space")
        wait_until(lambda: user.player.playing)
        wait_until(lambda: not user.player.playing)
        pause(0.05)
    heard = capture.samples[round(onset_s(capture.samples) * RATE) :]
    assert sung_pitches(heard, (0.3, 0.5)) == pytest.approx([64], abs=0.3)
    assert 0.7 < user.player.position_s < 1.0


def test_the_loop_follows_the_tempo_and_survives_a_change_of_singer(user):
    user.press("Right L")
    assert user.player.loop == (0, 2)
    tempo = user.window.transport.tempo
    tempo.setFocus()
    tempo.selectAll()
    user.type("240,0")
    user.press("Space")
    assert user.player.loop == (0, 1) and user.player.playing
    wait_until(lambda: user.player.position_s > 0.6)
    user.window.tracks.cards[0].singer.activated.emit(1)
    wait_until(lambda: user.player.position_s < 0.4)
    assert user.player.playing and user.document.track.voice


def test_a_device_that_vanishes_gives_a_message_and_a_way_back(user, null_sink):
    user.press("L Space")
    wait_until(lambda: user.player.position_s > 0.1)
    null_sink.stop()
    try:
        user.notice("audio output")
        assert not user.player.playing
        user.click_button("Dismiss")
        user.press("Space")
        user.notice("audio")
    finally:
        null_sink.start()
    with null_sink.capture() as capture:
        user.click_button("Try again")
        wait_until(lambda: np.abs(capture.samples).max() > 0.01)
    wait_until(lambda: not user.notices)


def test_the_chosen_device_is_remembered_and_its_absence_is_explained(user, start_editor):
    menu = user.window.output
    wait_until(lambda: user.player.devices)
    menu.aboutToShow.emit()
    menu.actions()[1].trigger()
    wait_until(lambda: settings.recall("output", "") == user.player.devices[0])
    settings.remember("output", "Lost headphones")
    assert "default output" in start_editor().notice("“Lost headphones” is not connected")


def test_a_singer_is_auditioned_in_the_middle_of_their_range(user, null_sink):
    user.press("Ctrl+K")
    picker = user.window.singers
    picker.list.setCurrentRow([v.id for v in user.window.session.library.voices].index("bdl"))
    with null_sink.capture() as capture:
        user.click_button("Listen")
        wait_until(lambda: capture.samples.any())
        capture.wait(1)
    start_s = onset_s(capture.samples)
    (pitch,) = sung_pitches(capture.samples, (start_s + 0.2, start_s + 0.9))
    assert picker.voice.low < pitch < picker.voice.high
