"""The recording script, and the count-in and guide melody that a line is sung to."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate

import numpy as np
from scipy.signal import fftconvolve

from singer_studio.engine.metronome import clicks
from singer_studio.engine.mixing import add_at
from singer_studio.features.frames import midi_to_hz
from singer_studio.lyrics import flow
from singer_studio.paths import shipped
from singer_studio.samples import SAMPLE_RATE, Floats
from singer_studio.score import TICKS_PER_BEAT, Note, Song, TempoMap, Track
from singer_studio.score.time import Tempo

COUNT_IN_BEATS = 4
KEYS_MIDI = {"Bass or baritone": 47, "Tenor": 52, "Alto": 58, "Soprano": 63}

_LEAD_S = 0.4
_TAIL_S = 0.9
_LATENESS_S = 0.35
_HARMONICS = (0.12, 0.06, 0.035, 0.015)
_LEAK_LIKENESS = 0.4
_LEAK_LEVEL = 10 ** (-30 / 20)


@dataclass(frozen=True)
class Prompt:
    """One line. Its notes follow the count-in, and their pitches count from the key note."""

    id: str
    words: str
    notes: tuple[Note, ...]
    tempo_map: TempoMap

    @property
    def kept_from_s(self) -> float:
        """Where a take begins: after the last click, and before the first consonant."""
        return self.tempo_map.seconds(self.notes[0].start_tick) - _LEAD_S

    @property
    def end_s(self) -> float:
        return self.tempo_map.seconds(self.notes[-1].end_tick) + _TAIL_S

    def song(self, key_midi: int) -> Song:
        notes = tuple(replace(note, pitch_midi=note.pitch_midi + key_midi) for note in self.notes)
        return Song((Track(1, notes=notes),), self.tempo_map)

    def accompaniment(self, key_midi: int, *, guide: bool) -> Floats:
        """Clicks over the first note, and then the melody if `guide` is set."""
        sound = np.zeros(round(self.end_s * SAMPLE_RATE), np.float32)
        count_in = round(self.kept_from_s * SAMPLE_RATE)
        sound[:count_in] = clicks(self.song(key_midi), 0, count_in)
        cue = replace(self.notes[0], start_tick=0, length_tick=2 * TICKS_PER_BEAT)
        for note in (cue, *(self.notes if guide else ())):
            start_s, end_s = map(self.tempo_map.seconds, (note.start_tick, note.end_tick))
            tone = _tone(note.pitch_midi + key_midi, end_s - start_s)
            add_at(sound, round(start_s * SAMPLE_RATE), tone)
        return sound

    def leaks_into(self, recording: Floats, accompaniment: Floats) -> bool:
        """Whether the microphone heard the count-in, and so the guide, from a loudspeaker."""
        count_in = round(self.kept_from_s * SAMPLE_RATE)
        heard, played = recording[:count_in], accompaniment[:count_in]
        # Singers hum the first note too, but cannot make the clicks.
        treble = [np.diff(sound.astype(np.float64), 2) for sound in (heard, played)]
        lags = round(_LATENESS_S * SAMPLE_RATE)
        match = np.abs(fftconvolve(np.pad(treble[0], lags), treble[1][::-1], "valid")).max()
        likeness = match / max(np.linalg.norm(treble[0]) * np.linalg.norm(treble[1]), 1e-12)
        audible = heard.std() > _LEAK_LEVEL * recording[count_in:].std()
        return bool(likeness > _LEAK_LIKENESS and audible)


@cache
def prompts() -> tuple[Prompt, ...]:
    script = tomllib.loads((shipped("resources") / "prompts" / "script.toml").read_text("utf-8"))
    tempo_map = TempoMap((Tempo(0, script["bpm"]),))
    found = []
    for line in script["lines"]:
        tune = script["tunes"][line["tune"]]
        lengths = [round(beats * TICKS_PER_BEAT) for beats in tune["beats"]]
        starts = accumulate(lengths[:-1], initial=COUNT_IN_BEATS * TICKS_PER_BEAT)
        pitches = (step + line.get("shift", 0) for step in tune["steps"])
        rows = zip(starts, lengths, pitches, flow(line["words"]), strict=True)
        notes = tuple(Note(number, *fields) for number, fields in enumerate(rows, 1))
        found.append(Prompt(line["id"], line["words"], notes, tempo_map))
    return tuple(found)


def _tone(pitch_midi: int, length_s: float) -> Floats:
    time_s = np.arange(round(length_s * SAMPLE_RATE)) / SAMPLE_RATE
    phase = 2 * np.pi * float(midi_to_hz(pitch_midi)) * time_s
    wave = sum(level * np.sin(number * phase) for number, level in enumerate(_HARMONICS, 1))
    envelope = np.minimum(time_s / 0.01, 1) * np.minimum((length_s - time_s) / 0.06, 1)
    return np.asarray(wave * envelope * np.exp(-0.5 * time_s), np.float32)
