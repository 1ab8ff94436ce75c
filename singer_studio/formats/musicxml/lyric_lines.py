"""The syllables under one note."""

import re
from xml.etree.ElementTree import Element

from singer_studio.formats.musicxml.marks import passes
from singer_studio.formats.musicxml.written import Lyric
from singer_studio.formats.underlay import joined

# Elision marks, which MuseScore writes as private-use characters.
_ELISION = re.compile(r"[‿\ue000-\uf8ff\s]+|(?<=\w)[_~](?=\w)")
_VERSE_NUMBER = re.compile(r"^\(?\d{1,2}(?:\.?\s*[-,&–.]\s*\d{1,2})*[.)]+\s*(?=\W*[^\W\d]|$)")
_LINE = re.compile(r"(\d{1,4})\D*$")
_EXTENDER = re.compile(r"[-–—_\s]*")


def read_lyrics(note: Element) -> dict[int, Lyric]:
    """The note's syllables by line. A line that only continues a melisma has none."""
    lyrics: dict[int, Lyric] = {}
    for position, element in enumerate(note.findall("lyric"), 1):
        label = element.get("number") or element.get("name") or ""
        digits = None if "chorus" in label.lower() else _LINE.search(label)
        line = int(digits[1]) if digits else position
        lyric = _read_lyric(element)
        if lyric.text:
            while line in lyrics:
                line += 1
            lyrics[line] = lyric
    return lyrics


def _read_lyric(element: Element) -> Lyric:
    syllables = [["", ""]]  # the syllabic kind and text of each, between elisions
    extended = False
    for child in element:
        if child.tag == "syllabic":
            syllables[-1][0] = (child.text or "").strip()
        elif child.tag == "text":
            syllables[-1][1] += child.text or ""
        elif child.tag == "elision":
            syllables.append(["", ""])
        elif child.tag == "extend":
            extended = child.get("type") != "stop"
        elif child.tag == "humming":
            syllables[-1][1] = "mm"
    texts: list[str] = []
    for kind, written in syllables:
        text = _ELISION.sub(" ", written).strip()
        extended |= text.endswith("_")
        if not texts:
            text = _VERSE_NUMBER.sub("", text) or ("" if len(syllables) > 1 else text)
        if not _EXTENDER.fullmatch(text):
            text = text.rstrip("_ ")
            texts.append(text.rstrip("- ") + "-" if kind in ("begin", "middle") else text)
    starts_word = syllables[0][0] not in ("middle", "end")
    goes_on = syllables[-1][0] in ("begin", "middle")
    return Lyric(joined(texts), starts_word, goes_on, extended, passes(element.get("time-only")))
