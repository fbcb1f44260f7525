"""From a picture to its words, by Tesseract. Runs in a child process."""

import io
import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby, pairwise
from pathlib import Path
from statistics import mean, median, quantiles

from PIL import Image

from ingestion.reading.characters import clean
from ingestion.reading.layout import Area, Fragment, bounds

DPI = 300
TESSERACT_SECONDS = 240
# Tesseract's layout modes. The automatic one finds columns, but loses much of a Korean page.
ORIENTATION, AUTOMATIC, ONE_BLOCK, SPARSE = "0", "3", "6", "11"
# Below this mean confidence a reading is of a picture, or of a page that is the wrong way up.
LEGIBLE = 60
NOISE, SURE = 30, 85
_HANGUL, _LATIN = re.compile("[가-힣]"), re.compile("[A-Za-z]")
_OUTPUTS = [
    argument
    for setting in ("tessedit_create_tsv", "tessedit_create_txt", "preserve_interword_spaces")
    for argument in ("-c", f"{setting}=1")
]


@dataclass(slots=True)
class Word(Area):
    text: str
    confidence: float
    space_after: bool


@dataclass(frozen=True)
class Tesseract:
    program: Path
    languages: Sequence[str]

    def run(self, picture: Image.Image, mode: str) -> str:
        options = (
            ["-l", "osd"] if mode == ORIENTATION else ["-l", "+".join(self.languages), *_OUTPUTS]
        )
        # Through pipes, so that no picture of the page is ever on disk.
        piped = io.BytesIO()
        picture.save(piped, "PPM")
        return subprocess.run(
            [self.program, "-", "-", "--psm", mode, "--dpi", str(DPI), *options],
            input=piped.getvalue(),
            capture_output=True,
            timeout=TESSERACT_SECONDS,
            # It fails to find the orientation of a page with few words.
            check=mode != ORIENTATION,
            # Its threads only get in each other's way when pages are read side by side.
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        ).stdout.decode(errors="replace")


def recognise_page(
    tesseract: Tesseract, picture: Image.Image, seems_latin: bool
) -> list[list[Word]]:
    if seems_latin or "kor" not in tesseract.languages:
        output = tesseract.run(picture, AUTOMATIC)
        if len(_HANGUL.findall(output)) <= len(_LATIN.findall(output)) / 10:
            return _lines(output)
    lines = _lines(tesseract.run(picture, ONE_BLOCK))
    doubtful = any(_is_doubtful(word) for line in lines for word in line)
    if not doubtful or confidence_of([word for line in lines for word in line]) < LEGIBLE:
        return lines
    # With English allowed, some Korean words come out as Latin nonsense: get a second opinion.
    korean = _lines(replace(tesseract, languages=["kor"]).run(picture, ONE_BLOCK))
    return [_corrected(line, [word for other in korean for word in other]) for line in lines]


def recognise_picture(tesseract: Tesseract, picture: Image.Image, korean: bool) -> list[list[Word]]:
    """Labels lie anywhere in a diagram, and much else in it looks like a letter or two."""
    # Tesseract tries its second language only where the first leaves it unsure.
    languages = sorted(tesseract.languages, key=lambda name: (name == "kor") != korean)
    lines = _lines(replace(tesseract, languages=languages).run(picture, SPARSE))
    legible = ([word for word in line if word.confidence >= NOISE] for line in lines)
    return [line for line in legible if _is_label(line)]


def _is_label(line: list[Word]) -> bool:
    text = "".join(word.text for word in line)
    letters = sum(map(str.isalnum, text))
    is_word = letters > 2 or (letters == 2 and not _LATIN.search(text))
    return is_word and confidence_of(line) >= (LEGIBLE if letters > 8 else SURE)


def _is_doubtful(word: Word) -> bool:
    return bool(_LATIN.search(word.text)) and word.confidence < 90


def _corrected(line: list[Word], korean: list[Word]) -> list[Word]:
    """Each run of doubtful words, or what was read there as Korean if that is surer."""
    words: list[Word] = []
    for doubtful, group in groupby(line, _is_doubtful):
        run = list(group)
        left, top, right, bottom = bounds(run)
        rivals = [
            w for w in korean if doubtful and left < w.centre < right and top < w.middle < bottom
        ]
        surer = confidence_of(rivals) > confidence_of(run) and all(
            _HANGUL.search(w.text) for w in rivals
        )
        words += rivals if surer else run
    return words


def _lines(output: str) -> list[list[Word]]:
    """The table of words splits Korean at every syllable; the plain text has the real spaces."""
    rows = [row.split("\t") for row in output.split("\n")]
    text = "\n".join(row[0] for row in rows if len(row) == 1)
    lines: dict[tuple[str, ...], list[Word]] = defaultdict(list)
    position = 0
    for row in rows:
        if len(row) == 12 and row[0] == "5" and (word := row[11].strip()):
            position = max(position, text.find(word, position)) + len(word)
            left, top, width, height, confidence = map(float, row[6:11])
            spaced = text[position : position + 1] == " "
            if word != "|":  # a ruling line
                found = Word(left, top, left + width, top + height, word, confidence, spaced)
                lines[tuple(row[2:5])].append(found)
    return [line for line in lines.values() if not _is_noise(line)]


def _is_noise(line: list[Word]) -> bool:
    """Ornaments and specks are read as a few unsure letters."""
    letters = sum(letter.isalnum() for word in line for letter in word.text)
    return confidence_of(line) < (NOISE if letters > 4 else SURE)


def confidence_of(words: list[Word]) -> float:
    letters = [word.confidence for word in words for letter in word.text if letter.isalnum()]
    return mean(letters) if letters else 0


def fragments_from(lines: list[list[Word]]) -> Iterator[Fragment]:
    if not lines:
        return
    heights = [quantiles([word.height for word in line] * 2)[2] for line in lines]
    usual = median(height for line, height in zip(lines, heights, strict=True) for _ in line)
    order = count()
    for line, height in zip(lines, heights, strict=True):
        # Measured heights vary with the letters, so only a clear difference is one of size.
        size = height if height > 1.4 * usual and confidence_of(line) > SURE else usual
        runs = [[line[0]]]
        for before, word in pairwise(line):
            if word.left - before.right > 1.5 * size:
                runs.append([])
            runs[-1].append(word)
        for run in runs:
            left, _, right, _ = bounds(run)
            middle = median(word.middle for word in run)
            top, bottom = middle - 0.55 * size, middle + 0.55 * size
            if text := clean("".join(word.text + " " * word.space_after for word in run)):
                yield Fragment(
                    left, top, right, bottom, text, round(size, 1) or 1, order=next(order)
                )
