"""A singer's habits of timing and pitch, as measured by `training.singing_style`."""

import json
from dataclasses import dataclass
from functools import cache

from singer_studio.paths import shipped

TYPICAL_NOTE_S = 0.4


@dataclass(frozen=True)
class Style:
    """Typical values, which the default expressiveness follows.

    Attributes:
        onset_s, coda_s: a lone consonant before or after its vowel, between typical notes.
        spoken_s: the same consonant in speech.
        tempo_power, cluster_power: how length goes with the time from one vowel to the next, and
            with the number of consonants that share it.
        after_rest, before_rest: factors on length at either end of a phrase.
        consonant_spread: standard deviation of the log of a length.
        glide_s: the length of a change of pitch by a tone.
        glide_lead: the share of that change which comes before the vowel.
        overshoot, preparation: as shares of the interval.
        scoop_cents: how far below its pitch a phrase starts.
        drift_cents: standard deviation of the slow wander within a note.
        vibrato_half_s: when the vibrato of a one-second note reaches half its depth.
    """

    onset_s: dict[str, float]
    coda_s: dict[str, float]
    spoken_s: dict[str, float]
    tempo_power: float
    cluster_power: float
    after_rest: float
    before_rest: float
    consonant_spread: float
    breath_s: float
    glide_s: float
    glide_lead: float
    overshoot: float
    preparation: float
    scoop_cents: float
    drift_cents: float
    vibrato_half_s: float
    vibrato_depth_cents: float
    vibrato_rate_hz: float


@cache
def shipped_style() -> Style:
    return Style(**json.loads((shipped("models") / "singing_style.json").read_bytes()))
