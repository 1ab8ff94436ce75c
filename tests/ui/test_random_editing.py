"""Thousands of random edits, undos, singer switches and transport actions, while it renders."""

import gc
import mmap
import os
import sys
import threading
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from singer_studio.engine.mixdown import render_mix
from tests.score.songs import melody
from tests.ui.fidget import Fidget
from tests.ui.roll.driver import Driver

ROUNDS = int(os.environ.get("RANDOM_EDITING_ROUNDS", "4"))
ACTIONS_A_ROUND = 500


class Weight(NamedTuple):
    python_blocks: int
    qt_objects: int
    threads: int
    resident_mb: float


def come_to_rest(user):
    user.window.editor.finish_typing()
    user.player.stop()
    Driver(user.window.editor).settle()
    user.wait_for_sound()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def weigh(user):
    """What is alive, leaving out the memos of a fixed size, which take far longer to fill."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("singer_studio.lyrics", "singer_studio.performance")):
            for memo in vars(module).values():
                if hasattr(memo, "cache_info") and memo.cache_info().maxsize:
                    memo.cache_clear()
    objects = len(user.window.findChildren(QObject))
    statm, resident_mb = Path("/proc/self/statm"), 0.0
    if statm.exists():
        resident_bytes = int(statm.read_text().split()[1]) * mmap.PAGESIZE
        resident_mb = (resident_bytes - user.renderer.samples.size_bytes) / 2**20
    gc.collect()
    return Weight(sys.getallocatedblocks(), objects, threading.active_count(), resident_mb)


def test_random_work_harms_nothing(null_sink, user, reported):
    opening = melody("sing", "a", "lit-", "tle", "song", "-", "for", "me")
    user.document.load(opening)
    stack, weights = user.document.undo_stack, []
    for seed in range(ROUNDS):
        Fidget(user, seed).fidget(ACTIONS_A_ROUND)
        come_to_rest(user)
        assert stack.index() > 20

        fresh = render_mix(user.document.song)
        cached = user.renderer.mix(0, len(fresh))
        assert np.abs(cached - fresh).max() <= 1e-3 * np.abs(fresh).max()

        while stack.canUndo():
            stack.undo()
        assert user.document.song == opening
        user.document.load(opening)
        come_to_rest(user)
        weights.append(weigh(user))

    assert not [problem.details for problem in reported if problem.details]
    warm, last = weights[1], weights[-1]
    assert last.threads <= warm.threads
    assert last.qt_objects < warm.qt_objects + 40, weights
    # The renderer keeps the outline of each new sound, up to a size that takes days to reach.
    assert last.python_blocks < warm.python_blocks + 5000 + ROUNDS * ACTIONS_A_ROUND, weights
    assert last.resident_mb < warm.resident_mb + 100, weights
