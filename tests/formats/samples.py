"""Small song files, written without the product's own writers."""

import io
from pathlib import Path

import mido

from singer_studio.score import (
    Backing,
    Curve,
    FrozenTake,
    Lane,
    Marker,
    Meter,
    Note,
    PhonemeEdit,
    Song,
    Tempo,
    TempoMap,
    Track,
    Vibrato,
)


def lyrics(imported, track=0):
    return "|".join(note.lyric for note in imported.song.tracks[track].notes)


def spans(imported, track=0):
    notes = imported.song.tracks[track].notes
    return [(note.start_tick, note.length_tick, note.pitch_midi) for note in notes]


def note(tick, length=480, pitch=60, channel=0):
    key = {"note": pitch, "channel": channel}
    return [
        (tick, mido.Message("note_on", **key)),
        (tick + length, mido.Message("note_on", velocity=0, **key)),
    ]


def tune(count, pitch=60, channel=0, start=0):
    return [e for i in range(count) for e in note(start + 480 * i, 480, pitch + i % 5, channel)]


def meta(tick, kind, **fields):
    return [(tick, mido.MetaMessage(kind, **fields))]


def words(texts, kind="lyrics", start=0, encoding="utf-8"):
    """One event a beat from texts between bars. An empty text leaves its beat out."""
    return [
        (start + 480 * i, mido.MetaMessage(kind, text=text.encode(encoding).decode("latin-1")))
        for i, text in enumerate(texts.split("|"))
        if text
    ]


def midi(*tracks, ticks_per_beat=480):
    file = mido.MidiFile(type=int(len(tracks) > 1), ticks_per_beat=ticks_per_beat)
    for events in tracks:
        track, last = file.add_track(), 0
        for tick, message in sorted(events, key=lambda event: event[0]):
            track.append(message.copy(time=tick - last))
            last = tick
    data = io.BytesIO()
    file.save(file=data)
    return data.getvalue()


def n(*verses, pitch="C4", beats=1, extra="", voice=1):
    """A MusicXML note. A verse's text ends in - inside a word, and in _ before a melisma."""
    sung = "".join(
        f'<lyric number="{line}"><syllabic>{_syllabic(text)}</syllabic>'
        f"<text>{text.strip('-_')}</text>{'<extend/>' * text.endswith('_')}</lyric>"
        for line, text in enumerate(verses, 1)
        if text
    )
    sound = pitch and f"<pitch><step>{pitch[0]}</step><octave>{pitch[1]}</octave></pitch>"
    duration = f"<duration>{round(beats * 12)}</duration>" * bool(beats)
    return f"<note>{extra}{sound or '<rest/>'}{duration}<voice>{voice}</voice>{sung}</note>"


def _syllabic(text):
    return [["single", "begin"], ["end", "middle"]][text.startswith("-")][text.endswith("-")]


def score(*bars, **parts):
    parts = parts or {"Voice": bars}
    listing = "".join(
        f'<score-part id="{name}"><part-name>{name}</part-name></score-part>' for name in parts
    )
    opening = "<attributes><divisions>12</divisions></attributes>"
    body = "".join(
        f'<part id="{name}">'
        + "".join(
            f'<measure number="{i + 1}">{opening * (i == 0)}{bar}</measure>\n'
            for i, bar in enumerate(own)
        )
        + "</part>"
        for name, own in parts.items()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f"<score-partwise><part-list>{listing}</part-list>\n{body}</score-partwise>\n"
    )


def ust(*entries, tempo="120.00", heading="[#{:04}]"):
    """Each entry is a lyric, then any further lines after bars."""
    lines = ["[#VERSION]", "UST Version1.2", "[#SETTING]", f"Tempo={tempo}"]
    for index, entry in enumerate(entries):
        lines += [heading.format(index), "Length=480", f"NoteNum={60 + 2 * index}"]
        lines += f"Lyric={entry}".split("|")
    return "\r\n".join([*lines, "[#TRACKEND]", ""])


def full_song(folder: Path):
    """A song in which no field is left at its default."""
    first = Note(
        id=7,
        start_tick=240,
        length_tick=960,
        pitch_midi=64,
        lyric="café-",
        seed=3,
        detune_cents=-12.0,
        portamento_s=0.06,
        vibrato=Vibrato(0.2, 30.0, 6.25),
        drawn_pitch=(((-30, -1.5), (120, 0.25)), ((400, 0.0), (500, 0.5), (600, 0.0))),
        phoneme_edits=(PhonemeEdit(1, -0.02, 3.0),),
        breath=False,
        voice="a-voice-that-is-gone",
        frozen=FrozenTake(11, 0.25),
    )
    lead = Track(
        id=2,
        name='Lead "<1>"',
        notes=(first, Note(9, 1200, 480, 62, "さ")),
        curves=(Curve(Lane.LOUDNESS, ((0, -6.0), (960, 2.5))), Curve(Lane.BLEND, ((0, 0.5),))),
        voice="slt",
        blend_voice="bdl",
        seed=5,
        expressiveness=0.8,
        gain_db=-2.0,
        pan=0.3,
        mute=True,
        solo=True,
    )
    return Song(
        tracks=(lead, Track(id=4, notes=(Note(1, 0, 480, 48),))),
        tempo_map=TempoMap((Tempo(0, 92.5), Tempo(1000, 140.0))),
        meters=(Meter(0, 3, 4), Meter(480, 6, 8)),
        markers=(Marker(480, "Verse"),),
        backing=Backing(folder / "audio" / "piano.wav", -0.5, -3.0, True),
    )
