"""Drawing in the expression lanes."""

from bisect import bisect_left, bisect_right

from singer_studio.score.curve import Curve, Lane
from singer_studio.score.edits.tracks import change_track
from singer_studio.score.polyline import Points, simplified, tick_of, value_at
from singer_studio.score.song import Song

RAMP_TICKS = 20
"""A drawn stretch meets the old curve over this long, since a step would click."""


def draw_curve(song: Song, track_id: int, lane: Lane, points: Points) -> Song:
    """Replace the curve under `points`, and leave the rest of it as it sounds."""
    low, high = lane.bounds
    drawn = [(tick, round(min(max(value, low), high), 4)) for tick, value in points if tick >= 0]
    if not drawn:
        return song
    old = song.track(track_id).curve(lane).points
    start, end = drawn[0][0] - RAMP_TICKS, drawn[-1][0] + RAMP_TICKS
    lead_in = [(start, value_at(old, start))] if start >= 0 else []
    middle = simplified((*lead_in, *drawn, (end, value_at(old, end))), 0.0)
    before = old[: bisect_left(old, start, key=tick_of)]
    after = old[bisect_right(old, end, key=tick_of) :]
    return _with_points(song, track_id, lane, (*before, *middle, *after))


def reset_curve(song: Song, track_id: int, lane: Lane) -> Song:
    return _with_points(song, track_id, lane, ())


def _with_points(song: Song, track_id: int, lane: Lane, points: Points) -> Song:
    by_lane = {curve.lane: curve for curve in song.track(track_id).curves}
    by_lane[lane] = Curve(lane, points)
    curves = (curve for curve in by_lane.values() if any(value for _, value in curve.points))
    return change_track(song, track_id, curves=tuple(curves))
