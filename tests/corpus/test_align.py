from itertools import pairwise

import numpy as np
import pytest

from singer_studio.corpus.align import align, align_exactly, search
from singer_studio.errors import InputError
from singer_studio.features.frames import SAMPLE_RATE
from singer_studio.features.phonemes import PAUSES
from tests.recordings import TEXT, first_line, record, song_of, sung_phonemes, verse


def sounding(segments):
    return [segment for segment in segments if segment.phoneme not in PAUSES]


def share_on_time(found, true):
    return np.mean([abs(a.start_s - b.start_s) <= 0.05 for a, b in zip(found, true, strict=True)])


def word_errors_s(alignment, reference):
    starts_s = {word.text: word.start_s for word in reference.words}
    return [abs(word.start_s - starts_s[word.text]) for word in alignment.words]


@pytest.fixture(scope="module")
def whole():
    return align(verse().samples, "\n".join(TEXT))


def test_plain_lyrics_are_found_where_they_are_sung(whole):
    assert share_on_time(sounding(whole.segments), sung_phonemes(verse().song)) >= 0.9
    assert [word.text for word in whole.words] == " ".join(TEXT).split()
    assert whole.matches and not whole.problems and not whole.unlisted


def test_labels_cover_the_recording_without_gaps(whole):
    assert whole.segments[0].start_s == 0
    assert whole.segments[-1].end_s == len(verse().samples) / SAMPLE_RATE
    assert all(a.start_s < a.end_s == b.start_s for a, b in pairwise(whole.segments))


def test_one_bracket_may_span_a_take_and_its_rests():
    true = sung_phonemes(verse().song)
    segments = align(verse().samples, f"[{' '.join(p.phoneme for p in true)}]").segments
    assert [s.phoneme for s in sounding(segments)] == [p.phoneme for p in true]
    assert share_on_time(sounding(segments), true) >= 0.9
    assert sum(s.phoneme == "sil" and s.end_s - s.start_s > 0.5 for s in segments[1:-1]) == 2


def test_the_pronunciation_that_is_sung_is_chosen():
    take = record(song_of(["read[r,iy,d]:60 and:62 read[r,eh,d]:64"]))
    first, _, last = align(take.samples, "read and read").words
    assert (first.segments[1].phoneme, last.segments[1].phoneme) == ("iy", "eh")


@pytest.mark.parametrize("missing", range(3))
def test_a_line_missing_from_the_text_is_reported_and_moves_no_other(whole, missing):
    alignment = align(verse().samples, "\n".join(TEXT[:missing] + TEXT[missing + 1 :]))
    lost = [word for word in whole.words if word.line == missing + 1]
    [span_s] = alignment.unlisted
    assert span_s == pytest.approx((lost[0].start_s, lost[-1].end_s), abs=0.25)
    [problem] = alignment.problems
    assert "is not in the text" in problem
    assert max(word_errors_s(alignment, whole)) < 0.03


def test_a_line_that_is_not_sung_is_reported_and_left_out(whole):
    alignment = align(verse().samples, "\n".join([TEXT[0], "Jump over it, quickly", *TEXT[1:]]))
    assert alignment.problems == ("Line 2 of the text, “Jump over it, quickly”, is not heard.",)
    assert max(word_errors_s(alignment, whole)) < 0.03


def test_a_take_may_be_one_line_of_a_whole_songs_text(whole):
    alignment = align(first_line().samples, "\n".join([*TEXT[1:] * 30, TEXT[0], *TEXT[1:] * 30]))
    assert [problem[:14] for problem in alignment.problems] == ["Lines 1 to 60 ", "Lines 62 to 12"]
    assert max(word_errors_s(alignment, whole)) < 0.03


def test_a_wrong_line_is_reported_and_marked_to_be_left_out(whole):
    wrong = "which judge gave you the magic cheese"
    alignment = align(verse().samples, "\n".join([TEXT[0], TEXT[1], wrong]))
    assert alignment.matches and any("Line 3" in problem for problem in alignment.problems)
    follow = next(word for word in whole.words if word.text == "follow")
    assert any(a < follow.start_s < b for a, b in alignment.unlisted)


def test_the_words_of_another_take_do_not_match():
    alignment = align(first_line().samples, "which judge gave you the magic cheese")
    assert not alignment.matches
    assert len(alignment.words) == 7
    with pytest.raises(InputError, match="do not match"):
        align_exactly(first_line().samples, "which judge gave you the magic cheese")


def test_a_text_longer_than_the_search_window_is_followed(whole, monkeypatch):
    monkeypatch.setattr(search, "_NARROWEST_WINDOW_ARCS", 150)
    monkeypatch.setattr(search, "_AFFORDABLE_CELLS", 0)
    assert max(word_errors_s(align(verse().samples, "\n".join(TEXT)), whole)) < 0.01


def test_the_level_of_the_recording_does_not_matter(whole):
    quiet = align(verse().samples * np.float32(0.03), "\n".join(TEXT))
    assert max(word_errors_s(quiet, whole)) < 0.01


@pytest.mark.parametrize(
    ("span", "text", "cause"),
    [
        (slice(None), " …\n", "no words"),
        (slice(None), "go [zz]", "not a phoneme"),
        (slice(0), "hello", "silent"),
        (slice(50_000, 55_000), TEXT[0], "too long"),
        (slice(50_000, 50_100), "a", "too long"),
    ],
)
def test_what_cannot_be_aligned_is_refused_with_the_cause(span, text, cause):
    with pytest.raises(InputError, match=cause):
        align(first_line().samples[span], text)
