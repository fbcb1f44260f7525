"""The first release, unpacked from git, for running beside today's code."""

import io
import subprocess
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASE = "f0ffecd"


@contextmanager
def released_checkout() -> Iterator[Path]:
    """Run Python with this folder as its working folder and PYTHONPATH."""
    root = Path(__file__).parents[1]
    archive = subprocess.run(["git", "archive", RELEASE], cwd=root, capture_output=True, check=True)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)
