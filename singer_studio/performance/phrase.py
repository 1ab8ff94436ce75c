"""A read-only snapshot of everything that a run of notes sounds of."""

from dataclasses import dataclass
from functools import cached_property

from singer_studio.lyrics import Syllable
from singer_studio.score import Note

RELEASE_S = 0.15


@dataclass(frozen=True, slots=True)
class Carried:
    """A syllable from before the rest, whose vowel a note goes on holding."""

    note: Note
    syllable: Syllable
    closed: bool


@dataclass(frozen=True)
class Phrase:
    """Notes between two rests. Equal phrases are performed alike.

    Attributes:
        spans_s: when each note starts and ends, in song time.
        clock: `(tick, seconds)` points, between which the tempo is steady.
        room_before_s: how much of the rest before it a breath and consonants may take.
        room_after_s: how much of the rest after it consonants may take.
        may_breathe: false when a written breath comes just before.
        carried: the syllable that is being held when the phrase starts.
        goes_on: the next phrase holds the last syllable, and sings its closing consonants.
    """

    notes: tuple[Note, ...]
    syllables: tuple[Syllable, ...]
    spans_s: tuple[tuple[float, float], ...]
    clock: tuple[tuple[float, float], ...]
    seed: int
    expressiveness: float
    room_before_s: float
    room_after_s: float
    may_breathe: bool
    carried: Carried | None
    goes_on: bool

    @property
    def start_s(self) -> float:
        """No sound of the phrase comes before this."""
        return max(self.spans_s[0][0] - self.room_before_s, 0.0)

    @property
    def end_s(self) -> float:
        """No sound of the phrase comes after this."""
        return self.spans_s[-1][1] + self.room_after_s + RELEASE_S

    @cached_property
    def _hash(self) -> int:
        return hash((self.notes, self.syllables, self.spans_s, self.seed, self.expressiveness))

    def __hash__(self) -> int:
        return self._hash
