"""A song laid out as parts in time. An edit keeps the parts that it does not touch."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, TypeVar

from singer_studio.engine.backing import BackingAudio
from singer_studio.engine.cast import Cast, voice_ids
from singer_studio.engine.excerpts import excerpts
from singer_studio.engine.parts import Part, make_part
from singer_studio.engine.pieces import Piece
from singer_studio.features.frames import FRAME_S
from singer_studio.lyrics import UserDictionary
from singer_studio.performance import phrases
from singer_studio.score import Backing, Song, TempoMap, Track
from singer_studio.voices import Voice

_TAIL_FRAMES = 20


class Span(NamedTuple):
    start_s: float
    end_s: float


class Slot:
    """A part's place in a track, and how far work on it has come.

    Attributes:
        pieces: None until the part has been cut.
        problem: why it cannot be sung, or None.
    """

    def __init__(self, part: Part) -> None:
        self.part = part
        self.start_frame = part.start_frame
        self.stop_frame = part.stop_frame
        self.pieces: Sequence[Piece] | None = None
        self.problem = part.missing


Spanning = TypeVar("Spanning", Slot, Piece)


@dataclass(frozen=True)
class Row:
    """The slots of one track, in order. `voices` are those that it was laid out with."""

    track: Track
    slots: Sequence[Slot]
    voices: dict[str | None, Voice | str]

    def between(self, start_frame: int, stop_frame: int) -> Sequence[Slot]:
        return overlapping(self.slots, start_frame, stop_frame)


@dataclass(frozen=True)
class Arrangement:
    song: Song
    rows: dict[int, Row]
    dictionary: UserDictionary

    def frame_count(self, audio: BackingAudio | None) -> int:
        """The length of the song: every track and a little silence, or the backing if longer."""
        ends = [row.slots[-1].stop_frame for row in self.rows.values() if row.slots]
        written = math.ceil(self.song.tempo_map.seconds(self.song.end_tick) / FRAME_S)
        backing = audible_backing(self.song)
        backed = audio.stop_frame(backing) if audio and backing else 0
        return max(max([written, *ends]) + _TAIL_FRAMES, backed)

    @property
    def audible(self) -> list[Row]:
        return [self.rows[track.id] for track in audible_tracks(self.song)]

    def slots(self) -> Iterable[Slot]:
        return (slot for row in self.rows.values() for slot in row.slots)


def audible_tracks(song: Song) -> list[Track]:
    """The tracks that mute and solo let through. Solo wins over mute."""
    soloed = [track for track in song.tracks if track.solo]
    return soloed or [track for track in song.tracks if not track.mute]


def audible_backing(song: Song) -> Backing | None:
    """Soloing a singer leaves the backing track on, since that is what they are judged against."""
    return song.backing if song.backing and not song.backing.mute else None


def overlapping(spans: Sequence[Spanning], start_frame: int, stop_frame: int) -> Sequence[Spanning]:
    """Those of `spans`, whose starts and stops both rise, that reach into the given frames."""
    first = bisect_right(spans, start_frame, key=lambda span: span.stop_frame)
    return spans[first : bisect_left(spans, stop_frame, key=lambda span: span.start_frame)]


def arrange(
    song: Song, voice: Voice | None = None, previous: Arrangement | None = None
) -> Arrangement:
    """Lay out `song`, all in `voice` if one is given, keeping what still holds of `previous`."""
    cast, dictionary, rows = Cast(voice), UserDictionary.current(), {}
    context = (song.tempo_map, dictionary)
    comparable = previous is not None and (previous.song.tempo_map, previous.dictionary) == context
    for track in song.tracks:
        old = previous.rows.get(track.id) if previous else None
        rows[track.id] = _row(track, *context, cast, old, comparable)
    return Arrangement(song, rows, dictionary)


def _row(
    track: Track,
    tempo_map: TempoMap,
    dictionary: UserDictionary,
    cast: Cast,
    old: Row | None,
    comparable: bool,
) -> Row:
    ids = old.voices if old and old.track is track else voice_ids(track)
    voices = {voice_id: cast.find(voice_id) for voice_id in ids}
    # With these unchanged, an unchanged phrase is an unchanged part, which saves making it.
    settled = False
    if old and comparable and voices == old.voices:
        if old.track is track:
            return old
        settled = _settings(old.track) == _settings(track)
    kept = {(s.part.phrase.notes[0].id, s.part.cuts): s for s in old.slots} if old else {}
    slots = []
    for excerpt in chain.from_iterable(map(excerpts, phrases(track, tempo_map, dictionary))):
        slot = kept.get((excerpt.phrase.notes[0].id, excerpt.cuts))
        if not (slot and settled and excerpt == (slot.part.phrase, slot.part.cuts)):
            part = make_part(excerpt, track, tempo_map, cast)
            if not (slot and slot.part == part):
                slot = Slot(part)
        slots.append(slot)
    return Row(track, slots, voices)


def _settings(track: Track) -> object:
    return track.voice, track.blend_voice, track.curves, track.seed
