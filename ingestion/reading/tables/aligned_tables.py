"""Tables without ruling lines, known by text that lines up in columns."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ingestion.reading.layout import (
    FIGURE,
    MARKER,
    RAISED,
    Area,
    Cell,
    Fragment,
    Row,
    Table,
    bounds,
    merged,
    text_of,
)

# How many lines of a single cell (sub-headings, wrapped labels) may lie between two rows.
MAX_LONE_LINES = 4
MAX_HEADER_LINES = 6
_CURRENCY = ("$", "€", "£", "¥", "₩")
_NUMBERED_DIVISION = re.compile(r"(?:item|note|part|section|article) \w{1,4}[.:]?", re.IGNORECASE)
_YEAR = re.compile(rf"(?:19|20)\d\d(?: ?\(\w\)| ?[{RAISED}]+)?")

Line = list[Fragment]
Span = tuple[float, float]


def _cells(line: Line, nearby: list[Line]) -> Line:
    """Rejoin what only looks like a cell: a bullet, a currency sign, a stretched space."""
    if _is_justified(line):
        return [merged(line)]
    cells = [line[0]]
    for fragment in line[1:]:
        last = cells[-1]
        gap = (fragment.left - last.right) / max(fragment.size, last.size)
        is_figure = FIGURE.fullmatch(fragment.text) or fragment.text in _CURRENCY
        if last.text.endswith(_CURRENCY) and len(last.text) > 1 and gap > 0.5:
            # The next column's sign, set closer to this column's figure than to its own.
            last.text = last.text[:-1].rstrip()
            fragment.text = f"$ {fragment.text}"
            cells.append(fragment)
        elif (
            (gap < 0.6 and fragment.text not in _CURRENCY)
            or last.text in _CURRENCY
            or fragment.text in ("%", ")", ")%", "%)")
            or (len(cells) == 1 and len(line) == 2 and gap < 5 and MARKER.fullmatch(last.text))
            or (gap < 2 and not fragment.text.strip(RAISED))
            or (len(cells) == 1 and len(last.text) == 1 and not last.text.isalnum())
            or (len(line) == 2 and _NUMBERED_DIVISION.fullmatch(last.text) and not is_figure)
            or (gap < 2 and not is_figure and not _lines_up(fragment, nearby))
        ):
            cells[-1] = merged([last, fragment])
        else:
            cells.append(fragment)
    return cells


def _is_justified(line: Line) -> bool:
    """Words with evenly stretched spaces, which may line up with the next line's by chance."""
    gaps = [(after.left - before.right) / after.size for before, after in pairwise(line)]
    return (
        len(gaps) > 1
        and max(gaps) < min(2, min(gaps) + 0.1)
        and all(word.space_after for word in line[:-1])
        and all(word.text[0].islower() for word in line[1:])
    )


def _lines_up(fragment: Fragment, nearby: list[Line]) -> bool:
    return any(
        abs(other.left - fragment.left) < 1
        or (abs(other.centre - fragment.centre) < 1 and abs(other.right - fragment.right) > 1)
        for line in nearby
        for other in line
        if other is not fragment
    )


def find_tables(printed: list[Line]) -> Iterator[Fragment | Table]:
    """The lines in order, each either as one fragment or within a table."""
    lines = [_cells(line, printed[max(0, i - 3) : i + 4]) for i, line in enumerate(printed)]
    done = 0
    for start, end in _stretches(lines):
        start += _is_title_line(lines[start:end])
        top = start
        while top > done and _stands_above(lines[top - 1], lines[top], lines[start:end]):
            top -= 1
        yield from _as_text(lines[done:top])
        yield _table(lines[top:end])
        done = end
    yield from _as_text(lines[done:])


def _as_text(lines: list[Line]) -> Iterator[Fragment]:
    for line in lines:
        yield from line if _are_titles(line) else [merged(line)]


def _are_titles(line: Line) -> bool:
    """Two titles at opposite ends of a line."""
    return (
        len(line) == 2
        and line[0].bold
        and line[1].left - line[0].right > 8 * line[0].size
        and min(len(title.text) for title in line) > 20
    )


def _is_title_line(lines: list[Line]) -> bool:
    return _are_titles(lines[0]) and max(map(len, lines)) > 2


def _stands_above(line: Line, below: Line, rows: list[Line]) -> bool:
    """Whether a lone line over a table of figures is the top of its column names."""
    figures = [row[1].left for row in rows if _has_amounts(row)]
    close = below[0].top - line[0].bottom < line[0].size
    return bool(figures) and close and line[0].left > min(figures) - 2 * line[0].size


def _stretches(lines: list[Line]) -> Iterator[tuple[int, int]]:
    groups: list[list[int]] = []
    for index in (index for index, line in enumerate(lines) if len(line) > 1):
        if groups and _same_table(lines[groups[-1][-1] : index + 1]):
            groups[-1].append(index)
        else:
            groups.append([index])
    for group, limit in zip(groups, [g[0] for g in groups[1:]] + [len(lines)], strict=False):
        rows = [lines[index] for index in group]
        if len(rows) > 1 or any(map(_is_amount, rows[0][1:])):
            end = group[-1] + 1
            while end < limit and _hangs_below(lines[end - 1], lines[end][0], rows[-1]):
                end += 1
            yield group[0], end


def _same_table(lines: list[Line]) -> bool:
    """Whether the first and last of these lines are rows of one table."""
    first, *between, last = lines
    if any(b[0].top - a[0].bottom > 3 * b[0].size for a, b in pairwise(lines)):
        return False
    second_column = max(first[1].left, last[1].left)
    labels = [line[0] for line in between if line[0].left < min(first[1].left, last[1].left) - 2]
    if len(labels) > MAX_LONE_LINES or any(label.right > second_column for label in labels):
        return False
    # After rows of figures, a gap and new column names begin another table.
    apart = last[0].top - first[0].bottom > 1.5 * last[0].size
    return not (apart and _has_amounts(first) and not _has_amounts(last) and last[-1].bold)


def _hangs_below(above: Line, line: Fragment, row: Line) -> bool:
    """Whether a lone line after the last row is the rest of one of its cells."""
    within_cell = line.left > row[0].right or line.right < row[1].left
    close = line.top - above[0].bottom < 0.5 * line.size
    if not _has_amounts(row):
        return close and within_cell
    between = row[0].right < line.left and line.right < row[1].left
    if between and line.top < row[0].bottom - 0.25 * line.size:
        return True  # the row's other cells are centred on this one
    # Under figures it is more likely a note, unless it keeps to a column of words.
    return close and any(
        cell.left - 1 < line.left < cell.right and line.right < after.left and not _is_amount(cell)
        for cell, after in pairwise(row[1:])
    )


def _is_amount(fragment: Fragment) -> bool:
    return bool(FIGURE.fullmatch(fragment.text)) and not _YEAR.fullmatch(fragment.text)


def _has_amounts(line: Line) -> bool:
    return any(map(_is_amount, line[1:]))


def _table(lines: list[Line]) -> Table:
    depth = _header_depth(lines)
    columns = _columns(lines[depth:])
    rows = _rows(lines[depth:], columns)
    if depth:
        rows.insert(0, _header(lines[:depth], columns))
    named = bool(depth) or (len(rows) > 1 and _stands_out(rows[0], rows[1]))
    return Table(*bounds(rows), rows, has_header=named)


def _header_depth(lines: list[Line]) -> int:
    """In a table of figures, the lines above the first figures name the columns."""
    if sum(map(_has_amounts, lines)) < 0.3 * len(lines):
        return 0
    depth = next(index for index, line in enumerate(lines) if _has_amounts(line))
    # A lone label just above the figures heads a group of rows.
    figures = lines[depth][1].left
    while depth and len(lines[depth - 1]) == 1 and lines[depth - 1][0].right < figures:
        depth -= 1
    return depth if depth <= MAX_HEADER_LINES else 0


def _stands_out(first: Row, second: Row) -> bool:
    def bold(row: Row) -> bool:
        return all(cell[0].starts_bold for cell in row.cells if cell)

    short = all(len(text_of(cell)) <= 30 for cell in first.cells)
    return (bold(first) and not bold(second)) or (
        short and all(first.cells) and len(first.cells) > 2
    )


def _columns(lines: list[Line]) -> list[Span]:
    """The fullest lines set the columns; the others widen them or add what is missing."""
    columns: list[Span] = []
    for line in sorted(lines, key=len, reverse=True):
        for cell in line if len(line) > 1 or not columns else ():
            hit = _touched(cell, columns)
            if not hit:
                columns.append((cell.left, cell.right))
            elif len(hit) == 1:
                left, right = columns[hit[0]]
                columns[hit[0]] = (min(left, cell.left), max(right, cell.right))
    return sorted(columns)


def _touched(area: Area, columns: list[Span]) -> list[int]:
    return [i for i, (left, right) in enumerate(columns) if area.left < right and left < area.right]


def _nearest(area: Area, columns: list[Span]) -> int:
    distances = [max(left - area.right, area.left - right, 0) for left, right in columns]
    return distances.index(min(distances))


def _header(lines: list[Line], columns: list[Span]) -> Row:
    """A name that is centred over several columns is said in each of them."""
    cells: list[Cell] = [[] for _ in columns]
    for line in lines:
        names = [name for name in line if _nearest(name, columns) > 0]
        shared = (len(columns) - 1) // max(1, len(names))
        above_names = line is not lines[-1] and any(len(other) > 1 for other in lines)
        spread = above_names and shared > 1 and _is_spread(names, columns, shared)
        for name in line:
            covered = _touched(name, columns) or [_nearest(name, columns)]
            if spread and name in names:
                first = 1 + shared * names.index(name)
                covered = list(range(first, first + shared))
            for column in covered[:1] if covered[0] == 0 else covered:
                cells[column].append(name)
    return Row(*bounds([name for line in lines for name in line]), cells)


def _is_spread(names: Line, columns: list[Span], shared: int) -> bool:
    """Whether each name stands over the middle of its equal share of the columns."""
    shares = [columns[1 + shared * i : 1 + shared * (i + 1)] for i in range(len(names))]
    return all(
        abs(name.centre - (share[0][0] + share[-1][1]) / 2) < 0.2 * (share[-1][1] - share[0][0])
        for name, share in zip(names, shares, strict=True)
    )


def _rows(lines: list[Line], columns: list[Span]) -> list[Row]:
    gaps = [below[0].top - above[0].bottom for above, below in pairwise(lines)]
    # Where rows are spaced apart, lines with no such space between them are one row.
    spaced = [gap > min(gaps) + 0.35 * lines[0][0].size for gap in gaps]
    before_rows = [wide for wide, line in zip(spaced, lines[1:], strict=True) if len(line) > 1]
    roomy = sum(before_rows) >= 0.4 * len(before_rows) > 0
    placed = [_in_columns(line, columns) for line in lines]
    labels_are_last = _labels_are_last(placed)
    rows: list[list[Cell]] = []
    for cells, wide in zip(placed, [True, *spaced], strict=True):
        if not wide and (
            not rows[-1][0] if labels_are_last else _continues(rows[-1], cells, roomy, columns[0])
        ):
            rows[-1] = [above + below for above, below in zip(rows[-1], cells, strict=True)]
        else:
            rows.append(cells)
    return [Row(*bounds([line for cell in cells for line in cell]), cells) for cells in rows]


def _in_columns(line: Line, columns: list[Span]) -> list[Cell]:
    cells: list[Cell] = [[] for _ in columns]
    for fragment in line:
        cells[_nearest(fragment, columns)].append(fragment)
    return cells


def _labels_are_last(lines: list[list[Cell]]) -> bool:
    """Whether cells are set at the foot of their rows, so that labels stand beside mid-sentence."""
    labelled = [
        bool(cells[0]) and not above[0]
        for above, cells in pairwise(lines)
        if cells[1:] and above[1] and cells[1] and cells[1][0].text[:1].islower()
    ]
    return sum(labelled) > max(1, len(labelled) * 2 / 3)


def _continues(row: list[Cell], cells: list[Cell], roomy: bool, labels: Span) -> bool:
    pairs = list(zip(row, cells, strict=True))
    if any(a and b and _is_amount(a[-1]) and _is_amount(b[0]) for a, b in pairs[1:]):
        return False
    if not cells[0]:
        return True
    if not row[0]:
        return roomy
    above, below = row[0][-1], cells[0][0]
    if not any(row[1:]):
        # A label that wraps has its figures beside its last line.
        full = above.width > 0.85 * (labels[1] - labels[0]) and above.bold == below.bold
        return not above.text.endswith(":") and (full or below.text[0].islower())
    if not any(cells[1:]) and below.text[0].islower():
        return True
    return roomy and not any(_is_amount(cell[0]) for cell in cells[1:] if cell)
