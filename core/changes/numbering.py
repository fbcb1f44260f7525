"""The numbers of sections, list items and table rows, which shift when one is inserted."""

import re
from collections.abc import Iterator, Sequence

from core.pages import CELL_SEPARATOR

_NUMBER = r"\d{1,3}(?:[.-]\d{1,3})*"
_COUNTER = rf"(?:{_NUMBER}|[A-Za-z]|[ivx]{{2,4}}|[IVX]{{2,4}}|[Ⅰ-ⅻ가나다라마바사아자차카타파하])"
_PART = r"(?i:section|chapter|article|part|clause|appendix|annex|table|figure|item|note|step|rule)"
_KOREAN_PART = r"(?:표|그림|별표|별지|별첨|첨부|부록|참고|붙임)"
_NAMED = (
    rf"제 ?\d+ ?[편장절관조항호](?:의 ?\d+)?"
    rf"|(?:\b{_PART}|{_KOREAN_PART}|§) ?(?:{_NUMBER}[A-Z]?|[IVXA-H]{{1,4}})(?![A-Za-z\d])"
)
REFERENCE = re.compile(_NAMED)
_LEADING = re.compile(
    rf"(?:[^\w\n]{{0,3}}?(?:"
    rf"(?:{_NAMED})(?![가-힣])"
    rf"|Q ?{_NUMBER}\b"
    rf"|\(?{_COUNTER}\)(?! \|)|\[{_COUNTER}\]|{_COUNTER}\.(?!\d)(?![A-Za-z]\.)"
    rf"|\d{{1,2}}(?:\.\d{{1,2}})+(?= [A-Z]| [가-힣]{{2}})"
    rf"))+"
)
_HEADING = re.compile(rf"(?:{_NUMBER}|[Ⅰ-ⅻ])(?= )")
_SERIAL = re.compile(rf"[1-9]\d{{0,2}}(?={re.escape(CELL_SEPARATOR)})")


def numberings(lines: Sequence[str], kinds: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Each line that begins with its number, and how many characters that takes."""
    serials = {n: int(match[0]) for n, line in enumerate(lines) if (match := _SERIAL.match(line))}
    for n, (line, kind) in enumerate(zip(lines, kinds, strict=True)):
        if n in serials:
            # A first cell is a row's number only if it counts along with its neighbours.
            if serials.get(n - 1) == serials[n] - 1 or serials.get(n + 1) == serials[n] + 1:
                yield n, len(str(serials[n]))
        elif match := _LEADING.match(line) or (kind == "heading" and _HEADING.match(line)):
            yield n, match.end()
