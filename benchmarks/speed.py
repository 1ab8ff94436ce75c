"""Run every timing benchmark, each in a process of its own."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

EDITOR = ("editor_start", "editor_frames", "editor_waits", "editor_dropouts")
VIRTUAL_SCREEN = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24")


def main() -> None:
    known = [*sorted(path.stem for path in Path(__file__).parent.glob("speed_*.py")), *EDITOR]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(known)}")
    screen = VIRTUAL_SCREEN if sys.platform == "linux" and not os.environ.get("DISPLAY") else ()
    failed = []
    for name in parser.parse_args().names or known:
        print(f"\n== python -m benchmarks.{name}", flush=True)
        if subprocess.run([*screen, sys.executable, "-m", f"benchmarks.{name}"]).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
