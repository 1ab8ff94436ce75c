"""From a song to sound: rendering, the cache, mixing, playback and export.

Nothing here imports Qt, and torch loads only when the first note is sung.
"""

from singer_studio.engine.arrangement import Span, audible_tracks
from singer_studio.engine.cast import song_credits, song_voices
from singer_studio.engine.player import Player
from singer_studio.engine.renderer import Renderer
from singer_studio.engine.selection import selection_span
from singer_studio.engine.status import PhraseState, PhraseStatus

__all__ = [
    "PhraseState",
    "PhraseStatus",
    "Player",
    "Renderer",
    "Span",
    "audible_tracks",
    "selection_span",
    "song_credits",
    "song_voices",
]
