"""Tables of fields that have lost their columns, as in a PDF that was made from extracted text.

People ask an API's specification for all the fields of a request, so each field must be a row
under its table's header. All that is left to know a row by is one line, with the field's name and
whether it is required. The rest of the row's cells lie on the lines above and below that one.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from ingestion.reading.layout import BULLETS, Cell, Fragment, Row, Table, bounds
from ingestion.reading.structure.identifiers import REACH
from ingestion.reading.structure.joining import Joiner

_NAME = re.compile(r"(?<!\S)[A-Za-z][a-z\d]*(?:[_-][a-z\d]*|(?<=[a-z])[A-Z][a-z\d]+)+(?!\S)")
_PLAIN_COMPOUND = re.compile(r"[A-Za-z]+-[a-z]+")
# What is spelled as a type is not prose: "<object>", "aN (10)", "DTIME", "String" or "integer".
_TYPE_NAME = r"(?i:string|text|int(?:eger)?|long|number|float|bool(?:ean)?|date|object|array|list)"
_SIZE = r" ?\([\d, ]+\)"
_TYPE = rf" (?:<[A-Za-z]+>?|[a-z]*[A-Z][A-Za-z]*\b|[a-z]+(?={_SIZE})|{_TYPE_NAME}\b)(?:{_SIZE})?"
# In prose these are ordinary words: "the order_id is required", "we are required to".
_IN_WORDS = r"(?<!\bis )(?<!\bare )(?<!\bbe )(?<!\bnot )(?:[Rr]equired|[Oo]ptional|[Mm]andatory)"
# Whether it is required, then its type; or, where the type is on another line, after its name.
_FIELD = re.compile(
    rf"(?:^| )(?:[YN]{_TYPE}|{_IN_WORDS} {_TYPE_NAME}\b(?:{_SIZE})?)"
    rf"|(?<!\S)[a-z\d]+(?:_[a-z\d]+|[A-Z][a-z\d]+)+ (?:\S+ ){{0,3}}?"
    rf"(?:[YNMO](?:{_TYPE}|(?!\S))|{_IN_WORDS}(?:{_TYPE}|$))"
)
_HEADER = re.compile(
    r"(?=.*(?:필수|required|mandatory))(?=.*(?:타입|유형|형식|type))[^.]{10,90}", re.IGNORECASE
)
_LABEL = re.compile(r"[A-Z][a-z]{2,9}")
_FIRST_WORD = re.compile(r"(?:-+ )*([a-z\d_]+)(?: |$)")
# No row is taken to have more lines than this on either side of its field's line.
MAX_SIDE_LINES = 15


def find_field_rows(lines: list[Fragment], joiner: Joiner) -> Iterator[Fragment | Table]:
    """The lines in order, each either as it is or within a row of one cell."""
    has_fields = any(_is_plainly_a_field(line.text) for line in lines)
    after_header = False
    # A table ends at the next header or title.
    titles = {
        id(line)
        for line, below in pairwise([*lines, *lines[-1:]])
        if (line.starts_bold or (_is_header(below) and line.text[0] in BULLETS))
        and not _FIELD.search(line.text)
    }
    for is_title, group in groupby(lines, lambda line: id(line) in titles):
        if is_title:
            for line in group:
                after_header = _is_header(line)
                yield _table([line], has_header=True) if after_header else line
        elif has_fields:
            yield from _rows(
                _with_whole_names(_with_labels_attached(list(group)), joiner), after_header
            )
        else:
            yield from group


def _is_plainly_a_field(text: str) -> bool:
    """A word such as "on-site" may be a field's name, but is too common to show a table."""
    names = (name for name in _NAME.findall(text) if not _PLAIN_COMPOUND.fullmatch(name))
    return any(names) and bool(_FIELD.search(text))


def _is_header(line: Fragment) -> bool:
    return line.starts_bold and line.text.count(" ") > 2 and bool(_HEADER.fullmatch(line.text))


def _table(cell: Cell, *, has_header: bool = False) -> Table:
    return Table(*bounds(cell), [Row(*bounds(cell), [cell])], has_header)


def _rows(lines: list[Fragment], after_header: bool) -> Iterator[Fragment | Table]:
    fields = [index for index, line in enumerate(lines) if _FIELD.search(line.text)]
    shares = _shares(lines, fields, after_header) if fields else []
    done = 0
    for index, (above, below) in zip(fields, shares, strict=True):
        if abs(above - below) > 1:
            above = below = 0  # these lines may be another field's, so they are left as they are
        yield from _printed(lines[done : index - above])
        done = index + 1 + below
        yield _table(
            _cell(
                _printed(lines[index - above : index]),
                lines[index],
                _printed(lines[index + 1 : done]),
            )
        )
    yield from _printed(lines[done:])


def _printed(lines: list[Fragment]) -> list[Fragment]:
    """A line that held only half a name is empty once that is mended."""
    return [line for line in lines if line.text]


def _shares(lines: list[Fragment], fields: list[int], after_header: bool) -> list[tuple[int, int]]:
    """How many lines above and below each field's line are of its row.

    Cells are centred in their row, so about as many of a row's lines are above as below. This
    cuts between each two fields so that all the rows are as even as they can be.
    """
    # For each place where the next row may begin: the least cost so far, and the shares behind it.
    best: dict[int, tuple[float, list[tuple[int, int]]]] = {
        start: (start * (1.5 if after_header else 0.01) + _cost_of_cut(lines, start), [])
        for start in range(max(0, fields[0] - MAX_SIDE_LINES), fields[0] + 1)
    }
    for field, limit in pairwise([*fields, len(lines)]):
        best = {
            end: min(
                (
                    # A cell with an even number of lines has the odd one below.
                    cost + _cost_of_cut(lines, end) + (2 * field - start - end + 1.1) ** 2,
                    [*shares, (field - start, end - field - 1)],
                )
                for start, (cost, shares) in best.items()
            )
            for end in range(field + 1, min(limit, field + 1 + MAX_SIDE_LINES) + 1)
        }
    return min(best.values())[1]


def _cost_of_cut(lines: list[Fragment], index: int) -> float:
    """A row does not begin inside brackets, and seldom with a bullet or a bracket."""
    if not 0 < index < len(lines):
        return 0
    above, below = lines[index - 1].text, lines[index].text
    in_brackets = above.count("(") > above.count(")") or below.count(")") > below.count("(")
    return 3 * in_brackets + 2 * (below.startswith(("(", *BULLETS)) and not _FIELD.search(below))


def _with_labels_attached(lines: list[Fragment]) -> list[Fragment]:
    """A lone word such as "Body" stood beside many rows. It goes before the next field's name."""
    attached: list[Fragment] = []
    for line in reversed(lines):
        fields = (n for n in reversed(range(len(attached))) if _FIELD.search(attached[n].text))
        if _LABEL.fullmatch(line.text) and (n := next(fields, None)) is not None:
            attached[n] = replace(attached[n], text=f"{line.text} {attached[n].text}")
        else:
            attached.append(line)
    return attached[::-1]


def _cell(above: Cell, line: Fragment, below: Cell) -> Cell:
    """The field's name and type come first, so that its description reads on unbroken."""
    field = _FIELD.search(line.text)
    if not above or not field:
        return [replace(line, space_after=line.space_after or line.text.isascii()), *below]
    head = replace(line, text=line.text[: field.end()].strip(), space_after=True)
    rest = line.text[field.end() :].strip()
    return [head, *above, *([replace(line, text=rest)] if rest else []), *below]


def _with_whole_names(lines: list[Fragment], joiner: Joiner) -> list[Fragment]:
    """Mend each name that its column cut in two. It moves to the line that has its type."""
    lines = list(lines)
    for index, line in enumerate(lines):
        if not (name := _NAME.search(line.text)):
            continue
        for later, other in enumerate(lines[index + 1 : index + 1 + REACH], index + 1):
            tail = _FIRST_WORD.match(other.text)
            if (
                tail
                and not _FIELD.search(other.text)
                and joiner.is_split_identifier(name[0], tail[1])
            ):
                whole = line.text[: name.end()] + tail[1] + line.text[name.end() :]
                lines[index] = replace(line, text=whole)
                if not _FIELD.search(whole) and _FIELD.search(lines[index + 1].text):
                    typed = replace(lines[index + 1], text=f"{whole} {lines[index + 1].text}")
                    lines[index : index + 2] = [replace(line, text=""), typed]
                lines[later] = replace(other, text=other.text[tail.end() :])
                break
            if _NAME.match(other.text.lstrip("- ")):
                break
    return lines
