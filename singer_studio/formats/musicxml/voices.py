"""The singers within one part, which may write several voices on its staves."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from singer_studio.formats.musicxml.written import WrittenNote, WrittenPart

_SLACK_TICKS = 0.5


@dataclass(slots=True)
class Singer:
    """The notes of each bar. Those of other voices than `voice` are variants for some verses."""

    name: str
    voice: str
    bars: list[list[WrittenNote]]

    @property
    def has_words(self) -> bool:
        return any(note.lyrics for bar in self.bars for note in bar)


def singers(part: WrittenPart) -> list[Singer]:
    """One for each voice, except that a voice which takes turns with a singer is that singer."""
    voices: defaultdict[str, list[list[WrittenNote]]] = defaultdict(lambda: [[] for _ in part.bars])
    syllables: Counter[str] = Counter()
    for index, bar in enumerate(part.bars):
        for note in bar:
            voices[note.voice][index].append(note)
            syllables[note.voice] += bool(note.lyrics)
    found: list[Singer] = []
    for voice in sorted(voices, key=lambda each: (-syllables[each], len(each), each)):
        bars = voices[voice]
        host = next((each for each in found if _takes_turns(bars, each.bars)), None)
        if host is None:
            found.append(Singer(part.name, voice, bars))
            continue
        for own, added in zip(host.bars, bars, strict=True):
            own += added
            own.sort(key=lambda note: note.tick)
    found.sort(key=lambda singer: (len(singer.voice), singer.voice))
    lead = next((singer for singer in found if singer.has_words), found[0] if found else None)
    for singer in found:
        if singer is not lead:
            singer.name = f"{part.name} (voice {singer.voice})"
            if lead and singer.has_words:
                _share_words(singer, lead)
    return found


def overlap(a: WrittenNote, b: WrittenNote) -> bool:
    end_tick = min(a.tick + a.length_tick, b.tick + b.length_tick)
    return end_tick - max(a.tick, b.tick) > _SLACK_TICKS


def _takes_turns(bars: list[list[WrittenNote]], host: list[list[WrittenNote]]) -> bool:
    """A voice with words may share time with the host in another verse; one without may not."""
    pairs = [(note, others) for bar, others in zip(bars, host, strict=True) for note in bar]
    if worded := [(note, others) for note, others in pairs if note.lyrics]:
        clashes = sum(
            any(overlap(note, each) and note.lyrics.keys() & each.lyrics.keys() for each in others)
            for note, others in worded
        )
        return 2 * clashes < len(worded)
    staves = {note.staff for bar in host for note in bar}
    return all(
        note.staff in staves and not any(overlap(note, other) for other in others)
        for note, others in pairs
    )


def _share_words(singer: Singer, lead: Singer) -> None:
    """In a hymn, the second voice has words of its own only in the bars where they differ."""
    for own, leads in zip(singer.bars, lead.bars, strict=True):
        if not any(note.lyrics for note in own):
            by_tick = {round(note.tick): note.lyrics for note in leads}
            for note in own:
                note.lyrics = by_tick.get(round(note.tick), {})
