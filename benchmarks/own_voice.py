"""Fine-tuning on an unheard singer's takes, with the times in their labels withheld.

SINGER holds `adapt/` and `test/`, each of audio with HTK labels. The voices go to a temporary home
and are deleted afterwards.
"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from benchmarks.corpora import analysed
from benchmarks.intelligibility import measure
from benchmarks.likeness import embed
from benchmarks.lines import centring, read_lines, sing, transposed
from benchmarks.timing import STUDIO, cost_of
from singer_studio.audio.files import duration_s, read_mono
from singer_studio.corpus.layouts import Recording, find_recordings
from singer_studio.features.phonemes import PAUSES
from singer_studio.training.evaluation import imitate, score
from singer_studio.voices import Voice, find_voice, list_voices


def write_takes(recordings: list[Recording], minutes: float, folder: Path) -> float:
    """Copy takes from all the songs, each with its phonemes as text; return their minutes."""
    folder.mkdir()
    total_s = 0.0
    for recording in sorted(recordings, key=lambda r: r.name.rpartition("-")[::-1]):
        if total_s + duration_s(recording.audio) / 2 > 60 * minutes:
            break
        total_s += duration_s(recording.audio)
        shutil.copy(recording.audio, folder)
        phonemes = (s.phoneme for s in recording.timed_labels() if s.phoneme not in PAUSES)
        (folder / f"{recording.name}.txt").write_text(f"[{' '.join(phonemes)}]")
    return total_s / 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("singer", type=Path, metavar="SINGER")
    parser.add_argument("--minutes", type=float, nargs="+", default=[1, 4, 12])
    parser.add_argument("--lines", type=Path, help="a folder of MIDI lines within A3-A4")
    args = parser.parse_args()
    adapt, test = (find_recordings(args.singer / name) for name in ("adapt", "test"))
    utterances = analysed(test)
    himself = embed(read_mono(recording.audio) for recording in test)
    ceiling = float(himself @ embed(read_mono(recording.audio) for recording in adapt[::3]))

    def figures(voice: Voice) -> tuple[float, float, float]:
        """MCD, and likeness when singing his test songs and when singing new lines."""
        imitations = list(imitate(utterances, voice))
        lines = (sing(transposed(line, centring(voice)), voice) for line in read_lines()[:12])
        likenesses = (himself @ embed(clips) for clips in ((i.samples for i in imitations), lines))
        return score(imitations).mcd_db, *map(float, likenesses)

    with tempfile.TemporaryDirectory() as home:
        os.environ["SINGER_STUDIO_HOME"] = home
        mcds_db, *likenesses = zip(*map(figures, list_voices()), strict=True)
        floors = [max(column) for column in likenesses]
        print(
            f"nearest shipped voice: MCD {min(mcds_db):.2f} dB, likeness {floors[0]:.3f} on his "
            f"songs and {floors[1]:.3f} on new lines; his own takes {ceiling:.3f}",
            flush=True,
        )
        for number, minutes in enumerate(args.minutes):
            folder = Path(home) / f"takes{number}"
            taken = write_takes(adapt, minutes, folder)
            cost = cost_of(*STUDIO, "finetune", folder, "--name", f"new{number}")
            voice = find_voice(f"new{number}")
            mcd_db, *likenesses = figures(voice)
            closed = (
                f"{likeness:.3f} ({(likeness - floor) / (ceiling - floor):.0%} of the gap)"
                for likeness, floor in zip(likenesses, floors, strict=True)
            )
            print(
                f"{taken:.1f} minutes: {cost.seconds:.0f} s, MCD {mcd_db:.2f} dB, likeness", *closed
            )
            measure(read_lines(args.lines), voice, centring(voice))


if __name__ == "__main__":
    main()
