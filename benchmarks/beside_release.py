"""Run a benchmark of the first release, and then today's of the same name.

For example: `python -m benchmarks.beside_release faults`, or `… load burst`.
"""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.released import RELEASE, released_checkout


def main(name, *arguments):
    with released_checkout() as released:
        for title, folder in ((RELEASE, released), ("today", Path(__file__).parents[1])):
            print(f"\n## {title}", flush=True)
            status = subprocess.call(
                [sys.executable, "-m", f"benchmarks.{name}", *arguments],
                cwd=folder,
                env=os.environ | {"PYTHONPATH": str(folder)},
            )
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
