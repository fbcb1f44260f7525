"""Finding a quotation on a page, forgiving layout and nothing else."""

import re
import unicodedata
from dataclasses import dataclass

# Anything shorter is on most pages, and proves nothing.
MIN_CHARACTERS = 4

_SAME_MARK = {
    mark: plain
    for plain, marks in {"'": "‘’", '"': "“”", "-": "‐‑–−", "·": "∙•‧ㆍ・", "~": "∼"}.items()
    for mark in marks
}
_LAYOUT = re.compile(
    r"[\s|\u00ad\u200b\ufeff]"
    # A hyphen between letters may be a line end's. Beside a digit it is a sign or a range.
    r"|(?<=[^\W\d_])[-‐‑](?=\s*[^\W\d_])"
)

# What may not be cut off from either end, as it would change a figure or reverse the sense.
_NUMBER_BEFORE = re.compile(r"(\d[.,]?|(?<![\w)])[-−])\Z")
_NUMBER_AFTER = re.compile(r"[.,]?\d")
_NEGATION_BEFORE = re.compile(
    r"(\b(not|no|never|cannot|neither|nor|without) |n['’]t |\bnon-|\b[안못] |\b[불미비무안못])\Z",
    re.IGNORECASE,
)
_NEGATION_AFTER = re.compile(
    r" (not|never)\b|n?['’]t\b"
    r"|[가-힣]{0,3} ?(않|없|못[하한할함합했 ]|아니[하한할된다]|안 ?[되된됨])"
)


@dataclass(frozen=True)
class _Bare:
    """A text without its layout, and where each remaining character stood."""

    text: str
    offsets: list[int]


def _bare(text: str) -> _Bare:
    layout = {match.start() for match in _LAYOUT.finditer(text)}
    pairs = [
        (plain, offset)
        for offset, character in enumerate(text)
        if offset not in layout
        for plain in _plain(character)
    ]
    return _Bare("".join(plain for plain, _ in pairs), [offset for _, offset in pairs])


def _plain(character: str) -> str:
    # Ligatures and full-width forms only: NFKC on everything would turn 10² into 102.
    if "\ufb00" <= character <= "\ufb06" or "\uff01" <= character <= "\uff5e":
        return unicodedata.normalize("NFKC", character)
    return _SAME_MARK.get(character, character)


def without_layout(text: str) -> str:
    return _bare(unicodedata.normalize("NFC", text)).text


def locate(quotation: str, text: str) -> tuple[int, int] | None:
    """Where `text` says what `quotation` says, or None."""
    wanted, page = _bare(unicodedata.normalize("NFC", quotation)), _bare(text)
    if len(wanted.text) < MIN_CHARACTERS:
        return None
    at = -1
    while (at := page.text.find(wanted.text, at + 1)) >= 0:
        offsets = page.offsets[at : at + len(wanted.text)]
        start, end = offsets[0], offsets[-1] + 1
        if _has_clean_edges(text, start, end) and not _joins_numbers(wanted, offsets):
            return start, end
    return None


def _has_clean_edges(text: str, start: int, end: int) -> bool:
    before, after = text[max(start - 12, 0) : start], text[end : end + 12]
    first, last = text[start], text[end - 1]
    return not (
        (first.isdigit() and _NUMBER_BEFORE.search(before))
        or (last.isdigit() and _NUMBER_AFTER.match(after))
        or (first in ".," and before[-1:].isdigit() and _NUMBER_AFTER.match(text, start))
        or (last in ".," and after[:1].isdigit() and text[end - 2].isdigit())
        or _splits_word(before[-1:], first)
        or _splits_word(last, after[:1])
        or (first.isalnum() and _NEGATION_BEFORE.search(before))
        or (last.isalnum() and _NEGATION_AFTER.match(after))
    )


def _splits_word(left: str, right: str) -> bool:
    """Latin words only ("able" in "unable"): Korean is quoted without its endings."""
    return bool(re.fullmatch(r"[A-Za-z_]{2}", left + right))


def _joins_numbers(wanted: _Bare, found: list[int]) -> bool:
    """Whether the quotation reads two numbers of the page, such as `1 | 5`, as one."""
    return any(
        wanted.text[i : i + 2].isdigit()
        and found[i + 1] - found[i] > 1
        and wanted.offsets[i + 1] - wanted.offsets[i] == 1
        for i in range(len(found) - 1)
    )
