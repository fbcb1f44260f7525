"""Measuring and wrapping text in the font that comes with PyMuPDF, which has Korean."""

import re
from collections.abc import Iterable
from functools import cache

import pymupdf
from pymupdf import mupdf

LINE_HEIGHT = 1.35


@cache
def font() -> pymupdf.Font:
    return pymupdf.Font("cjk")


@cache
def advance(character: str) -> float:
    """How wide the character is at size 1."""
    return float(font().glyph_advance(ord(character)))


def width_of(text: str, size: float) -> float:
    return sum(map(advance, text)) * size


def wrap(text: str, size: float, width: float) -> list[str]:
    """Lines that, put end to end, are the text. A word is cut only if no line could hold it."""
    lines, used = [""], 0.0
    for word in re.findall(r"\S+\s*|\s+", text):
        for piece in [word] if width_of(word.rstrip(), size) <= width else word:
            if lines[-1] and not piece.isspace() and used + width_of(piece.rstrip(), size) > width:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += width_of(piece, size)
    return lines


def write(writer: pymupdf.TextWriter, text: str, matrix: Iterable[float]) -> None:
    """`matrix` takes text of size 1 to its place in PDF space, where y runs upwards.

    TextWriter.append cannot stretch or turn text, and measures the whole page again at each call.
    """
    mupdf.fz_show_string(writer.this, font().this, mupdf.FzMatrix(*matrix), text, 0, 0, 0, 0)


def compact(document: pymupdf.Document) -> bytes:
    """The PDF with only those letters of its fonts that it uses."""
    document.subset_fonts()
    return bytes(document.tobytes(garbage=1, deflate=True, no_new_id=True))
