"""The XML of a score, from a plain or a compressed file."""

import re
from math import isfinite
from pathlib import PurePosixPath
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from singer_studio.errors import InputError
from singer_studio.formats.source import Source

CONTAINER = "META-INF/container.xml"

_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""The characters that XML cannot hold."""


def read_score(source: Source) -> Element:
    """The score's root element."""
    data = _unpack(source) if source.data.startswith(b"PK") else source.data
    declared = _DECLARED.match(data)
    if declared and not declared[1].lower().startswith(b"utf"):
        source.encoding = source.encoding or declared[1].decode()
    source.guess_encoding(data, ["cp1252"])
    root = _parse(source.decode(data))
    if root.tag.startswith("{"):
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
    if root.tag not in ("score-partwise", "score-timewise"):
        raise InputError(f"it is XML, but not a MusicXML score: its root is <{root.tag}>")
    return root


def measures_by_part(root: Element) -> dict[str, list[Element]]:
    """For each part's id, the elements that hold its bars, in either layout of the format."""
    parts: dict[str, list[Element]] = {}
    if root.tag == "score-timewise":
        for part in root.iterfind("measure/part"):
            parts.setdefault(part.get("id", ""), []).append(part)
    for index, part in enumerate(root.iterfind("part")):
        name = part.get("id", "")
        parts[f"{name} {index}" if name in parts else name] = part.findall("measure")
    return parts


def number(text: str | None, name: str, default: float = 0.0) -> float:
    if text is None or not text.strip():
        return default
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = float("nan")
    if not isfinite(value) or abs(value) > 1e15:
        raise InputError(f"{name} is {text.strip()[:40]!r}, which is not a usable number")
    return value


def _parse(text: str) -> Element:
    try:
        # Old programs leave control characters in text, which no XML parser accepts.
        return ElementTree.fromstring(NOT_XML.sub("", text).lstrip())
    except ElementTree.ParseError as error:
        cause = "damaged or cut off" if "<" in text[:256] else "not MusicXML"
        raise InputError(f"the file is {cause}: its XML cannot be read ({error})") from error


def _unpack(source: Source) -> bytes:
    with source.archive() as archive:
        members = {name.replace("\\", "/"): name for name in archive.namelist()}
        wanted = []
        if CONTAINER in members:
            container = _parse(archive.read(members[CONTAINER]).decode("utf-8-sig", "replace"))
            wanted = [each.get("full-path", "") for each in container.iterfind(".//{*}rootfile")]
        # Zip tools mangle names that are not ASCII, so the container's may not be found.
        wanted += [
            name
            for name in members
            if PurePosixPath(name.lower()).suffix in (".xml", ".musicxml")
            and not name.startswith(("META-INF/", "__MACOSX/"))
        ]
        for name in wanted:
            if name in members:
                return archive.read(members[name])
    raise InputError("it is a zip archive with no MusicXML score inside")
