"""Places that a question names by number ("제3조 제2항", "Figure 5", "page 12") or by a code."""

import re
from collections.abc import Collection, Iterator

from core.library.pages import CELL_SEPARATOR, Page
from core.search.terms import fold, identifiers, topics
from core.search.weights import CODES

LAST_PAGE = -1
# A code this near the start of a section says what the section is about.
OPENING_BLOCKS = 3

_KINDS = {
    "figure": r"fig(?:ure|\.)?|그림",
    "table": "table|표",
    "annex": "appendix|annex|exhibit|schedule|부록|별표|별첨|별지|첨부|붙임",
    "part": "section|chapter|clause|article|unit|§",
}
_NUMBER = r"\d+(?:[.-]\d+)*"
_LABELS = {
    kind: re.compile(rf"(?<!\w)(?:{words})(?: ?({_NUMBER})| ([b-hj-z]|a(?! \w))\b)")
    for kind, words in _KINDS.items()
}
_ARTICLE = re.compile(r"(?:제 ?|(?<![\w.,]))(\d+) ?조(?: ?의 ?(\d+))?(?! ?(?:원|\d+억))")
_PARAGRAPH = re.compile(r" ?(?:제 ?)?(\d+) ?항")
_CHAPTER = re.compile(rf"제 ?(\d+) ?장|(?<![\w.])(\d+\.{_NUMBER}) ?[절항장]|(\d+\.\d+\.{_NUMBER})")
_NUMBERED_LINE = re.compile(r"(\d+(?:\.\d+)+|\d+(?=\.? ))\.? ?[^\W\d]")
_CIRCLED = re.compile("[①-⑳]")
_BEFORE_A_LABEL = re.compile(r"^\W+")
# order_id, 주문-001 and 40004, but not a year, an amount or "follow-up".
_CODE = re.compile(r"[a-z]_[a-z]|[^\W\d]-\d\d|^\w+-\w+-\w|^[a-z]+\d{3}")
_NUMERIC_CODE = re.compile(r"(?<![\w.,$-])(?!\d*000\b)\d{5,}(?![\d,.]\d|\d| ?[원명건개])")

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_PAGE_NUMBERS = re.compile(
    r"(?:\b(?:pages?|slides?|pp?\.)|슬라이드|페이지) ?\(?(\d{1,4}(?:(?:, | and )\d{1,4})*)\b"
    r"|(\d{1,4}) ?(?:번째 |번 )?(?:쪽|페이지|슬라이드)"
)
_PAGE_WORDS = {
    **{rf"\b{word} (?:page|slide)": number for number, word in enumerate(_ORDINALS, 1)},
    r"\b(?:the cover|cover (?:page|slide)|title (?:page|slide))\b|표지|첫 ?(?:페이지|쪽)": 1,
    r"\blast (?:page|slide)|마지막 ?(?:페이지|쪽|슬라이드)": LAST_PAGE,
}


def pages_named(question: str) -> set[int]:
    text = fold(question)
    listed = (match[1] or match[2] for match in _PAGE_NUMBERS.finditer(text))
    numbers = {int(number) for some in listed for number in re.findall(r"\d+", some)}
    return numbers | {number for words, number in _PAGE_WORDS.items() if re.search(words, text)}


def labels_named(question: str) -> list[str]:
    """The numbered parts that it names, spelled as `labels_on` spells them."""
    text = fold(question)
    labels = [
        f"{kind}:{m[1] or m[2]}" for kind, label in _LABELS.items() for m in label.finditer(text)
    ]
    labels += [f"part:{m[1] or m[2] or m[3]}" for m in _CHAPTER.finditer(text)]
    for article in _ARTICLE.finditer(text):
        labels.append(_article(article))
        if paragraph := _PARAGRAPH.match(text, article.end()):
            labels.append(f"{_article(article)}:{paragraph[1]}")
    return list(dict.fromkeys(labels))


def codes_in(text: str) -> list[str]:
    folded = fold(text)
    codes = [code for code in identifiers(folded) if _CODE.search(code)]
    return list(dict.fromkeys(codes + _NUMERIC_CODE.findall(folded)))


def labels_on(page: Page) -> Iterator[tuple[str, int]]:
    """Each numbered part that begins on the page, and where. One that is only cited is not."""
    above = (_ARTICLE.match(fold(title)) for b in page.blocks[:1] for title in b.section[::-1])
    article = next((_article(match) for match in above if match), None)
    for offset, block in page.blocks_in(0, len(page.text)):
        text = _BEFORE_A_LABEL.sub("", fold(block.text[:60]))
        for kind, label in _LABELS.items():
            if match := label.match(text):
                yield f"{kind}:{match[1] or match[2]}", offset
        if match := _CHAPTER.match(text) or _NUMBERED_LINE.match(text):
            number = next(filter(None, match.groups()))
            if block.kind == "heading" or text.startswith("제") or "." in number:
                yield f"part:{number}", offset
        # "제3조(목적)" begins an article, and "제3조를 어기면" cites one.
        if (match := _ARTICLE.match(text)) and not text[match.end() :][:1].isalpha():
            article = _article(match)
            yield article, offset
        for mark in _CIRCLED.finditer(block.text) if article else ():
            yield f"{article}:{fold(mark[0])}", offset + mark.start()


def sections_of_codes(page: Page) -> Iterator[tuple[str, int]]:
    """Each code that a section beginning on the page is about, and where that begins."""
    blocks = list(page.blocks_in(0, len(page.text)))
    for number, (offset, block) in enumerate(blocks):
        if block.kind == "heading":
            opening = [other for _, other in blocks[number + 1 : number + 1 + OPENING_BLOCKS]]
            codes = codes_in(" ".join([block.text, *(t for b in opening for t in b.section[-1:])]))
            cells = (cell for b in opening for cell in b.text.split(CELL_SEPARATOR)[1:2])
            alone = [fold(cell) for cell in cells if codes_in(cell) == [fold(cell)]]
            yield from ((code, offset) for code in codes or alone[: len(alone) == 1])


def explanations_on(page: Page, names: Collection[str]) -> Iterator[tuple[str, int, float]]:
    """Each block that has one of these codes, where it is, and how far it is about that code.

    A block that lists many codes of the same form explains none of them.
    """
    codes = [name for name in names if ":" not in name and name in fold(page.text)]
    for offset, block in page.blocks_in(0, len(page.text)) if codes else ():
        text = fold(block.text)
        own = codes_in(text)
        for code in (code for code in codes if code in own):
            alike = [other for other in own if _form(other) == _form(code)]
            if topics(text).difference(*map(topics, own)):
                fit = CODES.leads if text.startswith(code) else CODES.elsewhere
                yield code, offset, fit / len(alike)


def _form(code: str) -> str:
    return re.sub(r"\d", "0", code)


def _article(match: re.Match[str]) -> str:
    return f"article:{match[1]}-{match[2]}" if match[2] else f"article:{match[1]}"
