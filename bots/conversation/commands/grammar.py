"""The built-in commands, and the one reading of a message into what it may ask for."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from core.access.rights import Role
from core.library.page_requests import split_edition
from core.records.messages import MAX_QUESTION_CHARACTERS, Intent, Lane, Message

_COLLECTION = r"[\w-]+"
# "Remove the token on logout?" is a question, so a name may not end like one.
_NAME = r"[^?？\n]*[^?？\s]"


@dataclass(frozen=True)
class Syntax:
    name: str
    pattern: str | Callable[[str], Mapping[str, Any] | None]
    """Matches the whole message, in any case. Its named groups are the handler's arguments; a
    group for a Korean wording may repeat a name with `_ko` added. A function instead gives the
    arguments of a request that is put as a question is, such as "show page 3"."""
    for_admins: bool = False
    is_long: bool = False
    """It waits for a long job, so it runs on a queue of its own and leaves its thread free."""
    takes_files: bool = False
    also_for: tuple[Role, ...] = ()
    """Others who may give an admins' command, within their own collections."""

    @property
    def is_command(self) -> bool:
        return isinstance(self.pattern, str)

    @cached_property
    def command(self) -> re.Pattern[str]:
        return re.compile(rf"/?(?:{self.pattern})[.!]?", re.IGNORECASE)


def request(name: str, parse: Callable[[str], Any]) -> Syntax:
    """For a parser that gives a dataclass or None. The handler gets its fields."""
    return Syntax(name, lambda text: (found := parse(text)) and asdict(found))


def of_an_edition(name: str, parse: Callable[[str], Any]) -> Syntax:
    """Like `request`, where the message may also name an `edition`."""

    def read(text: str) -> dict[str, Any] | None:
        rest, edition = split_edition(text)
        return {**asdict(found), "edition": edition} if (found := parse(rest)) else None

    return Syntax(name, read)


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
    rf"(?: (?:--)?(?:replaces?|replacing) (?P<document>[^?？\n]*?[^?？\s]))?"
    r"(?: (?:(?:--)?in[- ]force(?: from| on)?|시행일):? (?P<in_force>.+))?",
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
GAPS = Syntax("gaps", r"gaps|미답변", for_admins=True, also_for=("auditor",))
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


def parse_command(
    text: str,
    *,
    has_files: bool = False,
    has_mentions: bool = False,
    grammar: Iterable[Syntax] = BUILT_IN,
) -> Intent | None:
    # A command that is copied from `help` keeps its code marks.
    text = re.sub(r"^`([^`]+)`$", r"\1", " ".join(text.split()))
    for syntax in grammar if len(text) < LONGEST_COMMAND else ():
        if syntax.is_command and (match := syntax.command.fullmatch(text)):
            found = {k.removesuffix("_ko"): v for k, v in match.groupdict().items() if v}
            arguments = {name: value.strip("`\"'“”") for name, value in found.items()}
            return Intent(syntax.name, arguments)
    if has_mentions and _EXPERTS.match(text):
        return Intent("experts")
    if has_files and (match := _INGEST_WITH_FILE.match(text)):
        # Other words may be a misspelt collection, and guessing would publish the file to everyone.
        is_clear = _POLITE_WORDS.fullmatch(match[1][:LONGEST_COMMAND])
        return Intent("ingest" if is_clear else "help")
    return None


class Grammar:
    def __init__(self, syntaxes: Iterable[Syntax]) -> None:
        """Earlier ones are tried first."""
        self.syntaxes = {syntax.name: syntax for syntax in syntaxes}

    def sort(self, message: Message) -> Message:
        """As much as decides its lane, which is all that an acknowledgement has to wait for."""
        if message.intents is None and not (message.attachments or self._command(message)):
            return replace(message, lane=Lane())
        return self.read(message)

    def read(self, message: Message) -> Message:
        """The message with its intents, unless a button gave them, and with their lane."""
        intents = self._intents(message) if message.intents is None else message.intents
        first = self.syntaxes.get(intents[0].name) if intents else None
        if first is CANCEL:
            lane = Lane("command", order="cancel")  # it must not wait for what it is to stop
        elif first and first.is_long:
            lane = Lane("long", order="long")
        elif first and first.is_command and not message.attachments:
            # Most act on what the thread said before them, and keep their place in it.
            lane = Lane("command", order="help" if first is HELP else "turn")
        else:  # reading a question's files takes no worker from others, but keeps its place
            lane = Lane("long") if message.attachments else Lane()
        return replace(message, intents=intents, lane=lane)

    def _intents(self, message: Message) -> tuple[Intent, ...]:
        text = message.text
        is_bare_file = message.attachments and not text.strip()
        if message.notice or is_bare_file or len(text) > MAX_QUESTION_CHARACTERS:
            return ()
        command = self._command(message)
        requests = (
            Intent(name, dict(arguments))
            for name, syntax in self.syntaxes.items()
            if callable(syntax.pattern) and (arguments := syntax.pattern(message.text))
        )
        return (command, *requests) if command else tuple(requests)

    def _command(self, message: Message) -> Intent | None:
        text = message.text
        for name in {person.name for person in message.mentions if person.name}:
            if f"@{name}" not in text:  # Teams shows a mention as the bare name
                text = text.replace(name, f"@{name}", 1)
        return parse_command(
            text,
            has_files=bool(message.attachments),
            has_mentions=bool(message.mentions),
            grammar=self.syntaxes.values(),
        )
