"""The stretch of time that a selection sounds in."""

from itertools import chain

from singer_studio.engine.arrangement import Span, audible_tracks
from singer_studio.engine.excerpts import excerpts
from singer_studio.engine.parts import ATTACK_FRAMES, RELEASE_FRAMES
from singer_studio.features.frames import FRAME_S
from singer_studio.features.phonemes import SILENCE
from singer_studio.performance import perform, phrases
from singer_studio.score import Song


def selection_span(song: Song, start_tick: int, end_tick: int, track_id: int | None = None) -> Span:
    """The ticks in seconds, widened to the first consonant and the tail of the notes inside them.

    Only the notes of `track_id` count if it is given, or else those of every audible track.
    """
    start_s, end_s = song.tempo_map.seconds(start_tick), song.tempo_map.seconds(end_tick)
    starts_s, ends_s = [start_s], [end_s]
    for track in audible_tracks(song) if track_id is None else [song.track(track_id)]:
        for phrase, _ in chain.from_iterable(map(excerpts, phrases(track, song.tempo_map))):
            # Only a phrase that comes close to an edge can move it.
            if not any(phrase.start_s - 0.2 < t < phrase.end_s + 0.2 for t in (start_s, end_s)):
                continue
            starting = {n.id for n in phrase.notes if start_tick <= n.start_tick < end_tick}
            ending = {n.id for n in phrase.notes if start_tick < n.end_tick <= end_tick}
            for heard in perform(phrase).phonemes:
                if heard.phoneme != SILENCE and heard.note_id in starting:
                    starts_s.append(heard.start_s - (ATTACK_FRAMES + 1) * FRAME_S)
            if ending:
                last = phrase.notes[-1].id in ending
                ends_s.append((phrase.end_s if last else end_s) + (RELEASE_FRAMES + 1) * FRAME_S)
    return Span(max(min(starts_s), 0.0), max(ends_s))
