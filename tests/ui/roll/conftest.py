"""An editor on its own, over a renderer that is given a song only when a test needs sound."""

import pytest

from singer_studio.engine import Renderer
from singer_studio.ui.document import Document
from singer_studio.ui.roll import Editor
from tests.score.songs import melody
from tests.ui.roll.driver import Driver


@pytest.fixture
def roll(qtbot):
    """Three notes of a beat each, on C4, D4 and E4, from tick 480 on."""
    renderer = Renderer()
    editor = Editor(Document(melody("sing", "a", "song")), renderer)
    editor.resize(1000, 640)
    with qtbot.waitActive(editor):
        editor.show()
        editor.activateWindow()
    editor.setFocus()
    driver = Driver(editor)
    driver.settle()
    yield driver
    driver.settle()
    editor.shut_down()
    editor.close()
    editor.deleteLater()
    renderer.close()
