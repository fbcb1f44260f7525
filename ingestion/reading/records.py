"""Tables of fields whose columns were lost, as when a PDF is made from extracted text.

All that is left of a row is a line with a field's name, whether it is required, and its type.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from ingestion.reading.joining import Joiner
from ingestion.reading.layout import Fragment, Row, Table, bounds

_REQUIRED_AND_TYPE = re.compile(r"(?:^| )(?:[YN]|required|optional) <?[A-Za-z]+\b")
_HEADER = re.compile(r"[^.]{4,40} (?:필수\S*|Required) (?:타입|Type)[^.]{0,40}")
_NAME = re.compile(r"(?<!\S)[A-Za-z][a-z\d]*(?:[_-][a-z\d]*)+(?!\S)")
_FIRST_WORD = re.compile(r"(?:-+ )*([a-z\d_]+)(?: |$)")
# The two halves of a name may have this many lines of other cells between them.
_REACH = 3


def find_records(lines: list[Fragment], joiner: Joiner) -> Iterator[Fragment | Table]:
    """Make each such line a row of its own, and mend the names that their column cut in two."""
    has_fields = any(_is_record(line.text) and _NAME.search(line.text) for line in lines)
    index = 0
    while index < len(lines):
        line = lines[index]
        taken, cell = (has_fields and _mended(lines[index : index + _REACH + 1], joiner)) or (
            1,
            [line],
        )
        is_header = line.starts_bold and bool(_HEADER.fullmatch(line.text))
        if taken > 1 or is_header or (has_fields and _is_record(line.text)):
            yield Table(*bounds(cell), [Row(*bounds(cell), [cell])], has_header=is_header)
        else:
            yield line
        index += taken


def _is_record(text: str) -> bool:
    return bool(_REQUIRED_AND_TYPE.search(text))


def _mended(lines: list[Fragment], joiner: Joiner) -> tuple[int, list[Fragment]] | None:
    """The number of lines that the row takes, and its lines, if the first has half a name."""
    if not (name := _NAME.search(lines[0].text)):
        return None
    for index, line in enumerate(lines[1:], 1):
        tail = _FIRST_WORD.match(line.text)
        if tail and not _is_record(line.text) and joiner.is_split_identifier(name[0], tail[1]):
            text = lines[0].text
            head = replace(lines[0], text=text[: name.end()] + tail[1] + text[name.end() :])
            rest = line.text[tail.end() :]
            cell = [head, *lines[1:index], *([replace(line, text=rest)] if rest else [])]
            return index + 1, [replace(part, space_after=True) for part in cell]
        if _NAME.match(line.text.lstrip("- ")):
            break
    return None
