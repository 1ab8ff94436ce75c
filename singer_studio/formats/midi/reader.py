"""A MIDI or karaoke file as a draft."""

import re
from functools import partial

from singer_studio.errors import InputError
from singer_studio.formats.draft import Draft, Part
from singer_studio.formats.midi import events, words
from singer_studio.formats.midi.bends import bent
from singer_studio.formats.midi.events import Channel, MidiTrack
from singer_studio.formats.midi.pairing import Player, give_words
from singer_studio.formats.part_names import name_voices
from singer_studio.formats.source import Source
from singer_studio.formats.wording import counted
from singer_studio.score import Marker, Meter, Note, Tempo, Track

_ENCODINGS = ("cp1252", "cp932", "gb18030", "cp949")
_DRUM_CHANNEL = 9
_DRUM_BANKS = (120, 127)  # of General MIDI 2 and of XG
_DRUM_NAME = re.compile(r"\b(drum(s|kit|set)?|percussion)\b", re.IGNORECASE)
_MIN_TEXT_SYLLABLES = 3


def read(source: Source) -> Draft:
    draft = Draft()
    tracks = events.read_tracks(source.data, draft.warnings)
    # Names and credits may have been typed on another computer, so the lyrics have the first say.
    for kinds in ([events.LYRIC], [events.TEXT], [events.TRACK_NAME, events.MARKER]):
        texts = (data for kind in kinds for track in tracks for _, data in track.metas[kind])
        source.guess_encoding(b"\n".join(texts).replace(b"\0", b""), _ENCODINGS)
    for track in tracks:
        draft.tempos += [
            Tempo(tick, _bpm(int.from_bytes(data[:3]))) for tick, data in track.metas[events.TEMPO]
        ]
        draft.meters += [
            Meter(tick, data[0], 2 ** data[1])
            for tick, data in track.metas[events.TIME_SIGNATURE]
            if len(data) >= 2
        ]
        draft.markers += [
            Marker(tick, source.decode(data, "replace").strip("\0 "))
            for tick, data in track.metas[events.MARKER]
        ]
    players = _players(tracks, source, draft.warnings)
    draft.parts = [player.part for player in players]
    if not players:
        return draft
    streams = _word_streams(tracks, players, source)
    # Tracks with notes of their own go first, so that a spare copy of the words takes no part.
    for index in sorted(streams, key=lambda i: all(player.track != i for player in players)):
        if syllables := words.syllables(streams[index], draft.warnings):
            give_words(syllables, index, players, draft.warnings)
    if not any(part.sung for part in draft.parts):
        named = [player for player in players if player.named_voice]
        for player in named or [max(players, key=Player.tunefulness)]:
            player.part.sung = True
    return draft


def _bpm(beat_us: int) -> float:
    """The roundest tempo that MIDI's whole microseconds could stand for."""
    exact = 60e6 / max(beat_us, 1)
    rounded = (round(exact, digits) for digits in range(4))
    return next((bpm for bpm in rounded if abs(60e6 / bpm - beat_us) < 1), exact)


def _players(tracks: list[MidiTrack], source: Source, warnings: list[str]) -> list[Player]:
    players = []
    drum_notes = 0
    for index, track in enumerate(tracks):
        names = track.metas[events.TRACK_NAME] + track.metas[events.INSTRUMENT_NAME]
        name = source.decode(names[0][1], "replace").replace("\0", "").strip() if names else ""
        channels = {number: each for number, each in sorted(track.channels.items()) if each.notes}
        for number, channel in channels.items():
            if _is_drums(number, channel, name if len(channels) == 1 else "", track):
                drum_notes += len(channel.notes)
                continue
            label = name or (f"Track {index + 1}" if len(tracks) > 1 else "Voice")
            if len(channels) > 1:
                label = f"{name} (channel {number + 1})" if name else f"Channel {number + 1}"
            notes = [
                Note(0, start, max(end - start, 1), pitch, "")
                for start, end, pitch in channel.notes
            ]
            # A DAW may give every track channel 1, so only a track with no notes bends another.
            benders = [channel] + [
                other.channels[number]
                for other in tracks
                if number in other.channels and not other.channels[number].notes
            ]
            part = Part(Track(0, label), notes, sung=False, shape=partial(bent, channels=benders))
            players.append(Player(part, index, channel.program))
    named = name_voices([player.part.settings.name for player in players])
    for player, is_voice in zip(players, named, strict=True):
        player.named_voice = is_voice
    if drum_notes and not players:
        raise InputError("it has no notes to sing, only drums (channel 10 is kept for them)")
    if drum_notes:
        warnings.append(f"Left out {counted(drum_notes, 'drum note')}.")
    return players


def _is_drums(number: int, channel: Channel, name: str, track: MidiTrack) -> bool:
    if number == _DRUM_CHANNEL:
        return True
    # Bank 127 is also Roland's set of MT-32 sounds, so a track with words is given the benefit.
    banks = [value for _, control, value in channel.controls if control == 0]
    in_drum_bank = bool(banks) and banks[-1] in _DRUM_BANKS
    return (in_drum_bank or bool(_DRUM_NAME.search(name))) and not track.metas[events.LYRIC]


def _word_streams(
    tracks: list[MidiTrack], players: list[Player], source: Source
) -> dict[int, words.Events]:
    """Each track's words, from lyric events or else from text events that follow some notes."""
    lyrics, texts = (
        {
            index: sung
            for index, track in enumerate(tracks)
            if (sung := words.sung_events(_texts(track, kind, source)))
        }
        for kind in (events.LYRIC, events.TEXT)
    )
    karaoke = source.path.suffix.lower() == ".kar" or any(
        data.startswith((b"@K", b"@T", b"@L"))
        for track in tracks
        for _, data in track.metas[events.TEXT]
    )
    texts = {index: each for index, each in texts.items() if _are_words(each, players, karaoke)}
    lyric_count, text_count = (sum(map(len, each.values())) for each in (lyrics, texts))
    return texts if text_count > 2 * lyric_count else lyrics


def _texts(track: MidiTrack, kind: int, source: Source) -> words.Events:
    errors = "strict" if kind == events.LYRIC else "replace"
    return [(tick, source.decode(data, errors)) for tick, data in track.metas[kind]]


def _are_words(texts: words.Events, players: list[Player], karaoke: bool) -> bool:
    """Text events also hold credits, chord names and section names."""
    ticks = {tick for tick, _ in texts}
    if words.are_chord_names(texts) and not karaoke:
        return False
    if karaoke:
        return len(ticks) > 1 or texts[0][1].startswith(("\\", "/"))
    fits = (player.fit(texts) for player in players)
    return len(ticks) >= _MIN_TEXT_SYLLABLES and any(
        fit.syllables > 0.6 and fit.notes > 0.35 for fit in fits
    )
