import os
import signal
import subprocess
import sys
import time

import pytest

from singer_studio.formats import read_song
from singer_studio.ui.files import autosave
from singer_studio.ui.files.recovery import Origin, Snapshot, orphans
from tests.ui.songs import saved, short_song
from tests.ui.user import pause, wait_until

# An editor that goes on transposing a note until it has been autosaved, and then saves. It either
# dies before the new file is in place, or finds that files can no longer grow, as on a full disk.
DOOMED_EDITOR = """
import os, resource, signal, sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
application = QApplication()
from singer_studio.engine import Renderer
from singer_studio.ui.app import open_window
from singer_studio.ui.shell.session import Session
from tests.ui.user import User, pause
Session.warm_up = Renderer.set_song = lambda *_: None  # No sound is needed, so no torch.
user = User(open_window(Path(sys.argv[1])))
user.press("Right Up")
while not list(Path(os.environ["SINGER_STUDIO_HOME"]).glob("recovery/*/song.sing")):
    user.press("Down Up")
    pause(0.2)
die = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
if sys.argv[2] == "killed":
    os.fsync = die
else:
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
user.press("Down Up Ctrl+S")
print(user.notice("not saved"), user.notice("Autosave is not working"), flush=True)
die()
"""


@pytest.fixture(autouse=True)
def quick_autosave(monkeypatch):
    monkeypatch.setattr(autosave, "DELAY_MS", 20)


def left_behind(song, origin):
    snapshot = Snapshot()
    snapshot.write(song, origin)
    snapshot.release()


def copies(home):
    return list(home.glob("recovery/*/song.sing"))


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL and resource limits")
@pytest.mark.parametrize("fate", ["killed", "disk full"])
def test_work_survives_a_save_that_goes_wrong(fate, start_editor, tmp_path, pytestconfig):
    path = saved(tmp_path / "song.sing")
    command = [sys.executable, "-c", DOOMED_EDITOR, path, fate]
    run = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, timeout=300)
    assert run.returncode == -signal.SIGKILL, run.stderr.decode()
    assert (b"song.sing: cannot be written" in run.stdout) == (fate == "disk full")
    assert read_song(path).song == short_song()

    user = start_editor(path)
    user.notice("Recovered your unsaved work on “song”")
    assert user.document.song == short_song([61, 64])
    assert user.window.windowTitle() == "song* — Singer Studio"
    user.click_button("Save")
    user.wait_for_files()
    assert read_song(path).song == short_song([61, 64])


def test_steady_editing_does_not_put_the_copy_off(user, home):
    user.draw(1, (62, 1))
    deadline = time.monotonic() + 10
    while not copies(home):
        assert time.monotonic() < deadline
        user.press("Up Down")
        pause(0.005)


def test_two_editors_keep_their_own_copies(start_editor, home):
    first = start_editor()
    first.draw(1, (62, 1))
    wait_until(lambda: copies(home))
    second = start_editor()
    assert not second.document.track.notes and not orphans()
    second.draw(1, (65, 1))
    wait_until(lambda: len(copies(home)) == 2)
    with second.answering("Discard changes"):
        second.window.close()
    assert [read_song(path).song for path in copies(home)] == [first.document.song]


def test_work_on_another_song_is_offered_and_stays_until_it_is_taken(start_editor, tmp_path):
    left_behind(short_song([70]), Origin("Sketch"))
    user = start_editor(saved(tmp_path / "other.sing"))
    user.notice("Unsaved work on “Sketch”")
    assert user.document.song == short_song() and len(orphans()) == 1
    user.click_button("Recover")
    user.notice("Recovered")
    assert user.document.song == short_song([70]) and not orphans()


def test_a_damaged_copy_does_not_keep_the_song_from_opening(start_editor, tmp_path, home):
    path = saved(tmp_path / "song.sing")
    left_behind(short_song([70]), Origin.of(path))
    copies(home)[0].write_text("{")
    user = start_editor(path)
    user.notice("could not be recovered")
    assert user.document.song == short_song()
