"""Rendering short previews off the caller's thread. Only the latest request is heard."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from singer_studio.engine.failures import explained
from singer_studio.engine.mixdown import render_mix
from singer_studio.engine.renderer import Renderer
from singer_studio.samples import Floats
from singer_studio.score import TICKS_PER_BEAT, Note, Song, Track
from singer_studio.voices import Voice

# An edit is sung before its audition, since together they would both be late.
_GIVE_WAY_S = 0.05


def note_song(pitch_midi: int, lyric: str, voice: str | None) -> Song:
    """One short, steady note. A lyric that only continues another note is sung as "ah"."""
    lyric = lyric.strip().rstrip("-") if any(c.isalpha() for c in lyric) else "[aa]"
    note = Note(1, TICKS_PER_BEAT // 2, TICKS_PER_BEAT * 3 // 4, pitch_midi, lyric, breath=False)
    return Song(tracks=(Track(1, notes=(note,), voice=voice, expressiveness=0.0),))


class Auditioner:
    """Hands the samples of each request to `play`, and sets `problem` before calling `notify`."""

    def __init__(
        self, renderer: Renderer, play: Callable[[Floats], None], notify: Callable[[], None]
    ) -> None:
        self.problem: str | None = None
        self._renderer = renderer
        self._play = play
        self._notify = notify
        self._latest: object = None
        self._worker = ThreadPoolExecutor(1, "audition")

    def request(self, song: Song, voice: Voice | None) -> None:
        self._latest = ticket = object()
        self._worker.submit(self._render, ticket, song, voice)

    def cancel(self) -> None:
        self._latest = None

    def close(self) -> None:
        self.cancel()
        self._worker.shutdown()

    def _render(self, ticket: object, song: Song, voice: Voice | None) -> None:
        if ticket is self._latest:
            self._renderer.wait_for_edit(_GIVE_WAY_S)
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
