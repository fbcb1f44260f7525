"""Telling a command from a question."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

_COLLECTION = r"[\w-]+"
# "Remove the token on logout?" is a question, so a name may not end like one.
_NAME = r"[^?？\n]*[^?？\s]"


@dataclass(frozen=True)
class Syntax:
    name: str
    pattern: str
    """Matches the whole message, in any case. Its named groups are the handler's arguments; a
    group for a Korean wording may repeat a name with `_ko` added."""
    for_admins: bool = False
    is_long: bool = False
    """It waits for a long job, so it runs on a queue of its own and leaves its thread free."""
    takes_files: bool = False


def politely(pattern: str) -> str:
    """The command, also as a request. Only "can you" may end like a question: "cancel?" is one."""
    return (
        rf"(?:(?:can|could|would) you |(?!.*\?$))(?:please )?(?:{pattern})"
        r"(?:,? (?:please|thanks|thank you)|(?: 좀)? ?(?:해 ?(?:줘요?|주세요)|부탁[가-힣]*))?\??"
    )


_SHOW_KO = r"[을를]?(?: 좀)? (?:보여|알려) ?(?:줘요?|주세요)"

HELP = Syntax(
    "help", rf"(?:help(?: me|,? please)?|도움말(?:{_SHOW_KO})?|사용법|what can you do)\??|"
)
DOCS = Syntax(
    "docs",
    r"(?:docs|documents|문서 ?목록|문서)(?: (?:page )?(?P<part>\d{1,4}))?"
    r"|(?:list|show)(?: me)?(?: all)?(?: the| your)? (?:docs|documents)"
    rf"|wh(?:at|ich) documents do you have\??|문서 ?목록{_SHOW_KO}",
)
INTRODUCE = Syntax("introduce", r"introduce(?: yourself)?|자기 ?소개")
RESET = Syntax("reset", politely(r"reset(?: this (?:thread|conversation|chat))?|(?:대화 ?)?초기화"))
CANCEL = Syntax(
    "cancel",
    politely(
        r"(?:cancel|stop)(?: it| that| the (?:review|upload|export))?|(?:검토 ?)?(?:취소|중지)"
    ),
)
PLUGINS = Syntax("plugins", r"plugins|#plugin:list|플러그인")
CHANGES = Syntax("changes", rf"(?:changes|변경 ?사항)(?: (?:in |to |of )?(?P<document>{_NAME}))?")
WHAT_CHANGED = Syntax(
    "what_changed",
    r"what(?:['’]s| has| have)? changed(?: (?:in |between |(?=since ))(?P<document>.*?))?\??"
    # Past tense only: "어떻게 변경하나요?" asks how to change something.
    r"|(?P<document_ko>.*?) ?(?:(?:뭐가?|무엇이|어디가|어떻게) ?"
    r"(?:바뀌었|바꼈|바뀐|달라졌|달라진|변경됐|변경되었)\S*(?: \S+)?"
    r"|(?:바뀐|달라진|변경된?) ?(?:사항|내용|점|부분)\S*(?: (?:좀 )?(?:알려|보여|뭐|정리).*)?)",
)
INGEST = Syntax(
    "ingest",
    r"(?:(?:mydata-)?ingest|문서 ?추가)"
    rf"(?: (?:into|--collection) (?P<collection>{_COLLECTION}))?"
    rf"(?: (?:--)?(?:replaces?|replacing) (?P<document>{_NAME}))?",
    for_admins=True,
    is_long=True,
    takes_files=True,
)
REMOVE = Syntax("remove", rf"(?:remove|문서 ?삭제)(?: (?P<document>{_NAME}))?", for_admins=True)
ROLLBACK = Syntax(
    "rollback", rf"(?:roll ?back|되돌리기)(?: (?P<document>{_NAME}))?", for_admins=True
)
BIND = Syntax(
    "bind", rf"bind(?: (?P<collections>{_COLLECTION}(?:, ?{_COLLECTION})*))?", for_admins=True
)
EXPERTS = Syntax(
    "experts", r"(?:experts|담당자 ?지정)(?:(?:: ?| (?=@|none$))(?P<names>.+))?", for_admins=True
)
PLUGIN_ACCESS = Syntax(
    "plugin_access",
    rf"plugins (?P<verdict>allow|deny) (?P<collection>{_COLLECTION})",
    for_admins=True,
)
GAPS = Syntax("gaps", r"gaps|미답변", for_admins=True)
BUILT_IN = (
    *(HELP, INTRODUCE, DOCS, RESET, CANCEL, PLUGINS, CHANGES, WHAT_CHANGED),
    *(INGEST, REMOVE, ROLLBACK, BIND, EXPERTS, PLUGIN_ACCESS, GAPS),
)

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
    text: str,
    *,
    has_files: bool = False,
    has_mentions: bool = False,
    grammar: Iterable[Syntax] = BUILT_IN,
) -> Command | None:
    # A command that is copied from `help` keeps its code marks.
    text = re.sub(r"^`([^`]+)`$", r"\1", " ".join(text.split()))
    for syntax in grammar if len(text) < LONGEST_COMMAND else ():
        if match := re.fullmatch(rf"/?(?:{syntax.pattern})[.!]?", text, re.IGNORECASE):
            found = {k.removesuffix("_ko"): v for k, v in match.groupdict().items() if v}
            arguments = {name: value.strip("`\"'“”") for name, value in found.items()}
            return Command(syntax.name, arguments, syntax.for_admins)
    if has_mentions and _EXPERTS.match(text):
        return Command("experts", {}, for_admins=True)
    if has_files and (match := _INGEST_WITH_FILE.match(text)):
        # Other words may be a misspelt collection, and guessing would publish the file to everyone.
        is_clear = _POLITE_WORDS.fullmatch(match[1][:LONGEST_COMMAND])
        return Command("ingest" if is_clear else "help", {}, for_admins=True)
    return None
