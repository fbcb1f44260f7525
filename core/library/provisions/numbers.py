"""The ways in which drafters number what a line begins."""

import re
from dataclasses import dataclass
from typing import Literal

KOREAN_LETTERS = "가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허"
CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳㉑㉒㉓㉔㉕㉖㉗㉘㉙㉚㉛㉜㉝㉞㉟"
_TENS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN = ["x" * (n // 10) + _TENS[n % 10] for n in range(1, 40)]

# What parts a number from its words. In a table's row that is the bar between two cells.
_GAP = r"(?:[\s|]+|$)"
_KOREAN_ARTICLE = re.compile(
    r"제 ?(\d{1,4})(?:-(\d{1,3}))? ?조(?: ?의 ?(\d{1,3}))?"
    r"(?: ?[(\[【]((?:[^()\[\]【】]|\([^()]*\)){1,80})[)\]】]"
    r"(?![의에을를와과은는이가및,ㆍ·])|(?=\s|$))[\s|]*"
)
_CITES_IN_KOREAN = re.compile(r"제 ?\d|및 |또는 |[에의] |중 |각 ?호|단서|본문|부터")
_KOREAN_DIVISION = re.compile(rf"제 ?(\d+) ?([편장절관])(?: ?의 ?(\d+))?{_GAP}")
_KOREAN_ANNEX = re.compile(
    r"(부 ?칙)(?= ?[<(\[]|$)"
    r"|[\[<■ ]*(별표|별지|별첨) ?제?(\d+(?:의\d+)?)?(?:호 ?(?:서식)?)?(?:[\]>]|$)"
)
_ANNEXES = "Schedule|Annex|Appendix|App|Exhibit"
_DIVISION = re.compile(
    rf"(?i:(?P<word>Part|Chapter|Title|{_ANNEXES}))"
    r"(?:(?: |(?=\d))(?P<number>\d{1,3}[A-Z]?|[IVX]{1,6}|[A-Z])\b ?|(?=\.\w))(?P<dot>\.(?=\w))?"
)
_ONLY_ANNEX = re.compile(r"(?:THE )?(SCHEDULE|ANNEX)(?=$| (?:Regulation|Section|Article)s? \d)")
_WORDED = re.compile(
    r"(?:(?i:(Article|Section|Rule|Clause|Regulation)) |§ ?)"
    r"(\d{1,4}[A-Za-z]?(?:[.-]\d{1,4}){0,7})(?![\w(])"
)
_DECIMAL = re.compile(r"[A-Z]?\d{1,3}[A-Z]{0,2}(?:\.\d{1,3}[A-Z]{0,2}){0,7}(?![\w,%])")
# A number may be written out with its whole path: 3.2.1.(a), or 3.2.1.Guidance.2 for a note.
_PATH = re.compile(
    r"(?P<marks>(?:\.?\(\w{1,4}\)){0,8})"
    r"(?:\.(?P<note>[A-Z][a-z]+(?:[A-Za-z _.-]{0,60}?(?=\.\d))?)(?:\.(?P<nth>\d{1,3}))?)?"
    rf"(?P<stop>[.):]?)(?:—|{_GAP}|(?<=\.)(?=[가-힣]))"
)
_BEFORE_WORDS = re.compile(r"[\s|.:–—-]*")
_MARK = re.compile(
    rf"(?P<circled>[{CIRCLED}])[\s|]*"
    rf"|(?P<open>\()?(?P<sign>\d{{1,3}}|[a-z]{{1,6}}|[A-Z]{{1,4}}|[{KOREAN_LETTERS}])"
    rf"(?P<branch>의\d{{1,2}}|(?<=\d)[A-Za-z])?(?P<close>(?(open)\)|[.)]))"
    rf"(?:{_GAP}|(?=[가-힣(“\"「])(?!부터|까지))(?!\d{{1,2}}\. ?\d)"
)


@dataclass(frozen=True)
class Head:
    """A number that is cited without those above it, if it proves to be in sequence."""

    scheme: Literal["korean", "worded", "decimal", "plain", "division", "annex"]
    label: str
    end: int
    """Where the line's words begin."""
    order: tuple[tuple[int, str], ...] = ()
    """3.2A is ((3, ""), (2, "A"))."""
    title: str = ""
    annex: str = ""
    """The annex that its path names."""
    marks: tuple[str, ...] = ()
    """The rest of its path."""
    note: str = ""
    has_path: bool = False
    """It is written out so fully that it can be nothing but a provision's number."""


@dataclass(frozen=True)
class Mark:
    """A number that counts within its list."""

    style: str
    """The list's first mark: ①, 1., (a), (i) or 가."""
    ordinal: int
    sign: str
    branch: str = ""
    """Of one that was inserted later: 의2, or the A of (1A)."""


def head_of(line: str) -> Head | None:
    if match := _KOREAN_ARTICLE.match(line):
        if match[4] is None and _CITES_IN_KOREAN.match(line, match.end()):
            return None
        number = "-".join(filter(None, match.group(1, 2)))
        *above, last = map(int, number.split("-"))
        order = (*((n, "") for n in above), (last, (match[3] or "").zfill(3).replace("000", "")))
        label = f"제{number}조{_branch(match[3])}"
        return Head("korean", label, match.end(), order, (match[4] or "").strip())
    if match := _KOREAN_DIVISION.match(line):
        label = f"제{match[1]}{match[2]}{_branch(match[3])}"
        is_cited = _CITES_IN_KOREAN.match(line, match.end())
        return None if is_cited else Head("division", label, match.end())
    if match := _KOREAN_ANNEX.match(line):
        label = "부칙" if match[1] else f"{match[2]} {match[3] or ''}".strip()
        return Head("annex", label, match.end())
    if match := _ONLY_ANNEX.match(line):
        return Head("annex", match[1].title(), match.end())
    if match := _WORDED.match(line):
        end = _words_at(line, match.end())
        label = f"{match[1].title()} {match[2]}" if match[1] else f"§{match[2]}"
        return Head("worded", label, end, _order(match[2])) if _begins(line[end:]) else None
    return _numbered_head(line)


def marks_of(line: str, start: int) -> tuple[list[Mark], int]:
    """What the mark at `start` may be, since (i) is a letter and a numeral, and where it ends."""
    if not (match := _MARK.match(line, start)):
        return [], start
    if match["circled"]:
        ordinal = CIRCLED.index(match["circled"]) + 1
        return [Mark("①", ordinal, str(ordinal))], match.end()
    sign, small = match["sign"], match["sign"].lower()
    readings = []
    if sign.isdecimal():
        readings.append(("1", int(sign)))
    elif sign in KOREAN_LETTERS:
        readings.append(("가", KOREAN_LETTERS.index(sign) + 1))
    elif len(set(sign)) == 1 and len(sign) < 3:  # (aa) follows (z)
        readings.append(("a", ord(small[0]) - ord("a") + 1 + 26 * (len(sign) - 1)))
    if small in ROMAN:
        readings.append(("i", ROMAN.index(small) + 1))
    form = f"{match['open'] or ''}{{}}{match['close']}"
    return [
        Mark(
            form.format(first.upper() if sign.isupper() else first), n, sign, match["branch"] or ""
        )
        for first, n in readings
    ], match.end()


def follows(earlier: Head, later: Head, gap: int) -> bool:
    """Whether `later` can be the next number, if up to `gap` numbers are left out."""
    if earlier.order == later.order:
        return later.has_path
    for depth, (now, suffix) in enumerate(later.order):
        before = earlier.order[depth] if depth < len(earlier.order) else (0, "")
        if (now, suffix) != before:
            is_near = before < (now, suffix) and now - before[0] <= gap + 1
            return is_near and all(n <= gap + 1 for n, _ in later.order[depth + 1 :])
    return False


def _numbered_head(line: str) -> Head | None:
    at, annex = 0, ""
    while division := _DIVISION.match(line, at):
        at, label = division.end(), f"{division['word'].title()} {division['number'] or ''}".strip()
        is_annex = division["word"].title() in _ANNEXES.split("|")
        if not division["dot"]:
            end = _words_at(line, at)
            if not _begins(line[end:]):
                return None
            return Head("annex" if is_annex else "division", label, end, annex=annex)
        annex = label if is_annex else annex
    number = _DECIMAL.match(line, at)
    if not number or not (path := _PATH.match(line, number.end())):
        return None
    has_path = bool(at or path["marks"] or path["note"])
    is_plain = "." not in number[0]
    if not has_path and not (
        _begins(line[path.end() :]) and (number[0][0].isdigit() or not is_plain)
    ):
        return None
    return Head(
        "plain" if is_plain and not has_path else "decimal",
        f"§{number[0]}" if is_plain else number[0],
        path.end(),
        _order(number[0]),
        annex=annex,
        marks=tuple(re.findall(r"\(\w+\)", path["marks"])),
        note=" ".join(filter(None, (*re.findall(r"^[A-Za-z]+", path["note"] or ""), path["nth"]))),
        has_path=has_path,
    )


def _words_at(line: str, start: int) -> int:
    return match.end() if (match := _BEFORE_WORDS.match(line, start)) else start


def _begins(words: str) -> bool:
    """A title or a sentence does. What follows an amount or a citation ("2.5 million") does not."""
    return not words or words[0] in "([“\"'‘「" or (words[0].isalpha() and not words[0].islower())


def _order(number: str) -> tuple[tuple[int, str], ...]:
    return tuple((int(n), suffix) for n, suffix in re.findall(r"(\d+)([A-Za-z]*)", number))


def _branch(number: str | None) -> str:
    return f"의{number}" if number else ""
