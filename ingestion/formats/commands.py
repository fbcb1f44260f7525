"""Running a converter that is a program of its own. It inherits the child's limit of memory."""

import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

from ingestion.refusals import RefusedError

CPU_SECONDS = 240
CLOCK_SECONDS = 800


def run(command: list[str | Path], scratch: Path, **variables: str) -> int:
    """Returns the exit code. The program sees none of the bot's settings, which hold secrets."""
    environment = {
        "PATH": os.defpath,
        "HOME": str(scratch),
        "TMPDIR": str(scratch),
        # Each thread's own heap would reserve address space, which is what the limit counts.
        "MALLOC_ARENA_MAX": "1",
        **variables,
    }
    # The limit of processor time ends the program even if the child that started it is killed.
    limited = ["/bin/sh", "-c", f'ulimit -t {CPU_SECONDS}; exec "$@"', "sh", *command]
    with subprocess.Popen(
        limited,
        cwd=scratch,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        try:
            code = process.wait(CLOCK_SECONDS)
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise RefusedError("too_heavy") from None
    if code < 0:
        raise RefusedError("too_heavy")
    return code
