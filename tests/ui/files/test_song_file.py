import errno
import os
from pathlib import Path

import pytest

from singer_studio.formats import read_song
from singer_studio.ui.files import recent
from singer_studio.ui.files.opening import DEMO
from tests.ui.songs import piano_file, saved, short_song
from tests.ui.user import wait_until


def test_a_song_is_saved_titled_and_listed(user, tmp_path):
    user.draw(1, (62, 1))
    assert user.window.windowTitle() == "Untitled* — Singer Studio"
    with user.choosing(tmp_path / "Take 1.2 <b>&"):
        user.press("Ctrl+S")
    path = tmp_path / "Take 1.2 <b>&.sing"
    assert read_song(path).song == user.document.song
    assert user.window.windowTitle() == "Take 1.2 <b>& — Singer Studio"
    assert recent.paths() == [path]
    user.press("Ctrl+Z")
    assert user.window.file.modified
    user.press("Ctrl+Y")
    assert not user.window.file.modified


def test_closing_asks_and_saves_a_lyric_that_is_still_being_typed(start_editor, tmp_path):
    user = start_editor(path := saved(tmp_path / "song.sing"))
    user.press("Right Return")
    user.type("hey")
    with user.answering("Cancel") as asked:
        assert not user.window.close()
    assert asked == ["Save the changes to “song”?"]
    with user.answering("Save"):
        user.window.close()
    wait_until(user.window.isHidden)
    assert read_song(path).song.tracks[0].notes[0].lyric == "hey"


def test_a_bad_file_leaves_the_open_song_alone(user, tmp_path):
    user.draw(1, (62, 1))
    song = user.document.song
    (tmp_path / "cut.sing").write_text('{"format": "singer-studio", "ver')
    user.drop(tmp_path / "cut.sing")
    assert "cut off" in user.notice("cut.sing")
    assert user.document.song is song


def test_a_full_disk_keeps_the_old_file_and_the_changes(start_editor, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    user = start_editor(path := saved(tmp_path / "song.sing"))
    user.draw(4, (62, 1))
    with monkeypatch.context() as patch, user.answering("Save"):
        patch.setattr(os, "fsync", full)
        user.window.close()
        assert "No space left" in user.notice("not saved")
    assert user.window.isVisible() and user.window.file.modified
    assert read_song(path).song == short_song()
    assert list(tmp_path.iterdir()) == [path]
    with user.choosing(tmp_path / "elsewhere.sing"):
        user.click_button("Save elsewhere…")
    assert read_song(tmp_path / "elsewhere.sing").song == user.document.song


def test_a_save_by_another_editor_is_not_overwritten_unasked(start_editor, tmp_path):
    user = start_editor(path := saved(tmp_path / "song.sing"))
    user.draw(4, (62, 1))
    saved(path, theirs := short_song([70]))
    with user.answering("Cancel") as asked:
        user.press("Ctrl+S")
    assert "changed by another" in asked[0]
    assert read_song(path).song == theirs


def test_reopening_the_open_file_after_saving_it_keeps_the_changes(start_editor, tmp_path):
    user = start_editor(path := saved(tmp_path / "song.sing"))
    user.draw(4, (62, 1))
    with user.answering("Save"):
        user.drop(path)
    assert len(user.document.track.notes) == 3
    assert not user.window.file.modified


def test_the_demo_fits_its_singers_and_is_never_saved_over(start_editor):
    user = start_editor(DEMO)
    assert user.window.windowTitle() == "demo — Singer Studio"
    assert user.window.file.origin.path is None
    for track in user.document.song.tracks:
        voice = user.window.session.library.find(track.voice)
        assert all(voice.low <= note.pitch_midi <= voice.high for note in track.notes)


def test_a_missing_voice_and_backing_are_named_and_kept(null_sink, start_editor, tmp_path):
    user = start_editor(path := saved(tmp_path / "song.sing", short_song(voice="gone")))
    user.drop(piano_file(tmp_path / "piano.wav"))
    user.press("Ctrl+S")
    user.wait_for_files()
    (tmp_path / "piano.wav").rename(tmp_path / "moved.wav")
    user = start_editor(path)
    user.notice("“gone” is not installed")
    user.notice("piano.wav")
    assert len(user.notices) == 2
    assert user.window.tracks.cards[0].singer.currentText() == "gone (missing)"
    assert user.document.song.backing.path == tmp_path / "piano.wav"
    with user.choosing(tmp_path / "moved.wav"):
        user.click_button("Find it…")
    user.press("Ctrl+S")
    user.wait_for_files()
    assert '"moved.wav"' in Path(path).read_text()
    assert read_song(path).song.tracks[0].voice == "gone"


@pytest.mark.parametrize("stem", ["a [*] & b", "歌 №1", "café, 50%"])
def test_a_recent_song_opens_again_whatever_its_name(start_editor, tmp_path, stem):
    user = start_editor(saved(tmp_path / f"{stem}.SING"))
    user.press("Ctrl+N")
    assert not user.document.track.notes
    menu = user.window.findChild(recent.RecentMenu)
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    user.wait_for_files()
    assert user.window.windowHandle().title() == f"{stem} — Singer Studio"
