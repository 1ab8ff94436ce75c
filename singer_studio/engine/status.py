"""How far the rendering of a phrase has come."""

from dataclasses import dataclass
from enum import Enum


class PhraseState(Enum):
    PENDING = "pending"
    RENDERED = "rendered"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class PhraseStatus:
    """`reason` says why a phrase has failed, and is None otherwise."""

    start_s: float
    end_s: float
    state: PhraseState
    reason: str | None = None
