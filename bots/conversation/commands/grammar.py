"""Telling a command from a question."""

import re
from dataclasses import dataclass

_COLLECTION = r"[\w-]+"
# "Remove the token on logout?" is a question, so a name may not end like one.
_NAME = r"[^?？\n]*[^?？\s]"

# Each command's wordings, and whether it is for admins alone.
_GRAMMAR: dict[str, tuple[str, bool]] = {
    "help": (r"(?:help|도움말|사용법)\??|", False),
    "docs": (r"docs|documents|문서|문서 ?목록", False),
    "reset": (r"reset|초기화", False),
    "plugins": (r"plugins|#plugin:list|플러그인", False),
    "changes": (rf"(?:changes|변경 ?사항)(?: (?:in |to |of )?(?P<document>{_NAME}))?", False),
    "what_changed": (
        r"what(?:['’]s| has| have)? changed(?: (?:in |between |(?=since ))(?P<document>.*?))?\??"
        # Past tense only: "어떻게 변경하나요?" asks how to change something.
        r"|(?P<document_ko>.*?) ?(?:(?:뭐가?|무엇이|어디가|어떻게) ?"
        r"(?:바뀌었|바꼈|바뀐|달라졌|달라진|변경됐|변경되었)\S*(?: \S+)?"
        r"|(?:바뀐|달라진|변경된?) ?(?:사항|내용|점|부분)\S*(?: (?:좀 )?(?:알려|보여|뭐|정리).*)?)",
        False,
    ),
    "ingest": (
        r"(?:(?:mydata-)?ingest|문서 ?추가)"
        rf"(?: (?:into|--collection) (?P<collection>{_COLLECTION}))?"
        rf"(?: (?:--)?(?:replaces?|replacing) (?P<document>{_NAME}))?",
        True,
    ),
    "remove": (rf"(?:remove|문서 ?삭제)(?: (?P<document>{_NAME}))?", True),
    "rollback": (rf"(?:roll ?back|되돌리기)(?: (?P<document>{_NAME}))?", True),
    "bind": (rf"bind(?: (?P<collections>{_COLLECTION}(?:, ?{_COLLECTION})*))?", True),
    "experts": (r"(?:experts|담당자 ?지정)(?:(?:: ?| (?=@|none$))(?P<names>.+))?", True),
    "plugin_access": (rf"plugins (?P<verdict>allow|deny) (?P<collection>{_COLLECTION})", True),
    "gaps": (r"gaps|미답변", True),
}
_INGEST_WITH_FILE = re.compile(r"/?(?:(?:mydata-)?ingest\b|문서 ?추가)(.*)", re.IGNORECASE)
_EXPERTS = re.compile(r"/?(?:experts\b|담당자 ?지정)", re.IGNORECASE)
_POLITE_WORDS = re.compile(
    r"(?:\W|\b(?:this|these|it|them|the|attached|files?|pdfs?|please|thanks)\b|좀|해\s?(?:줘|주세요))*",
    re.IGNORECASE,
)
LONGEST_COMMAND = 400


@dataclass(frozen=True)
class Command:
    name: str
    arguments: dict[str, str]
    for_admins: bool


def parse_command(
    text: str, *, has_files: bool = False, has_mentions: bool = False
) -> Command | None:
    text = " ".join(text.split())
    for name, (pattern, for_admins) in _GRAMMAR.items() if len(text) < LONGEST_COMMAND else ():
        if match := re.fullmatch(rf"/?(?:{pattern})[.!]?", text, re.IGNORECASE):
            found = {k.removesuffix("_ko"): v for k, v in match.groupdict().items() if v}
            return Command(name, {k: v.strip("`\"'“”") for k, v in found.items()}, for_admins)
    if has_mentions and _EXPERTS.match(text):
        return Command("experts", {}, for_admins=True)
    if has_files and (match := _INGEST_WITH_FILE.match(text)):
        # Other words may be a misspelt collection, and guessing would publish the file to everyone.
        is_clear = _POLITE_WORDS.fullmatch(match[1][:LONGEST_COMMAND])
        return Command("ingest" if is_clear else "help", {}, for_admins=True)
    return None
