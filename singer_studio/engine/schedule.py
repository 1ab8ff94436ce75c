"""What to render next: what is about to be heard, then what was just edited, then the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from singer_studio.engine.arrangement import Arrangement, Slot, overlapping
from singer_studio.engine.cache import ArrayCache
from singer_studio.engine.excerpts import PIECE_FRAMES
from singer_studio.engine.mixing import MARGIN_FRAMES
from singer_studio.engine.pieces import Piece
from singer_studio.features.frames import FRAME_SAMPLES

_AHEAD_FRAMES = 1000
_BEHIND_FRAMES = 2 * MARGIN_FRAMES
_BATCH_PIECES = 4
# More new phrases than this are a new song, voice or tempo rather than an edit in one place.
_EDIT_SLOTS = 8
# An edit ranks with what will be heard this soon, and anything up to twice as far is urgent.
_EDIT_RANK = 50
# The least that a track needs cached: a few pieces at the playhead, and at the start of the loop.
_TRACK_BYTES = 6 * PIECE_FRAMES * FRAME_SAMPLES * 4


@dataclass(frozen=True)
class Job:
    """Sing these pieces of a slot or, if there are none, cut the slot into pieces."""

    slot: Slot
    pieces: Sequence[Piece] = ()


class Schedule:
    """Not thread-safe: the renderer holds its lock around every call.

    Every piece is sung once, for its status and waveform. Samples that the cache has dropped since
    are sung again when the playhead comes near.
    """

    def __init__(self, samples: ArrayCache, peaks: ArrayCache) -> None:
        self.focus_frames: Sequence[int] = (0,)
        self._samples = samples
        self._peaks = peaks
        self._usual_bytes = samples.limit_bytes
        self._arrangement: Arrangement | None = None
        self._unfinished: dict[Slot, None] = {}
        self._edited: list[Slot] = []
        self._running: set[Slot | bytes] = set()

    @property
    def idle(self) -> bool:
        return not self._running and not self._unfinished and not any(self._near())

    @property
    def editing(self) -> bool:
        """Whether any of the latest edit is still to be sung."""
        return any(slot in self._unfinished for slot in self._edited)

    def follow(self, arrangement: Arrangement) -> None:
        """Drop the work that the song no longer needs, and take on what is new."""
        known = set(self._arrangement.slots()) if self._arrangement else set()
        slots = [s for s in arrangement.slots() if s in self._unfinished or s not in known]
        self._unfinished = dict.fromkeys(slot for slot in slots if not self.is_finished(slot))
        new = [slot for slot in self._unfinished if slot not in known]
        if new or not known:
            self._edited = new if known and len(new) <= _EDIT_SLOTS else []
        self._arrangement = arrangement
        self._samples.limit_bytes = max(self._usual_bytes, len(arrangement.audible) * _TRACK_BYTES)

    def is_finished(self, slot: Slot) -> bool:
        if slot.problem is not None:
            return True
        return slot.pieces is not None and all(piece.key in self._peaks for piece in slot.pieces)

    def take(self, *, urgent_only: bool) -> Job | None:
        """The most pressing job that nobody is doing yet."""
        ranked = [*self._near()]
        for slot in self._edited:
            ranked += [(_EDIT_RANK, slot, piece) for piece in self._unsung(slot)]
        if not ranked and not urgent_only:
            for slot in sorted(self._unfinished, key=self._rank):
                if ranked := [(self._rank(p or slot), slot, p) for p in self._unsung(slot)]:
                    break
        if not ranked:
            return None
        ranked.sort(key=lambda entry: entry[0])
        rank, slot, first = ranked[0]
        urgent = rank <= 2 * _EDIT_RANK
        if not urgent and (urgent_only or self.editing):
            return None
        if first is None:
            self._running.add(slot)
            return Job(slot)
        # One urgent piece at a time arrives soonest; a batch gets more done.
        same_slot = {piece.key: piece for _, other, piece in ranked if piece and other is slot}
        pieces = list(same_slot.values())[: 1 if urgent else _BATCH_PIECES]
        self._running.update(piece.key for piece in pieces)
        return Job(slot, pieces)

    def finish(self, job: Job) -> None:
        self._running.difference_update([piece.key for piece in job.pieces] or [job.slot])
        # Identical tracks share their pieces, so a job can finish slots other than its own.
        for slot in list(filter(self.is_finished, self._unfinished)):
            del self._unfinished[slot]

    def _unsung(self, slot: Slot) -> list[Piece | None]:
        """The slot's pieces that were never sung, or [None] if it is yet to be cut."""
        if slot not in self._unfinished or slot in self._running:
            return []
        if slot.pieces is None:
            return [None]
        return [p for p in slot.pieces if p.key not in self._peaks and p.key not in self._running]

    def _near(self) -> Iterator[tuple[int, Slot, Piece | None]]:
        """What playback from a focus will soon need and the cache does not hold."""
        rows = self._arrangement.audible if self._arrangement else []
        # With very many tracks, look less far ahead, or the cache would drop what is needed first.
        share = self._samples.limit_bytes // (8 * FRAME_SAMPLES * max(len(rows), 1))
        ahead = max(min(_AHEAD_FRAMES, share // len(self.focus_frames) - PIECE_FRAMES), _EDIT_RANK)
        for focus in self.focus_frames:
            window = (focus - _BEHIND_FRAMES, focus + ahead)
            for slot in (slot for row in rows for slot in row.between(*window)):
                if slot.problem is not None or slot in self._running:
                    continue
                if slot.pieces is None:
                    yield max(slot.start_frame - focus, 0), slot, None
                for piece in overlapping(slot.pieces or (), *window):
                    if self._samples.get(piece.key) is None and piece.key not in self._running:
                        yield max(piece.start_frame - focus, 0), slot, piece

    def _rank(self, span: Slot | Piece) -> int:
        """Frames until it is heard; what lies behind the playhead counts as much further away."""
        focus = self.focus_frames[0]
        behind = focus - span.stop_frame
        return max(span.start_frame - focus, 0) if behind < 0 else _AHEAD_FRAMES + 4 * behind
