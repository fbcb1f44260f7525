"""How Korean rules cite: 법 제39조의4제3항, 같은 조 제2항, 제1호부터 제3호까지."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.library.provisions.mentions import Mention, between
from core.library.provisions.numbers import KOREAN_LETTERS
from core.library.provisions.tree import Bearing

# An article, a paragraph, an item and a sub-item. Those that are not named are empty.
Levels = tuple[str, ...]
_NOWHERE = ("", "", "", "")
_UNITS = "조항호목"

_ARTICLE = (
    r"(?:제 ?|(?<![\w.,]))\d{1,4}(?:-\d{1,3})? ?조(?: ?의 ?\d{1,3}(?![\d항]))?(?! ?(?:원|\d+억))"
)
_CITED = re.compile(
    rf"(?=[제같이동별\d{KOREAN_LETTERS}])(?:"
    rf"(?P<whole>별표 ?\d+(?:의\d+)?(?:\]? ?제\d+호(?: ?[{KOREAN_LETTERS}]목)?)?"
    r"|별[표지] ?제\d+호(?:의\d+)?|제\d+장(?:의\d+)?(?: ?제\d+절)?)|"
    r"(?:(?<!\w)(?P<same>같은 |동|이 )(?P<unit>[조항호])(?= ?제\d| ?.목|[에의을를 ]) ?)?"
    rf"(?P<article>{_ARTICLE})?"
    r"(?P<paragraph> ?(?:(?:제 ?|(?<![\d.]))\d{1,2} ?항(?!목)|(?<=[조\d]) ?[①-⑳]항?))?"
    r"(?P<item> ?(?:제 ?|(?<=[조항] )|(?<=[조항]))\d{1,3} ?호(?:의\d{1,2})?)?"
    rf"(?P<sub>(?:(?<=[호\d]) ?|(?<![가-힣]))[{KOREAN_LETTERS}]목(?![적록표])(?: ?\d\))?)?)"
)
_KINDS = "법|법률|령|규정|규칙|세칙|고시|지침|기준|약관|정관"
_NAMED_BEFORE = re.compile(
    r"(?:[「『｢](?P<quoted>[^「」『』｢｣]+)[」』｣](?:\([^()]*\))?(?P<under> 시행(?:령|규칙))?"
    r"|(?<!\w)(?P<same>같은 법|동법|같은 영)(?P<same_under> ?시행(?:령|규칙))?"
    rf"|(?<!\w)(?P<own>[이본] (?:영|{_KINDS}))) ?$"
)
_UNBRACKETED = re.compile(rf"(?<!\w)(?:[가-힣ㆍ·]+ ){{0,7}}(?:영|[가-힣]*(?:{_KINDS}))(?= ?$)")
_NO_NAME = re.compile(r"(?:방법|[위불적]법)$")
# A name begins after the last word that has a particle or an ending.
_BEFORE_A_NAME = re.compile(r"^.*(?:[은는을를고며서라른여]|경우|(?<!이용) 및|[와과로]) ")
_PART = r"(?: ?(?:각 [호목](?: 외의 부분)?|본문|단서|전단|후단|까지|\([^()]*\)))*"
_JOINED = re.compile(
    rf"{_PART}(?:의 규정)?(?: ?[,ㆍ·] ?| 및 | 또는 |[와과] |이?나 |(?P<range>부터 | 내지 ))"
)
_OVERRIDES = re.compile(
    rf"{_PART}(?:의 규정)?(?:에도? 불구하고|[을를은는] [^.]{{0,80}}적용하지 (?:아니|않))"
)
_QUOTES_A_DELEGATION = re.compile(
    rf"{_PART}(?: 및 후단| 및 단서)?에서 [\"“][^\"”]*(?:령|규칙|고시)"
)
_NAME_REACH = 120


@dataclass(frozen=True)
class _Cited:
    start: int
    end: int
    document: str
    levels: Levels


def korean_mentions(text: str, standing_in: str = "") -> list[Mention]:
    """`standing_in` is the label of the provision that the text is from."""
    here = _levels(own) if (own := _CITED.match(standing_in)) else _NOWHERE
    mentions: list[Mention] = []
    for chain in _chains(text, here):
        bearing = _bearing(text, chain[-1].end)
        mentions += [
            Mention(
                each.start, each.end, (" ".join(filter(None, each.levels)),), each.document, bearing
            )
            for each in chain
        ]
    return sorted(mentions, key=lambda mention: mention.start)


def _chains(text: str, here: Levels) -> list[list[_Cited]]:
    """Those that are listed together share what the first one says of their document or article."""
    chains: list[list[_Cited]] = []
    # What is cited in brackets is forgotten when they close.
    latest: dict[int, list[_Cited]] = {}
    depth = position = 0
    named = ""
    for match in filter(lambda match: match[0], _CITED.finditer(text)):
        start, end = match.start(), match.start() + len(match[0].rstrip())
        for bracket in re.findall(r"[()]", text[position:start]):
            latest.pop(depth if bracket == ")" and depth else -1, None)
            depth = max(depth + (1 if bracket == "(" else -1), 0)
        named = next(reversed(re.findall(r"「([^「」]+)」", text[position:start])), named)
        position = end
        before = latest[max(latest)][-1] if latest else None
        joined = _JOINED.fullmatch(text, before.end, start) if before else None
        levels, document = _levels(match), _document_before(text, start, named)
        if match["same"] == "이 " and not any(levels):
            continue
        is_inside = before and text[before.end : start] == "("
        leans = joined or is_inside or match["same"] in ("같은 ", "동")
        base = before if before and leans and match["same"] != "이 " else None
        if base and levels[0] and ("-" in levels[0]) != ("-" in base.levels[0]):
            base = None  # no document numbers its articles both 제3조 and 제2-1조
        above = base.levels if base else here
        if match["unit"]:
            count = _UNITS.index(match["unit"]) + 1
            levels = (*above[:count], *levels[count:])
        else:
            count = next(n for n, level in enumerate(levels) if level)
            levels = (*above[:count], *levels[count:])
        if not levels[0]:
            continue
        if text.endswith("부칙 ", 0, start):
            if any(here):
                continue  # each amendment has addenda of its own, numbered alike
            start, levels = start - len("부칙 "), (f"부칙 {levels[0]}", *levels[1:])
        if document is None:
            document = base.document if base else ""
        cited = _Cited(start, end, document, levels)
        if joined and before and depth in latest:
            latest[depth] += [*(_range(before, cited) if joined["range"] else ()), cited]
        else:
            chains.append([cited])
            latest[depth] = chains[-1]
    return chains


def _levels(match: re.Match[str]) -> Levels:
    if match["whole"]:
        whole = re.sub(r"(별[표지]) ?제?(\d+)호?", r"\1 \2", match["whole"].replace("]", ""))
        return (re.sub(r"(?<=\w)제", " 제", whole), "", "", "")
    levels = [re.sub("[ 제]", "", match[name] or "") for name in ("article", "paragraph", "item")]
    if "①" <= levels[1][:1] <= "⑳":
        levels[1] = f"{ord(levels[1][0]) - ord('①') + 1}항"
    return (
        *(level and f"제{level}" for level in levels),
        re.sub(r"목 ?(?=\d)", "목 ", match["sub"] or "").strip(),
    )


def _document_before(text: str, start: int, last_named: str) -> str | None:
    """Empty if it says "this act", and None if it names none."""
    if not re.search(rf"(?:[」』｣)영]|{_KINDS}) ?$", text[max(start - 3, 0) : start]):
        return None
    before = text[max(start - _NAME_REACH, 0) : start]
    if not (match := _NAMED_BEFORE.search(before)):
        return _unbracketed_name(before)
    if match["quoted"]:
        return match["quoted"] + (match["under"] or "")
    if match["same"]:
        under = (match["same_under"] or "").strip()
        return f"{(last_named or '법').removesuffix(' 시행령' if under else '')} {under}".strip()
    return ""


def _unbracketed_name(before: str) -> str | None:
    match = _UNBRACKETED.search(before)
    if match is None or _NO_NAME.search(match[0]):
        return None
    last = match[0].split()[-1]
    return last if last in ("법", "영") else _BEFORE_A_NAME.sub("", match[0])


def _range(first: _Cited, last: _Cited) -> Iterator[_Cited]:
    at = max(n for n, level in enumerate(last.levels) if level)
    ends = [re.sub(r"^제|[조항호].*", "", each.levels[at]) for each in (first, last)]
    for number in between(*ends) if first.levels[:at] == last.levels[:at] else ():
        levels = (*last.levels[:at], f"제{number}{_UNITS[at]}", *_NOWHERE[at + 1 :])
        yield replace(last, start=first.start, levels=levels)


def _bearing(text: str, end: int) -> Bearing:
    if _OVERRIDES.match(text, end):
        return "overrides"
    return "fills" if _QUOTES_A_DELEGATION.match(text, end) else "refers"
