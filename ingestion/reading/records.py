"""Tables of fields whose columns were lost, as when a PDF is made from extracted text.

All that is left of a row is a line with a field's name, whether it is required, and its type.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from ingestion.reading.joining import Joiner
from ingestion.reading.layout import Fragment, Row, Table, bounds

_REQUIRED_AND_TYPE = re.compile(r"(?:^| )(?:[YN]|required|optional) <?[A-Za-z]+\b")
_NAME = re.compile(r"(?<!\S)[A-Za-z][a-z\d]*(?:[_-][a-z\d]*)+(?!\S)")
_FIRST_WORD = re.compile(r"(?:-+ )*([a-z\d_]+)(?: |$)")
# The two halves of a name may have this many lines of other cells between them.
_REACH = 3


def find_records(items: list[Fragment | Table], joiner: Joiner) -> Iterator[Fragment | Table]:
    """Make each such line a row of its own, and mend the names that their column cut in two."""
    lines = [item for item in items if isinstance(item, Fragment)]
    if not any(_is_record(line.text) and _NAME.search(line.text) for line in lines):
        yield from items
        return
    index = 0
    while index < len(items):
        item = items[index]
        row = _mended(items[index : index + _REACH + 1], joiner)
        index += row[0] if row else 1
        if row or (isinstance(item, Fragment) and _is_record(item.text)):
            cell = row[1] if row else [line for line in [item] if isinstance(line, Fragment)]
            yield Table(*bounds(cell), [Row(*bounds(cell), [cell])], has_header=False)
        else:
            yield item


def _is_record(text: str) -> bool:
    return bool(_REQUIRED_AND_TYPE.search(text))


def _mended(items: list[Fragment | Table], joiner: Joiner) -> tuple[int, list[Fragment]] | None:
    """The number of lines that the row takes, and its lines, if the first has half a name."""
    lines = [item for item in items if isinstance(item, Fragment)]
    if len(lines) < len(items) or not (name := _NAME.search(lines[0].text)):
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
