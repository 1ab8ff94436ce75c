"""Making a voice: the whole `finetune` command, and how the window answers while it trains.

The takes are FOLDER's or, without one, the recording script as the default voice sings it (three
minutes). With --full the command trains for its default time. Needs a display.
"""

import argparse
import time
from pathlib import Path

from benchmarks.editor_rig import Pulse, editor
from benchmarks.songs import generated_song
from benchmarks.timing import STUDIO, cost_of, seconds_of
from singer_studio.audio.files import duration_s
from singer_studio.corpus.takes import find_takes


def window_figures(user, takes: Path, playing_s: float) -> None:
    from tests.ui.user import pause, wait_until

    print(f"the window opens in {seconds_of(lambda: user.command('voice.new')):.2f} s")
    from singer_studio.ui.newvoice.window import VoiceWindow

    flow = user.window.findChild(VoiceWindow)
    flow.naming.name.setText("Window")
    flow.naming.consent.click()
    flow.next.click()
    training, pulse = flow.training, Pulse()
    flow.takes.add_files([takes])
    checking_s = seconds_of(lambda: wait_until(lambda: not flow.takes.unchecked, 600))
    print(f"takes copied and checked in {checking_s:.1f} s; {pulse.report()}")

    flow.resume_training()
    starting_s = seconds_of(lambda: wait_until(lambda: training.history))
    print(f"first training step after {starting_s:.1f} s; {pulse.report()}")
    user.document.load(generated_song(seconds=playing_s + 5))
    user.player.play(0.0)
    pause(playing_s)
    user.player.stop()
    print(f"{playing_s:.0f} s of playback: {user.player.dropouts} drop-outs; {pulse.report()}")

    reported_s = []
    training.changed.connect(lambda: reported_s.append(time.perf_counter()))
    training.pause()
    pause(3.0)
    print(f"pause takes {reported_s[-1] - reported_s[0]:.2f} s")
    steps = len(training.history)
    training.resume()
    resuming_s = seconds_of(lambda: wait_until(lambda: len(training.history) > steps))
    print(f"resume takes {resuming_s:.2f} s, to the end of its first step")
    training.cancel()
    print(f"cancel takes {seconds_of(lambda: wait_until(lambda: not training.active)):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, metavar="FOLDER")
    parser.add_argument("--full", action="store_true")
    parser.add_argument("--playing-seconds", type=float, default=15.0)
    args = parser.parse_args()
    with editor() as (user, _, scratch):
        takes = args.folder or scratch / "script"
        if not args.folder:
            from tests.script_takes import save_script

            save_script(takes)
        length_s = sum(duration_s(source.audio) for source in find_takes([takes]))
        options = () if args.full else ("--seconds", "1")
        cost = cost_of(*STUDIO, "finetune", takes, "--name", "Command", *options)
        command = " ".join(("finetune", *options))
        print(f"{command}: {cost.seconds:.1f} s in all for {length_s:.0f} s of takes")
        window_figures(user, takes, args.playing_seconds)


if __name__ == "__main__":
    main()
