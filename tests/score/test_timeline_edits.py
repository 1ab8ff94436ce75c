from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

from singer_studio.errors import InputError
from singer_studio.score import Backing, Lane, Marker, Meter, Note, Tempo, edits
from singer_studio.score.bars import bar_at, bars_from
from singer_studio.score.polyline import value_at
from tests.score.songs import melody, song_of, spans

BAR = 1920


@pytest.fixture
def song():
    song = song_of(*(Note(n + 1, n * BAR, 480, 60) for n in range(4)))
    song = edits.set_marker(edits.set_tempo(song, 2 * BAR, 90), 2 * BAR, "Chorus")
    song = edits.draw_curve(song, 1, Lane.TENSION, ((2 * BAR, 1.0), (2 * BAR + 480, 1.0)))
    return edits.set_meter(song, 3 * BAR + 7, 3, 4)


def test_a_pick_up_is_a_short_first_bar():
    meters = (Meter(0, 4, 4), Meter(480, 3, 4))
    bars = [(bar.number, bar.start_tick, bar.end_tick) for bar in islice(bars_from(meters, -5), 3)]
    assert bars == [(1, 0, 480), (2, 480, 1920), (3, 1920, 3360)]
    assert [bar_at(meters, tick).number for tick in (479.5, 480, 1920)] == [1, 2, 3]


def test_inserted_bars_move_everything_after_them(song):
    longer = edits.insert_bars(song, BAR + 5, 2)
    assert [start for start, _ in spans(longer)] == [0, 3 * BAR, 4 * BAR, 5 * BAR]
    assert longer.tempo_map.tempos[1] == Tempo(4 * BAR, 90)
    assert (longer.markers, longer.meters[1].tick) == ((Marker(4 * BAR, "Chorus"),), 5 * BAR)
    tension = longer.tracks[0].curve(Lane.TENSION).points
    assert [value_at(tension, tick + 100) for tick in (2 * BAR, 4 * BAR)] == [0, 1]


def test_deleted_bars_hand_their_tempo_on_to_what_follows(song):
    shorter = edits.delete_bars(song, BAR, 2)
    assert [(n.id, n.start_tick) for n in shorter.tracks[0].notes] == [(1, 0), (4, BAR)]
    assert shorter.tempo_map.tempos == (Tempo(0, 120), Tempo(BAR, 90))
    assert (shorter.markers, shorter.meters[1]) == ((), Meter(BAR, 3, 4))


def test_notes_across_deleted_bars_keep_what_lay_outside():
    song = song_of(Note(1, BAR - 100, 200, 60), Note(2, 2 * BAR - 100, 300, 60))
    assert spans(edits.delete_bars(song, BAR, 1)) == [(BAR - 100, BAR), (BAR, BAR + 200)]


def test_a_count_in_keeps_the_backing_in_step():
    song = replace(melody("a"), backing=Backing(Path("band.wav"), 0.25))
    longer = edits.insert_bars(song, 0, 1)
    assert longer.backing.offset_s == 2.25
    assert edits.delete_bars(longer, 0, 1) == song
    assert edits.insert_bars(song, BAR, 1).backing == song.backing


def test_the_opening_tempo_and_metre_cannot_be_removed(song):
    assert edits.remove_tempo(edits.remove_meter(song, 0), 0) == song
    assert len(edits.remove_tempo(song, 2 * BAR).tempo_map.tempos) == 1


def test_an_impossible_tempo_or_metre_is_refused(song):
    with pytest.raises(InputError, match="from 10 to 1000"):
        edits.set_tempo(song, 0, float("nan"))
    with pytest.raises(InputError, match="4/5"):
        edits.set_meter(song, 0, 4, 5)
