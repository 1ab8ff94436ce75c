"""Transcribing the editor's own renders of random melodies, with their lyrics and without.

A note is right if a transcribed note has its pitch and starts within 50 ms of it. Recall is the
share of the song's notes that are right, and precision the share of the transcribed ones.
"""

import argparse
from collections import Counter
from dataclasses import replace

import singer_studio
from benchmarks.songs import generated_song
from singer_studio.score import Note, Song, Tempo, TempoMap
from singer_studio.transcription import transcribe
from singer_studio.voices import list_voices

_TEMPOS_BPM = (84.0, 108.0, 132.0)


def right_notes(song: Song, found: tuple[Note, ...]) -> int:
    heard = [(note.pitch_midi, TempoMap().seconds(note.start_tick)) for note in found]
    return sum(
        any(
            pitch == note.pitch_midi and abs(at_s - song.tempo_map.seconds(note.start_tick)) <= 0.05
            for pitch, at_s in heard
        )
        for note in song.tracks[0].notes
    )


def lyrics_of(song: Song) -> str:
    text = " ".join(note.lyric for note in song.tracks[0].notes if note.lyric != "-")
    return text.replace("- ", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--notes", type=int, default=30, help="for each voice and tempo")
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    totals: dict[str, Counter[str]] = {"with lyrics": Counter(), "without": Counter()}
    for number, voice in enumerate(list_voices()):
        counts: dict[str, Counter[str]] = {way: Counter() for way in totals}
        for index, bpm in enumerate(_TEMPOS_BPM):
            seed = args.seed + number * len(_TEMPOS_BPM) + index
            low_midi = (voice.low + voice.high) // 2 - 6
            song = generated_song(notes=args.notes, seed=seed, low_midi=low_midi)
            song = replace(song, tempo_map=TempoMap((Tempo(0, bpm),)))
            samples = singer_studio.render(song, voice.id).mean(axis=1)
            for way, lyrics in zip(totals, (lyrics_of(song), None), strict=True):
                found = transcribe(samples, lyrics).notes
                counts[way].update(
                    right=right_notes(song, found), sung=args.notes, found=len(found)
                )
        _report(voice.id, counts)
        totals = {way: totals[way] + counts[way] for way in totals}
    _report("all", totals)


def _report(name: str, counts: dict[str, Counter[str]]) -> None:
    figures = (
        f"{way}: recall {c['right'] / c['sung']:.1%}, precision {c['right'] / c['found']:.1%}"
        for way, c in counts.items()
    )
    print(f"{name:16}{counts['without']['sung']:5} notes   {'   '.join(figures)}", flush=True)


if __name__ == "__main__":
    main()
