"""What a voice is asked to sing, whether it comes from a score or from a recording."""

import math
from dataclasses import dataclass

from singer_studio.features.frames import FRAME_S, Floats


@dataclass(frozen=True, slots=True)
class Segment:
    """One phoneme in time."""

    phoneme: str
    start_s: float
    end_s: float

    @property
    def frames(self) -> slice:
        """The frames whose centres it holds."""
        return slice(*(math.ceil(t / FRAME_S - 1e-4) for t in (self.start_s, self.end_s)))


@dataclass(frozen=True)
class Line:
    """Phonemes, pitch and effort over T frames, with frame 0 at time zero.

    Attributes:
        segments: in order and without gaps, from time zero to the last frame. A vowel that is held
            over several notes is one segment.
        pitch_midi: (T,), defined in rests and voiceless phonemes too.
        effort_db: (T,), how much louder than usual the singer sings; it changes timbre and level.
    """

    segments: tuple[Segment, ...]
    pitch_midi: Floats
    effort_db: Floats
