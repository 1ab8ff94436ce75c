import threading

import pytest

from singer_studio.engine import Player, Renderer


@pytest.fixture(autouse=True)
def _no_thread_is_left_running():
    before = set(threading.enumerate())
    yield
    assert set(threading.enumerate()) <= before


@pytest.fixture
def renderer():
    renderer = Renderer()
    yield renderer
    renderer.close()


@pytest.fixture
def player(renderer, null_sink):
    player = Player(renderer)
    yield player
    player.close()
