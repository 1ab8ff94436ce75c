"""Keeps every test away from the user's own data and loudspeakers."""

import os
import shutil
import tempfile

import pytest
from hypothesis import settings

from tests.sound_server import SoundServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty per-user data folder for each test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SINGER_STUDIO_HOME", str(folder))
    return folder


@pytest.fixture(scope="session", autouse=True)
def _private_session(tmp_path_factory):
    """The same for fixtures that outlive a test. Yields the sound server, not yet started."""
    folder = tempfile.mkdtemp(prefix="pulse-")  # short, because a socket's path is limited
    server = SoundServer(folder)
    os.environ["SINGER_STUDIO_HOME"] = str(tmp_path_factory.mktemp("home"))
    os.environ["PULSE_SERVER"] = server.address
    yield server
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def null_sink(_private_session):
    """A running `SoundServer` that is the default output and input of this process."""
    if not shutil.which("pulseaudio"):
        pytest.skip("needs PulseAudio")
    _private_session.start()
    yield _private_session
    _private_session.stop()
