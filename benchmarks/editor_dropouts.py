"""Three minutes of playback captured at a real device, while a 5,000-note song is edited.

The singer is panned left and a steady tone is the backing on the right, so the capture itself
shows any gap, as a dip in the tone or a jump in its phase. Needs a display.
"""

import argparse
import itertools
from dataclasses import replace

import numpy as np
import soundfile

from benchmarks.editor_rig import Pulse, editor
from benchmarks.songs import generated_song
from singer_studio.formats import write_song
from singer_studio.samples import SAMPLE_RATE
from singer_studio.score import Backing, Song, edits

TONE_HZ = 997.0
WINDOW_SAMPLES = 441
EDITS = ("Up", "R", "Down", "V", "Ctrl+Z", "S", "Alt+Left", "Ctrl+S")


def breaks_in(tone: np.ndarray) -> int:
    """How many times the tone dips, or jumps by more than a sample's worth of phase."""
    turning = tone * np.exp(-2j * np.pi * TONE_HZ * np.arange(len(tone)) / SAMPLE_RATE)
    windows = turning[: len(tone) // WINDOW_SAMPLES * WINDOW_SAMPLES].reshape(-1, WINDOW_SAMPLES)
    phasors = (windows @ np.hanning(WINDOW_SAMPLES))[2:]
    jumps = np.abs(np.angle(phasors[1:] * phasors[:-1].conj())) > np.pi * TONE_HZ / SAMPLE_RATE
    broken = jumps | (np.abs(phasors[1:]) < 0.5 * np.median(np.abs(phasors)))
    return int((np.diff(broken.astype(int), prepend=0) == 1).sum())


def silent_notes(voice: np.ndarray, song: Song) -> tuple[int, int]:
    """How many of the notes in the capture are silent, and how many there are."""
    spans = [
        [round(song.tempo_map.seconds(t) * SAMPLE_RATE) for t in (note.start_tick, note.end_tick)]
        for note in song.tracks[0].notes
    ]
    peaks = [np.abs(voice[start:stop]).max() for start, stop in spans if stop < len(voice)]
    return sum(peak < 1e-3 for peak in peaks), len(peaks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=180.0)
    parser.add_argument("--notes", type=int, default=5000)
    args = parser.parse_args()
    with editor() as (user, server, folder):
        from tests.ui.user import pause

        time_s = np.arange(round((args.seconds + 5) * SAMPLE_RATE)) / SAMPLE_RATE
        tone = 0.1 * np.sin(2 * np.pi * TONE_HZ * time_s)
        soundfile.write(folder / "tone.wav", np.stack([0 * tone, tone], axis=1), SAMPLE_RATE)
        song = edits.change_track(generated_song(notes=args.notes), 1, pan=-1.0, gain_db=-6.0)
        write_song(replace(song, backing=Backing(folder / "tone.wav")), folder / "long.sing")
        user.drop(folder / "long.sing")

        with server.capture() as capture:
            document, pulse = user.document, Pulse()
            user.press("Space")
            for count, keys in enumerate(itertools.cycle(EDITS)):
                if (now_s := user.player.position_s) > args.seconds + 0.5:
                    break
                # From the note that is being sung to one two seconds ahead.
                tick = document.song.tempo_map.tick(now_s + count % 5 / 2)
                document.select({next(n.id for n in document.track.notes if n.end_tick > tick)})
                user.press(keys)
                if count % 100 == 99:
                    box = user.window.tracks.cards[0].singer
                    box.activated.emit((box.currentIndex() + 1) % box.count())
                pause(0.25)
            held = pulse.report()
            user.press("Space")
        heard = capture.samples
        heard = heard[np.argmax(heard[:, 1] != 0) :][: round(args.seconds * SAMPLE_RATE)]
        silent, sung = silent_notes(heard[:, 0], document.song)
        print(f"{len(heard) / SAMPLE_RATE:.0f} s captured, with {count} edits and saves; {held}")
        print(f"drop-outs: {breaks_in(heard[:, 1])} in the capture, {user.player.dropouts} counted")
        print(f"silent notes: {silent} of {sung}", *user.notices, sep="\n")


if __name__ == "__main__":
    main()
