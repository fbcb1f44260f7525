"""From a scanned page to its fragments of text, by Tesseract. Runs in a child process."""

import os
import pickle
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median

import pymupdf

from infra.children import cpu_limit
from ingestion.reading.characters import clean
from ingestion.reading.extraction import PAGE_CPU_SECONDS
from ingestion.reading.layout import Area, Fragment, Sheet, bounds
from ingestion.reading.opening import open_pdf

DPI = 300
MAX_PIXELS = 12_000_000
TESSERACT_SECONDS = 240
# Tesseract's layout modes. The automatic one finds columns, but loses much of a Korean page.
ORIENTATION, AUTOMATIC, ONE_BLOCK = "0", "3", "6"
# Below this mean confidence a reading is of a picture, or of a page that is the wrong way up.
LEGIBLE = 60


@dataclass(slots=True)
class _Word(Area):
    text: str
    confidence: float
    space_after: bool


@dataclass(frozen=True)
class Tesseract:
    program: Path
    languages: Sequence[str]

    def run(self, picture: bytes, mode: str, *options: str) -> str:
        languages = "osd" if mode == ORIENTATION else "+".join(self.languages)
        command = [str(self.program), "-", "-", "-l", languages, "--psm", mode, "--dpi", str(DPI)]
        return subprocess.run(
            [*command, *options],
            input=picture,
            capture_output=True,
            timeout=TESSERACT_SECONDS,
            # It fails to find the orientation of a page with few words.
            check=mode != ORIENTATION,
            # Its threads only get in each other's way when pages are read side by side.
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        ).stdout.decode(errors="replace")


def read_scan(path: str, pickled_sheet: bytes, tesseract: Tesseract) -> bytes:
    return pickled_sheet
