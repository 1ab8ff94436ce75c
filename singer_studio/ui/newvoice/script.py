"""The recording script, and the count-in and guide melody that a line is sung to."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate

import numpy as np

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
_HARMONICS = (0.12, 0.06, 0.035, 0.015)
_CLICK_BAND = np.hanning(128) * np.cos(np.arange(128) * (2 * np.pi * 1200 / SAMPLE_RATE)) / 32
_CLICK_SAMPLES = round(0.35 * SAMPLE_RATE)
_DRIFT_SAMPLES = 8
_LEAK_LIKENESS = 0.7
_LEAK_LEVEL = 10 ** (-36 / 20)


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

    def leaks_into(self, recording: Floats) -> bool:
        """Whether the microphone heard the count-in, and so the guide, from a loudspeaker.

        The last two clicks then arrive as one and the same waveform, whatever the room does to
        it. A singer who hums, taps or counts along never repeats one.
        """
        beat = round(self.tempo_map.seconds(TICKS_PER_BEAT) * SAMPLE_RATE)
        heard = np.convolve(recording[: COUNT_IN_BEATS * beat], _CLICK_BAND, "same")
        third, fourth = (heard[at * beat :][:_CLICK_SAMPLES] for at in (2, 3))
        if len(fourth) < _CLICK_SAMPLES or not (third.any() and fourth.any()):
            return False
        match = np.correlate(np.pad(third, _DRIFT_SAMPLES), fourth).max()
        alike = match > _LEAK_LIKENESS * np.linalg.norm(third) * np.linalg.norm(fourth)
        voice = recording[COUNT_IN_BEATS * beat :]
        audible = np.abs(third).max() > _LEAK_LEVEL * np.abs(voice).max(initial=0.0)
        return bool(alike and audible and np.abs(third).max() > 4 * third.std())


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
        found.append(Prompt(line["id"], line["words"].replace("-", ""), notes, tempo_map))
    return tuple(found)


def _tone(pitch_midi: int, length_s: float) -> Floats:
    time_s = np.arange(round(length_s * SAMPLE_RATE)) / SAMPLE_RATE
    phase = 2 * np.pi * float(midi_to_hz(pitch_midi)) * time_s
    wave = sum(level * np.sin(number * phase) for number, level in enumerate(_HARMONICS, 1))
    envelope = np.minimum(time_s / 0.01, 1) * np.minimum((length_s - time_s) / 0.06, 1)
    return np.asarray(wave * envelope * np.exp(-0.5 * time_s), np.float32)
