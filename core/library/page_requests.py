"""Recognising "show page 30 of the manual", and finding that page."""

import re
from dataclasses import dataclass

from core.library.library import Library
from core.library.pages import Page
from core.library.shelf import Edition
from infra.errors import NotFoundError

_NUMBER = r"-?\d{1,9}"
_ROMAN = r"(?-i:(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3}))"
_PAGE = re.compile(
    rf"(?:\bpages?|\bpg\.?|(?<![a-z0-9])(?:p\.|(?-i:p))|페이지)\s*(?:no\.?\s*|number\s*)?({_NUMBER})(?![\da-z])"
    rf"|(?:\bpage |\bp\. ?)({_ROMAN})\b"
    rf"|(?<![a-z0-9])({_NUMBER}|{_ROMAN})\s*(?:번째?\s*)?(?:페이지|쪽|(?:page|p)(?![a-z]))[을를이은는좀]?",
    re.IGNORECASE,
)
_TO = r"\s*(?:[-–—~∼〜]|to|through|부터|에서)\s*"
_RANGE = re.compile(
    rf"(?:\bpages?|\bpp?\.?|페이지)\s*(?P<first>\d{{1,9}}){_TO}"
    r"(?:page |p\. ?)?(?P<last>\d{1,9})\b"
    rf"|(?<![\w.-])(?P<first_ko>\d{{1,9}})\s*(?:페이지|쪽)?{_TO}(?P<last_ko>\d{{1,9}})\s*"
    r"(?:페이지|쪽|p(?![a-z]))(?:까지)?[을를]?",
    re.IGNORECASE,
)
_PRINTED = re.compile(
    r"\bprinted\b|\blabell?ed\b|인쇄(?:된|본|상)?|쪽\s?번호|표기(?:된|상)?", re.IGNORECASE
)
# Only where a request has its verb: first in English, last in Korean.
_SHOW = re.compile(
    r"^\W*(?:(?:please|now|and|also|ok|(?:can|could|would) (?:you|i)|let me|i want to),? )*"
    r"(?:show|open|display|send|view|see|give)\b"
    r"|(?:보여|띄워|열어|보내|보고\s?싶|볼\s?수)\S*(?: \S+)?\s*$",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"\b(?:please|can|could|would|you|i|let|want|to|me|us|the|of|from|in|on|a|an|this|that|same"
    r"|what|is|does|say|now|and|also|image|picture|document|doc|file|pdf"
    r"|좀|그|이|그럼|같은|줘|줄래\S*|주세요|있\S*|내용|기준|이미지\S*|파일의?|의)\b|문서(?:의|에서)?|[?!,]|\.(?!\w)",
    re.IGNORECASE,
)
_EDITION = re.compile(
    r"\b(?:in |of |from )?edition (\d{1,3})\b|(?<![\d.])제?(\d{1,3})판(?:에서|의)?(?![가-힣])", re.I
)
_ASKS_ABOUT_CONTENT = re.compile(
    r"\b(?:why|how|who|when|which|explain|summar\w+|translate|about|in the (?:request|response))\b"
    r"|설명|요약|번역|왜|몇|얼마|[해내]야|보내[도면]",
    re.IGNORECASE,
)
LONGEST_NAME_WORDS = 10


@dataclass(frozen=True)
class PageRequest:
    page: str
    printed: bool
    document: str
    """What is left of the message, which should name the document. May be empty."""
    explicit: bool
    """It says to show the page, or says nothing else; otherwise it may be a question about it."""


def parse_page_request(text: str) -> PageRequest | None:
    match = _PAGE.search(text)
    if match is None:
        return None
    page = next(group for group in match.groups() if group)
    rest = f"{text[: match.start()]} {text[match.end() :]}"
    printed = bool(_PRINTED.search(rest)) or page.isalpha()
    name = " ".join(_FILLER.sub(" ", _SHOW.sub(" ", _PRINTED.sub(" ", rest))).split())
    if len(name.split()) > LONGEST_NAME_WORDS:
        return None
    explicit = (bool(_SHOW.search(rest)) or not name) and not _ASKS_ABOUT_CONTENT.search(rest)
    return PageRequest(page, printed, name, explicit)


def split_edition(text: str) -> tuple[str, int | None]:
    """The text without its "edition 2" or "2판", and that number."""
    match = _EDITION.search(text)
    return (_EDITION.sub(" ", text).strip(), int(match[1] or match[2])) if match else (text, None)


async def find_page(library: Library, edition: Edition, page: str, *, printed: bool) -> Page:
    """By the viewer's count unless `printed`. Where printed numbers repeat, that count decides."""
    labelled = await library.pages_labelled(edition, page) if printed else []
    is_number = re.fullmatch(_NUMBER, page)
    if len(labelled) == 1 or (labelled and not is_number):
        return await library.page(edition, labelled[0])
    if not is_number:
        raise NotFoundError(f"No page of {edition.document} is numbered {page}")
    return await library.page(edition, int(page))


def split_range(text: str) -> tuple[str, int] | None:
    """Of "show pages 3-5": the same request for the first page alone, and the last page."""
    match = _RANGE.search(text)
    if match is None:
        return None
    single = f"{text[: match.start()]} page {match['first'] or match['first_ko']} "
    return single + text[match.end() :], int(match["last"] or match["last_ko"])


async def find_range(
    library: Library, edition: Edition, first: int, last: int, *, printed: bool
) -> range:
    """The viewer's numbers for these pages, as far as the document goes."""
    first, last = sorted((first, last))
    start = (await find_page(library, edition, str(first), printed=printed)).number
    labelled = await library.pages_labelled(edition, str(last)) if printed else []
    end = next((number for number in labelled if number >= start), start + last - first)
    return range(start, min(end, edition.page_count) + 1)
