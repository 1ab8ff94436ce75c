"""Tracks, and the song that holds them."""

from dataclasses import dataclass
from pathlib import Path

from singer_studio.score.curve import Curve, Lane
from singer_studio.score.note import Note
from singer_studio.score.time import Meter, TempoMap

DEFAULT_EXPRESSIVENESS = 0.5


@dataclass(frozen=True, slots=True)
class Track:
    """One singer's line. `notes` are sorted by start, never overlap, and start at tick 0 or later.

    `voice` is a voice id, or None for the default voice. `expressiveness` runs from 0 (exact) to
    1 (free), and `pan` from -1 (left) to 1 (right).
    """

    id: int
    name: str = "Voice"
    notes: tuple[Note, ...] = ()
    curves: tuple[Curve, ...] = ()
    voice: str | None = None
    blend_voice: str | None = None
    seed: int = 0
    expressiveness: float = DEFAULT_EXPRESSIVENESS
    gain_db: float = 0.0
    pan: float = 0.0
    mute: bool = False
    solo: bool = False

    @property
    def end_tick(self) -> int:
        return self.notes[-1].end_tick if self.notes else 0

    def curve(self, lane: Lane) -> Curve:
        return next((curve for curve in self.curves if curve.lane == lane), Curve(lane))


@dataclass(frozen=True, slots=True)
class Marker:
    tick: int
    name: str


@dataclass(frozen=True, slots=True)
class Backing:
    """An accompaniment that starts `offset_s` into the song. `path` is absolute in memory."""

    path: Path
    offset_s: float = 0.0
    gain_db: float = 0.0
    mute: bool = False


@dataclass(frozen=True, slots=True)
class Song:
    """`meters` and `markers` are sorted by tick, and the first metre is at tick 0."""

    tracks: tuple[Track, ...] = (Track(id=1),)
    tempo_map: TempoMap = TempoMap()
    meters: tuple[Meter, ...] = (Meter(),)
    markers: tuple[Marker, ...] = ()
    backing: Backing | None = None

    @property
    def end_tick(self) -> int:
        return max((track.end_tick for track in self.tracks), default=0)

    def track(self, track_id: int) -> Track:
        return next(track for track in self.tracks if track.id == track_id)
