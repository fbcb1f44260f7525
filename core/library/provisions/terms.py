"""The terms that a document defines, and the short names that it gives to other documents."""

import re
from collections.abc import Sequence

from core.library.pages import Page
from core.library.provisions.english_citing import INSTRUMENT

_TERM = r"[\"“‘]([^\"“”‘’\n]{2,60})[\"”’]"
DEFINES = re.compile(
    rf"(?<!에서 ){_TERM}(?:이?란|이?라 함은) |(?<=[법영칙정침]에서 ){_TERM}이?란 "
    rf"|\(이하 (?P<here>이 조에서 )?{_TERM}이?라 한다"
    rf"|{_TERM},? (?:\| )?(?i:means|shall mean|includes|has the (?:same )?meaning)\b"
    r"|^([A-Z][^|\n.]{1,60}?) "
    r"(?:\| (?i:includes|in relation to)"
    r"|(?:\| )?(?:In relation to|(?i:(?<!this )(?<!which )means|has the meaning)))\b",
    re.MULTILINE,
)
# In a glossary, a row or a colon is enough.
ENTRY = re.compile(r"^(\w[^|:\n.]{1,40}?)(?: \||:) .{10}", re.MULTILINE)
GLOSSARY = re.compile(r"(?i:\bglossary\b)|용어 ?(?:집|사전|정의서)")

_KOREAN_SHORT_NAME = re.compile(
    r"(?:[「『｢](?P<name>[^「」『』｢｣]+)[」』｣]|같은 법|동법)(?P<under> ?시행(?:령|규칙))?"
    r" ?\(이하 [\"“‘'](?P<short>[^\"”’']+)[\"”’']"
)
_SHORT = r"[\"“‘](?:[Tt]he )?(?P<short>[^\"“”‘’\n]{2,40})[\"”’]"
_ENGLISH_SHORT_NAMES = (
    re.compile(rf"{_SHORT} means (?:the )?(?P<name>{INSTRUMENT})"),
    re.compile(rf"\b(?P<name>{INSTRUMENT}) \((?:the )?{_SHORT}\)"),
)


def term_of(match: re.Match[str]) -> str:
    return next(group for group in reversed(match.groups()) if group)


def short_names(pages: Sequence[Page]) -> dict[str, str]:
    """By "법" or "1995 Act", the name in full. Initials stay, since files are named by them."""
    names, act = {}, ""
    for page in pages:
        for match in _KOREAN_SHORT_NAME.finditer(page.text):
            if act := match["name"] or act.removesuffix(" 시행령"):
                names[match["short"]] = f"{act} {(match['under'] or '').strip()}".strip()
        for match in (m for form in _ENGLISH_SHORT_NAMES for m in form.finditer(page.text)):
            name, short = match["name"], match["short"]
            names[short] = f"{name} ({short})" if short.isupper() else name
    return names
