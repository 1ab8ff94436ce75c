from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from singer_studio.corpus.align import align
from singer_studio.errors import InputError
from singer_studio.features.frames import SAMPLE_RATE
from singer_studio.features.phonemes import PAUSES
from singer_studio.score import Song, Tempo, TempoMap, Track
from singer_studio.transcription import transcribe
from singer_studio.transcription.contour import track_contour
from tests.recordings import TEXT, first_line, record, sung_phonemes, verse


def share_right(found, true):
    return np.mean(
        [
            any(
                f.pitch_midi == n.pitch_midi and abs(f.start_tick - n.start_tick) <= 48
                for f in found
            )
            for n in true
        ]
    )


def test_a_take_with_its_words_gives_back_its_notes_and_lyrics():
    result = transcribe(verse().samples, "\n".join(TEXT))
    assert [n.pitch_midi for n in result.notes] == [n.pitch_midi for n in verse().notes]
    assert share_right(result.notes, verse().notes) >= 0.9
    assert " ".join(n.lyric for n in result.notes[:8]) == "Silver + boats are drifting + home, -"
    assert all(a.end_tick <= b.start_tick for a, b in pairwise(result.notes))
    assert not result.problems


def test_a_take_without_words_sings_la():
    notes = transcribe(verse().samples).notes
    assert share_right(notes, verse().notes) >= 0.8
    assert len(notes) <= len(verse().notes) + 2
    assert {note.lyric for note in notes} == {"la", "-"}


def test_the_notes_sing_with_the_takes_pitch_and_phoneme_timing():
    [track] = first_line().song.tracks
    bent = (replace(note, drawn_pitch=(((0, -0.4), (470, 0.4)),)) for note in track.notes)
    take = record(Song((replace(track, notes=tuple(bent), seed=5, expressiveness=1.0),))).samples
    song = Song((Track(1, notes=transcribe(take, TEXT[0]).notes),))
    heard_s = [s.start_s for s in align(take, TEXT[0]).segments if s.phoneme not in PAUSES]
    assert [p.start_s for p in sung_phonemes(song)] == pytest.approx(heard_s, abs=0.011)
    before, after = track_contour(take), track_contour(record(song).samples)
    both = np.flatnonzero(before.voiced[:500] & after.voiced[:500])
    assert np.quantile(np.abs(before.pitch_midi[both] - after.pitch_midi[both]), 0.8) < 0.1


def test_a_line_missing_from_the_lyrics_still_gets_its_notes():
    result = transcribe(verse().samples, f"{TEXT[0]}\n{TEXT[2]}")
    assert share_right(result.notes, verse().notes) >= 0.85
    assert len(result.problems) == 1


def test_phonemes_in_brackets_are_shared_among_the_notes():
    true = [p.phoneme for p in sung_phonemes(first_line().song)]
    notes = transcribe(first_line().samples, f"[{' '.join(true)}]").notes
    assert [p.phoneme for p in sung_phonemes(Song((Track(1, notes=notes),)))] == true


def test_notes_follow_the_songs_tempo_and_none_comes_before_its_start():
    slow = TempoMap((Tempo(0, 60.0),))
    notes = transcribe(first_line().samples, TEXT[0], slow, offset_s=-2.0, first_id=50).notes
    assert [note.start_tick for note in notes] == pytest.approx(range(0, 1440, 240), abs=30)
    assert [note.id for note in notes] == list(range(50, 56))
    assert notes[0].start_tick >= 0


def test_noise_has_no_notes():
    with pytest.raises(InputError, match="no singing"):
        transcribe(np.random.default_rng(0).normal(0, 0.1, SAMPLE_RATE).astype("f4"))
