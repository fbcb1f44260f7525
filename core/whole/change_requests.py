"""Recognising "what changed about tokens?", "changes as a file" and "explain the changes"."""

import re
from dataclasses import dataclass

from core.whole.requests import AS_FILE, LONGEST_REQUEST, SHOW, bare

_EXPLAIN = re.compile(r"^(?:explain|summari[sz]e) |[을를]? ?(?:설명|요약)(?:해| ?좀)?.{0,6}$", re.I)
_IN = r"(?: (?:in|of|to|between) (?P<{}>.+?))?"
_ABOUT = r"(?: (?:about|regarding|concerning|on|for|with regard to) (?P<subject>.+?))?"
_ABOUT_KO = (
    r"(?:(?P<subject>.+?)"
    r"(?:[와과에]? ?관련(?:해서|하여|한|된|해)?|에 (?:대해서?|대한|관한|관해서?)) )?"
)
_PATTERNS = (
    r"(?:what(?:['’]s| has| have)? changed|(?:all )?(?:the )?changes)"
    rf"{_IN.format('document')}{_ABOUT}{_IN.format('document_after')}",
    rf"(?:(?P<document>.+?)(?:에서|의) )?{_ABOUT_KO}(?:(?P<document_after>.+?) )??"
    r"(?:(?:뭐가?|무엇이|어디가|어떻게) ?"
    r"(?:바뀌었|바꼈|바뀐|달라졌|달라진|변경됐|변경되었)\S*(?: \S+)?"
    r"|(?:바뀐|달라진|변경된?) ?(?:사항|내용|점|부분)[은는]?(?: (?:전체|전부|모두|뭐\S*))?)",
)


@dataclass(frozen=True)
class ChangeRequest:
    document: str = ""
    subject: str = ""
    as_file: bool = False
    explain: bool = False


def parse_change_request(text: str) -> ChangeRequest | None:
    if len(text) > LONGEST_REQUEST:
        return None
    text, explains = _EXPLAIN.subn("", SHOW.sub("", bare(text)))
    text, files = AS_FILE.subn("", text)
    for pattern in _PATTERNS:
        if match := re.fullmatch(pattern, text.strip(), re.IGNORECASE):
            document = match["document"] or match["document_after"] or ""
            subject = (match["subject"] or "").strip("`\"'“”")
            return ChangeRequest(document, subject, bool(files), bool(explains))
    return None
