"""How the voice gets from one pitch to the next: preparation, glide and overshoot."""

import numpy as np

from singer_studio.performance.grid import Grid, bump, ease
from singer_studio.performance.phrase import Phrase
from singer_studio.performance.style import shipped_style
from singer_studio.performance.takes import Doubles, Takes

# The singer's own movements keep to this share of either end of a note. So its middle is in tune,
# and stays as it is when a neighbour is edited.
EDGE_SHARE = 0.3
_WIDEST_INTERVAL = 4.0  # a leap is not overshot further than this interval is
_SETTLE_S = 0.14
_SCOOP_S = 0.08
_LEGATO_REST_S = 0.1
_SHORTEST_S = 1e-6


def glide(phrase: Phrase, takes: Takes, grid: Grid) -> tuple[Doubles, Doubles]:
    """The (T,) pitch in semitones, and the (N,) length of the glide into each note."""
    style, note, freedom = shipped_style(), grid.note, takes.freedom
    pitch = np.array([n.pitch_midi + n.detune_cents / 100 for n in phrase.notes])
    chosen_s = np.array([n.portamento_s for n in phrase.notes], np.float64)
    automatic = np.isnan(chosen_s)
    interval = pitch - np.append(pitch[0], pitch[:-1])
    before_s = np.append(grid.length_s[0], grid.length_s[:-1])

    usual_s = style.glide_s * (np.clip(np.abs(interval), 1, 12) / 2) ** 0.2
    usual_s *= 0.6 + 0.4 * freedom
    glide_s = np.where(automatic, usual_s, np.maximum(chosen_s, 0))
    reach = np.where(automatic, EDGE_SHARE, 0.9)
    rest_s = np.where(np.isinf(grid.rest_before_s), 0, grid.rest_before_s)
    lead_s = np.minimum(style.glide_lead * glide_s, reach * before_s + rest_s)
    lag_s = np.minimum((1 - style.glide_lead) * glide_s, reach * grid.length_s)
    whole_s = np.maximum(lead_s + lag_s, _SHORTEST_S)

    # A note's dice touch nothing before its own start, so a new take leaves the others alone.
    swing = np.clip(interval, -_WIDEST_INTERVAL, _WIDEST_INTERVAL) * freedom * automatic
    settle_s = np.minimum(_SETTLE_S * (1 + 0.3 * takes.glide) + lag_s, EDGE_SHARE * grid.length_s)
    overshoot = style.overshoot * swing * (1 + 0.7 * takes.overshoot)
    overshoot *= np.minimum(settle_s / _SETTLE_S, 1)
    prepare_s = np.minimum(_SETTLE_S + lead_s, EDGE_SHARE * before_s)
    preparation = style.preparation * swing * np.minimum(prepare_s / _SETTLE_S, 1)
    scoop = style.scoop_cents / 100 * freedom * (1 + 0.6 * takes.scoop) * automatic
    scoop *= grid.rest_before_s > _LEGATO_REST_S
    scoop_s = np.minimum(_SCOOP_S, EDGE_SHARE * grid.length_s)

    since_s = grid.since_s
    contour = pitch[note] - interval[note] * (1 - ease((since_s + lead_s[note]) / whole_s[note]))
    contour += overshoot[note] * bump(since_s / settle_s[note])
    contour -= scoop[note] * (1 - ease(since_s / scoop_s[note]))

    leaving = np.searchsorted(note, len(pitch) - 1)
    after = note[:leaving] + 1
    until_s = grid.start_s[after] - grid.time_s[:leaving]
    contour[:leaving] += interval[after] * ease((lead_s[after] - until_s) / whole_s[after])
    contour[:leaving] -= preparation[after] * bump((until_s - rest_s[after]) / prepare_s[after])
    contour[:leaving] -= scoop[after] * ease(1 - until_s / np.maximum(rest_s[after], _SHORTEST_S))
    return contour, np.where(automatic, lead_s + lag_s, glide_s)
