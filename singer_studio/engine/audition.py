"""Rendering short previews off the caller's thread. Only the latest request is heard."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from singer_studio.engine.failures import explained
from singer_studio.engine.mixdown import render_mix
from singer_studio.samples import Floats
from singer_studio.score import TICKS_PER_BEAT, Note, Song, Track
from singer_studio.voices import Voice

# Long enough for a window to appear first: loading the model keeps the interpreter busy.
_WARM_UP_AFTER_S = 1.0


def note_song(pitch_midi: int, lyric: str, voice: str | None) -> Song:
    """One short, steady note. A lyric that only continues another note is sung as "ah"."""
    lyric = lyric.strip().rstrip("-") if any(c.isalpha() for c in lyric) else "[aa]"
    note = Note(1, TICKS_PER_BEAT // 2, TICKS_PER_BEAT * 3 // 4, pitch_midi, lyric, breath=False)
    return Song(tracks=(Track(1, notes=(note,), voice=voice, expressiveness=0.0),))


class Auditioner:
    """Hands the samples of each request to `play`, and sets `problem` before calling `notify`.

    Left idle, it sings one note to nobody, so that the first real one does not wait for the model.
    """

    def __init__(self, play: Callable[[Floats], None], notify: Callable[[], None]) -> None:
        self.problem: str | None = None
        self._play = play
        self._notify = notify
        self._latest: object = None
        self._worker = ThreadPoolExecutor(1, "audition")
        self._wanted = threading.Event()
        self._worker.submit(self._warm_up)

    def request(self, song: Song, voice: Voice | None) -> None:
        self._latest = ticket = object()
        self._wanted.set()
        self._worker.submit(self._render, ticket, song, voice)

    def cancel(self) -> None:
        self._latest = None

    def close(self) -> None:
        self.cancel()
        self._wanted.set()
        self._worker.shutdown()

    def _warm_up(self) -> None:
        if not self._wanted.wait(_WARM_UP_AFTER_S):
            render_mix(note_song(60, "la", None))

    def _render(self, ticket: object, song: Song, voice: Voice | None) -> None:
        if ticket is not self._latest:
            return
        try:
            samples = render_mix(song, voice)
        except Exception as error:
            self.problem = explained(error)
        else:
            self.problem = None
            if ticket is self._latest:
                self._play(samples[int(np.argmax(samples.any(axis=1))) :])
        self._notify()
