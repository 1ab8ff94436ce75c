"""Run every timing benchmark, `speed_*.py`, each in a process of its own."""

import argparse
import subprocess
import sys
from pathlib import Path


def main() -> None:
    known = sorted(p.stem.removeprefix("speed_") for p in Path(__file__).parent.glob("speed_*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(known)}")
    failed = []
    for name in parser.parse_args().names or known:
        print(f"\n== python -m benchmarks.speed_{name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.speed_{name}"]).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
