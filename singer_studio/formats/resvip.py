"""Synthesizer V and VOCALOID projects, read through the optional LibreSVIP."""

import re
import tempfile
import zipfile
from bisect import bisect_left
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Any

from singer_studio.errors import InputError
from singer_studio.formats.draft import Draft, Part, meters_at_bars
from singer_studio.formats.source import Source
from singer_studio.formats.strokes import TOLERANCE_SEMITONES, stroke_through
from singer_studio.score import TICKS_PER_BEAT, Meter, Note, Tempo, Track
from singer_studio.score.polyline import Points, cropped, shifted

_CONVERTERS = {
    ".svp": ("svp.synthv_studio_converter", "SynthVStudioConverter"),
    ".vsqx": ("vsqx.vsqx_converter", "VsqxConverter"),
    ".vpr": ("vpr.vpr_converter", "VocaloidConverter"),
}
_OPTIONS = {
    "breath": "keep",
    "group": "merge",
    "combine_syllables": False,
    "extract_audio": False,
    **dict.fromkeys(("import_instrumental_track", "import_volume", "import_breath"), False),
    **dict.fromkeys(("import_gender", "import_strength"), False),
}
_SEQUENCE = "Project/sequence.json"
_BREATH = re.compile(r"\.?brl?\d?")
_PEN_UP = -100


def read(source: Source) -> Draft:
    suffix = source.path.suffix.lower()
    project = _load(source, suffix)
    first = project.time_signature_list[0] if project.time_signature_list else Meter()
    first_bar_ticks = first.numerator * 4 * TICKS_PER_BEAT // max(first.denominator, 1)
    # LibreSVIP's curves count from a bar before the song, and so do Synthesizer V's later tempos.
    early_bars = int(suffix == ".svp")
    draft = Draft(warnings=["Only notes, words, tempo and edited pitch are read from this format."])
    draft.tempos = [
        Tempo(max(tempo.position - early_bars * first_bar_ticks, 0), tempo.bpm)
        for tempo in project.song_tempo_list
    ]
    draft.meters = meters_at_bars(
        (max(each.bar_index - early_bars, 0), each.numerator, each.denominator)
        for each in project.time_signature_list
    )
    for number, track in enumerate(project.track_list, 1):
        notes = [
            Note(0, note.start_pos, note.length, note.key_number, _lyric(note.lyric))
            for note in getattr(track, "note_list", ())
            if note.length > 0
        ]
        if notes:
            settings = Track(0, track.title or f"Track {number}", mute=track.mute, solo=track.solo)
            lines = _pitch_lines(track.edited_params.pitch.points.root, first_bar_ticks)
            draft.parts.append(Part(settings, notes, shape=partial(_drawn, lines=lines)))
    return draft


def _load(source: Source, suffix: str) -> Any:
    module, name = _CONVERTERS[suffix]
    try:
        converter = getattr(import_module(f"libresvip.plugins.{module}"), name)
    except ImportError as error:
        raise InputError(
            f"{suffix} files are read with LibreSVIP, which is not installed; "
            "add it with: pip install libresvip"
        ) from error
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"project{suffix}"
        if suffix == ".vpr":
            _repack(source, path)
        else:
            # LibreSVIP deletes curly apostrophes, which would turn "we’re" into "were".
            path.write_bytes(source.data.replace("’".encode(), b"'").replace(rb"\u2019", b"'"))
        try:
            return converter.load(path, _OPTIONS)
        except Exception as error:  # LibreSVIP has no error class of its own for a bad file
            lines = str(error).splitlines() or [type(error).__name__]
            cause = " ".join(line.strip() for line in lines[:3])[:200]
            raise InputError(f"the project is damaged, cut off or unsupported: {cause}") from error


def _repack(source: Source, path: Path) -> None:
    """VOCALOID on Windows names its members with backslashes, which LibreSVIP does not find."""
    with source.archive() as archive:
        names = [name for name in archive.namelist() if name.replace("\\", "/") == _SEQUENCE]
        if not names:
            raise InputError("it is a zip archive with no VOCALOID sequence inside")
        sequence = archive.read(names[0])
    with zipfile.ZipFile(path, "w") as repacked:
        repacked.writestr(_SEQUENCE, sequence)


def _lyric(text: str) -> str:
    return "br" if _BREATH.fullmatch(text.strip()) else text.strip()


def _pitch_lines(points: list[Any], first_bar_ticks: int) -> list[Points]:
    """The stretches in which pitch was edited, as MIDI pitch by tick."""
    runs = groupby(points, key=lambda point: point.y != _PEN_UP)
    lines = (
        tuple(sorted({point.x - first_bar_ticks: point.y / 100 for point in run}.items()))
        for drawn, run in runs
        if drawn
    )
    return sorted(line for line in lines if len(line) > 1)


def _drawn(notes: list[Note], lines: list[Points]) -> list[Note]:
    ends = [note.end_tick for note in notes]
    notes = list(notes)
    for line in lines:
        for index in range(bisect_left(ends, line[0][0] + 1), len(notes)):
            note = notes[index]
            if not (inside := cropped(line, note.start_tick, note.end_tick)):
                break
            own = shifted(inside, -note.start_tick, -note.pitch_midi)
            # A flat line only says that nothing was edited, and would make the singer a machine.
            if any(abs(semitones) > TOLERANCE_SEMITONES for _, semitones in own):
                stroke = stroke_through(own)
                notes[index] = replace(note, drawn_pitch=(*note.drawn_pitch, stroke))
    return notes
