"""Cutting long Markdown into messages that each read correctly alone."""

import re
from bisect import bisect_left
from collections.abc import Callable

_FENCE = re.compile(r"\s*(`{3,}|~{3,})")
_TABLE_RULE = re.compile(r"\s*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?\s*")


def split_markdown(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Split between lines where possible, reopening code fences and repeating table headers."""
    parts: list[str] = []
    while not fits(text):
        cut = _cut(text, fits)
        head, rest = text[:cut], text[cut:].removeprefix("\n")
        closing, reopening = _open_structure(head, rest)
        if len(reopening) * 2 > cut:  # a header too long to repeat would never let the text end
            reopening = ""
        parts.append(head + closing)
        text = reopening + rest
    return [part for part in (*parts, text) if part.strip()] or [text]


def _cut(text: str, fits: Callable[[str], bool]) -> int:
    def overflows(length: int) -> bool:
        return not fits(text[:length] + _open_structure(text[:length], "")[0])

    longest = max(bisect_left(range(len(text)), True, key=overflows) - 1, 1)
    for separator in ("\n\n", "\n", " "):
        cut = text.rfind(separator, longest // 2, longest + 1)
        if cut > 0 and not overflows(cut):
            return cut
    return longest


def _open_structure(head: str, rest: str) -> tuple[str, str]:
    """What closes the code block or table that `head` ends in, and what reopens it."""
    fence = header = previous = ""
    for line in head.split("\n"):
        if marks := _FENCE.match(line):
            if not fence:
                fence = marks[1]
            elif marks[1].startswith(fence):
                fence = ""
        if "|" not in line:
            header = ""
        elif "|" in previous and _TABLE_RULE.fullmatch(line):
            header = f"{previous}\n{line}\n"
        previous = line
    if fence:
        return f"\n{fence}", f"{fence}\n"
    return "", header if "|" in rest.partition("\n")[0] else ""
