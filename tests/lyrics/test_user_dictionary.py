import pytest

from singer_studio.errors import InputError
from singer_studio.lyrics import UserDictionary, flow, pronounce, read_words


@pytest.fixture
def path(home):
    return home / "dictionary.json"


def test_a_saved_correction_is_used_everywhere_until_it_is_removed():
    UserDictionary.load().with_word("Aoife,", "iy f ah").save()
    first, second = pronounce(["Aoi-", "fe"])
    assert (first.phonemes, second.phonemes, first.guessed) == (("iy",), ("f", "ah"), False)
    assert flow("AOIFE") == ["AOIFE", "+"]
    assert read_words("aoife")[0].pronunciations[0] == ("iy", "f", "ah")
    UserDictionary.load().without_word("aoife").save()
    assert pronounce(["Aoi-", "fe"])[0].guessed


def test_a_correction_beats_context_and_teaches_other_scripts():
    user = UserDictionary().with_word("the", "dh ah").with_word("你", "n iy")
    the, _, you = pronounce(["the", "end", "你"], user)
    assert (the.phonemes, you.phonemes, you.problem) == (("dh", "ah"), ("n", "iy"), None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_opens(path, encoding):
    path.write_text('{"version": 1, "words": {"Read": "R EH1 D"}}', encoding=encoding)
    assert UserDictionary.load().words == {"read": ("r", "eh", "d")}


@pytest.mark.parametrize(
    "text", ["", "[]", '{"version": 2, "words": {}}', '{"version": 1, "words": {"a": "xx"}}']
)
def test_a_file_that_cannot_be_read_is_reported_and_never_replaced(path, text):
    path.write_text(text)
    (syllable,) = pronounce(["la"])
    assert syllable.phonemes == ("l", "aa")
    assert "dictionary.json" in syllable.problem
    with pytest.raises(InputError, match=r"dictionary\.json"):
        UserDictionary().with_word("read", "r eh d").save()
    assert path.read_text() == text
