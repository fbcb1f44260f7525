"""Text files: paragraphs, whether or not their lines were wrapped, and columns that line up."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from ingestion.formats.decoding import decode
from ingestion.formats.flowing import drawn
from ingestion.formats.model import Cell, Item, Paragraph, Table
from ingestion.formats.rendition import Conversion, Rendition
from ingestion.formats.text_headings import with_headings
from ingestion.reading.characters import clean
from ingestion.reading.layout import MARKER

# In columns of a screen. Text is wrapped by hand or by a program only between these widths.
MIN_WRAP, MAX_WRAP = 40, 132
_RULE = re.compile(r"[-=_*~+|\s─━]{3,}")
# Two spaces after a full stop only part sentences.
_GAP = re.compile(r"\S\s*\t\s*\S|[^\s.?!]  \s*\S|\S   \s*\S|\|.*\||\S \| \S")
_NUMBER = re.compile(rf"{MARKER.pattern}|(?:\w+ )?[\w().]*\d[\w().]*")
MAX_PAIR_CHARACTERS = 80
_ARTICLE = re.compile(r"제 ?\d+ ?[편장절조](?:의\d+)?[ (]|[\w ]{1,20}: ")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_FILLER = "\x00"


def render(content: bytes, conversion: Conversion) -> Rendition:
    return drawn(with_headings(items_of_text(decode(content))), conversion.max_pages)


def items_of_text(text: str) -> list[Item]:
    text = _COLOUR_CODE.sub("", text)
    lines = [line.rstrip(" ") for line in unicodedata.normalize("NFC", text).splitlines()]
    widths = sorted(len(_on_screen(line)) for line in lines if line.strip())
    wrap = widths[len(widths) * 9 // 10] if widths else 0
    items: list[Item] = []
    for is_filled, group in groupby(lines, lambda line: bool(line.strip())):
        worded = [line for line in group if is_filled and not _RULE.fullmatch(line)]
        prose: list[str] = []
        for has_gaps, alike in groupby(worded, lambda line: bool(_GAP.search(line))):
            run = list(alike)
            if has_gaps and (table := _table(run)):
                items += [*_paragraphs(prose, wrap), table]
                prose = []
            else:
                prose += run
        items += _paragraphs(prose, wrap)
    return items


def _paragraphs(lines: list[str], wrap: int) -> Iterator[Paragraph]:
    """A line goes on in the next if that one's first word would hardly have fitted."""
    texts: list[str] = []
    for above, line in zip(["", *lines], lines, strict=False):
        words = line.strip()
        reach = len(_on_screen(f"{above} {words.split()[0]}"))
        is_full = MIN_WRAP <= wrap <= MAX_WRAP and reach > 0.85 * wrap
        # In a list of one sentence to a line, the lines are often of much the same length.
        ends = above.endswith((".", "!", "?", ":")) and texts[-1] == above
        if above and is_full and not ends and not (MARKER.match(words) or _ARTICLE.match(words)):
            texts[-1] += f" {words}"
        else:
            texts.append(line)
    return (Paragraph(text) for text in map(clean, texts) if text)


def _table(lines: list[str]) -> Table | None:
    if all("|" in line for line in lines):
        rows = [line.strip().strip("|").split("|") for line in lines]
    elif len({line.count("\t") for line in lines}) == 1 and "\t" in lines[0]:
        rows = [line.split("\t") for line in lines]
    else:
        rows = _aligned(lines) if max(map(len, lines)) <= 2 * MAX_WRAP else []
    filled = [[cell for cell in map(clean, row) if cell] for row in rows]
    if len(rows) < 2 or min(map(len, filled)) < 2:
        return None
    # Clauses after their numbers, and terms before their meanings, are sentences.
    is_list = sum(all(map(_NUMBER.fullmatch, row[:-1])) for row in filled) > len(rows) / 2
    is_list &= all(map(_NUMBER.fullmatch, filled[0][:-1]))
    if max(map(len, filled)) == 2 and max(map(len, lines)) > MAX_PAIR_CHARACTERS:
        return None
    if is_list and not _NUMBER.fullmatch(filled[-1][-1]):
        return None
    return Table(
        [
            [Cell(n, [Paragraph(text)] if text else []) for n, text in enumerate(map(clean, row))]
            for row in rows
        ]
    )


def _aligned(lines: list[str]) -> list[list[str]]:
    """Each line is cut at its wide gaps. If they differ in number, where all lines have one."""
    split = [re.split(r"\s{2,}|\t", line.strip()) for line in lines]
    if len({len(row) for row in split}) == 1 and (len(lines) > 2 or len(split[0]) > 2):
        return split
    shown = [_on_screen(line).expandtabs() for line in lines]
    inked = {index for line in shown for index, sign in enumerate(line) if sign != " "}
    mask = "".join("x" if index in inked else " " for index in range(max(inked) + 1))
    spans = [column.span() for column in re.finditer(r"x+(?: x+)*", mask)]
    return [[line[start:end].replace(_FILLER, "") for start, end in spans] for line in shown]


def _on_screen(line: str) -> str:
    """A Korean letter takes two columns."""
    if line.isascii():
        return line
    return "".join(c + _FILLER * (unicodedata.east_asian_width(c) in "WF") for c in line)
