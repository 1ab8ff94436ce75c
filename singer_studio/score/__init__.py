"""The song as immutable data, and edits as functions from song to song."""

from singer_studio.score.curve import Curve, Lane
from singer_studio.score.note import FrozenTake, Note, PhonemeEdit, Stroke, Vibrato
from singer_studio.score.song import Backing, Marker, Song, Track
from singer_studio.score.time import TICKS_PER_BEAT, Meter, Tempo, TempoMap

__all__ = [
    "TICKS_PER_BEAT",
    "Backing",
    "Curve",
    "FrozenTake",
    "Lane",
    "Marker",
    "Meter",
    "Note",
    "PhonemeEdit",
    "Song",
    "Stroke",
    "Tempo",
    "TempoMap",
    "Track",
    "Vibrato",
]
