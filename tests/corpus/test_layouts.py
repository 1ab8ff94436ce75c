import pytest

from singer_studio.corpus.layouts import find_recordings, recording_at
from singer_studio.errors import InputError


def diffsinger(folder, table="name,ph_seq,ph_dur\none,aa,1\n"):
    (folder / "wavs").mkdir(parents=True)
    (folder / "wavs/one.wav").touch()
    (folder / "transcriptions.csv").write_text(table)


def test_folders_that_belong_to_a_layout_name_no_singer(tmp_path):
    diffsinger(tmp_path / "ann/raw")
    diffsinger(tmp_path / "bob/raw")
    assert [r.singer for r in find_recordings(tmp_path)] == ["ann", "bob"]


def test_labels_beside_wavs_are_found_from_inside_it(tmp_path):
    diffsinger(tmp_path / "ann")
    [found] = find_recordings(tmp_path / "ann/wavs")
    assert (found.singer, found.labels) == ("ann", ("aa", "1"))
    assert recording_at(found.audio).labels == found.labels


def test_a_link_back_up_adds_no_recordings(tmp_path):
    diffsinger(tmp_path / "ann")
    (tmp_path / "ann/all").symlink_to(tmp_path)
    assert len(find_recordings(tmp_path)) == 1


def test_a_bad_table_is_an_error_unless_it_may_be_skipped(tmp_path):
    diffsinger(tmp_path, "nothing")
    with pytest.raises(InputError, match="needs columns"):
        find_recordings(tmp_path)
