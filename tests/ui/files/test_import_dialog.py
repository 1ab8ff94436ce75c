import mido
import pytest
from PySide6.QtCore import Qt

from singer_studio.formats import read_song
from tests.ui.songs import saved
from tests.ui.user import wait_until


@pytest.fixture
def duet(tmp_path):
    """Two sung tracks in a legacy encoding, the first with a chord."""
    file = mido.MidiFile(charset="cp1252")
    for name, pitches, words in (("<i>Ann</i>", (67, 64), "café noir"), ("Bob", (48,), "oh no")):
        track = file.add_track(name)
        for word in words.split():
            track.append(mido.MetaMessage("lyrics", text=f"{word} "))
            track += [mido.Message("note_on", note=pitch) for pitch in pitches]
            track += [
                mido.Message("note_off", note=pitch, time=480 * (pitch == pitches[0]))
                for pitch in pitches
            ]
    file.save(tmp_path / "Duet.MID")
    return tmp_path / "Duet.MID"


def test_tracks_and_encoding_are_chosen_with_a_preview(user, duet):
    user.drop(duet)
    dialog = user.dialog()
    assert dialog.preview.accessibleDescription() == "café noir"
    assert "chord" in dialog.remarks.toPlainText()
    dialog.encoding.setCurrentIndex(dialog.encoding.findData("utf-8"))
    user.wait_for_files()
    assert not dialog.confirm.isEnabled() and "Duet.MID" in dialog.remarks.toPlainText()
    dialog.encoding.setCurrentIndex(0)
    dialog.tracks.topLevelItem(1).setCheckState(0, Qt.CheckState.Unchecked)
    wait_until(dialog.confirm.isEnabled)
    user.click(dialog.confirm)
    assert [track.name for track in user.document.song.tracks] == ["<i>Ann</i>"]
    assert user.window.windowTitle() == "Duet — Singer Studio"
    assert user.window.file.origin.path is None


def test_a_file_on_the_command_line_opens_at_once_and_says_what_was_dropped(start_editor, duet):
    user = start_editor(duet)
    assert len(user.document.song.tracks) == 2
    assert user.notice("Duet.MID")


def test_imported_tracks_join_the_song_as_one_step(start_editor, duet, tmp_path):
    user = start_editor(saved(tmp_path / "song.sing"))
    with user.choosing(duet):
        user.press("Ctrl+I")
    user.click(user.dialog().confirm)
    ids = [note.id for track in user.document.song.tracks for note in track.notes]
    assert len(set(ids)) == 6
    high, low = user.document.song.tracks[1:]
    assert high.voice is None and user.window.session.library.find(low.voice).low <= 48
    assert user.document.undo_stack.count() == 1


def test_a_song_is_written_for_another_program(start_editor, tmp_path):
    user = start_editor(saved(tmp_path / "song.sing"))
    with user.choosing(tmp_path / "out", "OpenUtau (*.ustx)"):
        user.command("file.export_score")
    notes = read_song(tmp_path / "out.ustx").song.tracks[0].notes
    assert [note.pitch_midi for note in notes] == [60, 64]
