"""What shifts when a section or row is inserted: numbering, and the page numbers in a list."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

_NUMBER = r"\d{1,3}(?:[.-]\d{1,3})*"
_COUNTER = rf"(?:{_NUMBER}|[A-Za-z]|[ivx]{{2,4}}|[IVX]{{2,4}}|[Ⅰ-ⅻ가나다라마바사아자차카타파하])"
_PART = (
    r"\b(?i:section|chapter|article|paragraph|part|clause|appendix|annex|schedule|exhibit|table"
    r"|figure|item|note|step|rule)s?|\b(?:표|그림|별표|별지|별첨|첨부|부록|참고|붙임)|§"
)
# A part of a document by name and number, as it is headed and as it is referred to.
NAMED_PART = (
    r"제 ?\d+ ?[편장절관조항호](?:의 ?\d+)?"
    rf"|(?:{_PART}) ?(?:{_NUMBER}(?:[A-Z]|의\d+)?|[IVX]{{1,4}}|[A-H])(?![A-Za-z\d])"
)
LIST_ITEM = rf"\(?{_COUNTER}\)|\[{_COUNTER}\]|{_COUNTER} ?\.(?!\d| \d+\.|[A-Za-z]\.)"

_CERTAIN = re.compile(
    rf"[^\w$€£¥₩]{{0,3}}?(?:(?:{NAMED_PART})(?![가-힣]|,| [a-z])|Q ?{_NUMBER}\b|{LIST_ITEM})(?! \|)"
)
_DOUBTFUL = re.compile(r"((?:\d{1,2}\.)*)([1-9]\d{0,2})\.?(?= [^a-z%])")
_LISTED = re.compile(
    rf"(?:{NAMED_PART}|{LIST_ITEM}|\d+(?:\.\d+)+|(?=.*[.·…]{{3}}))[ |]*"
    r"(?P<title>[^|]{2,120}?)[ |.·…]{1,200}(?P<page>\d{1,4})"
)


def numberings(lines: Sequence[str], kinds: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Each line that begins with its number, and how many characters that takes."""
    doubtful: dict[tuple[str, str, int], list[int]] = {}
    lengths, latest_letter = {}, ""
    for n, (line, kind) in enumerate(zip(lines, kinds, strict=True)):
        if n and kind == kinds[n - 1] == "text" and _carries_on(lines[n - 1], line, latest_letter):
            continue
        if match := _CERTAIN.match(line):
            latest_letter = line if re.match(r"[가-하] ?\.", line) else latest_letter
            yield n, match.end()
        elif match := _DOUBTFUL.match(line):
            if kind == "heading" and match[1]:
                yield n, match.end()
            elif kind != "text" or match[1]:
                doubtful.setdefault((kind, match[1], int(match[2])), []).append(n)
                lengths[n] = match.end()
    # "2.5 GB" is a figure, unless it counts along with a 2.4 or a 2.6.
    for (kind, parent, number), places in doubtful.items():
        before, after = (set(doubtful.get((kind, parent, number + step), ())) for step in (-1, 1))
        for n in places:
            if kind == "row":
                counts = n - 1 in before or n + 1 in after or n - 2 in before or n + 2 in after
            else:
                counts = bool(before or after)
            if counts:
                yield n, lengths[n]


def _carries_on(before: str, line: str, latest_letter: str) -> bool:
    """Whether what looks like numbering is part of a sentence, pushed onto a new line."""
    if line.startswith("다."):  # the third letter of a Korean list, and the end of most sentences
        return not latest_letter.startswith("나")
    return before[-1:].islower() and bool(re.match(NAMED_PART, line))


def listed_pages(lines: Sequence[str], kinds: Sequence[str]) -> Iterator[tuple[int, int]]:
    """In a chapter's own list of contents: each line, and where its page number starts."""
    headings = " ".join(
        _letters(line) for line, kind in zip(lines, kinds, strict=True) if kind == "heading"
    )
    for is_list, run in groupby(enumerate(map(_listed, lines)), lambda pair: bool(pair[1])):
        items = {n: match for n, match in run if match} if is_list else {}
        pages = [int(match["page"]) for match in items.values()]
        if len(pages) > 1 and pages == sorted(pages):
            known = sum(_letters(match["title"]) in headings for match in items.values())
            if 2 * known > len(items):
                yield from ((n, match.start("page")) for n, match in items.items())


def _listed(line: str) -> re.Match[str] | None:
    return _LISTED.fullmatch(line) if line[-1:].isdigit() else None


def _letters(line: str) -> str:
    return "".join(filter(str.isalnum, line))
