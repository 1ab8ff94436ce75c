from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from singer_studio.corpus.rests import LONGEST_PHRASE_S, split_at_rests
from singer_studio.features.line import Segment


def labels(*pairs):
    spans_s = pairwise(accumulate((length_s for _, length_s in pairs), initial=0.0))
    return [Segment(name, *span_s) for (name, _), span_s in zip(pairs, spans_s, strict=True)]


def test_long_silences_and_lone_breaths_are_dropped():
    take = labels(("sil", 5), ("aa", 2), ("sil", 3), ("br", 1), ("sil", 3), ("br", 1), ("iy", 2))
    assert split_at_rests(take) == [pytest.approx((4.7, 7.3)), pytest.approx((13.7, 17))]


def test_singing_without_long_rests_is_cut_before_its_breaths():
    spans_s = split_at_rests(labels(*[("br", 0.5), ("aa", 4.5)] * 8))
    assert all(end_s - start_s <= LONGEST_PHRASE_S for start_s, end_s in spans_s)
    assert all(start_s % 5 == 0 for start_s, _ in spans_s)


def test_a_margin_stops_short_of_what_is_to_be_avoided():
    take = labels(("aa", 1), ("sil", 0.5), ("iy", 1))
    assert split_at_rests(take, [(1.1, 1.5)]) == [(0, 1.1), (1.5, 2.5)]


@given(st.lists(st.tuples(st.sampled_from(["sil", "br", "aa", "t"]), st.floats(0.01, 5))))
def test_every_sung_phoneme_is_in_exactly_one_phrase(pairs):
    take = labels(*pairs)
    spans_s = split_at_rests(take)
    for segment in take:
        if segment.phoneme in ("aa", "t"):
            assert sum(a <= segment.start_s and segment.end_s <= b for a, b in spans_s) == 1
