"""Figures, identifiers and quoted phrases that an answer has and its sources lack."""

import re
import unicodedata

from core.answers.quotations import without_layout

_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)*")
_WORD = r"[A-Za-z0-9]"
_IDENTIFIER = re.compile(
    rf"(?<!{_WORD})(?:"
    rf"{_WORD}+(?:_{_WORD}+)+"  # snake_case
    rf"|[A-Za-z]{{2,}}(?:\.[A-Za-z]{{2,}})+"  # dotted.name
    rf"|[Xx](?:-{_WORD}+){{2,}}"  # x-header-name
    rf"|[a-z]+[A-Z]{_WORD}*"  # camelCase
    rf"|[A-Z]{{2,}}-\d+"  # TICKET-12
    r"|[A-Z]{2,}\d[A-Z0-9]*"  # SHA256
    r")"
)
_CODE_SPAN = re.compile(r"(?<!`)`([^`\s]+)`(?!`)")
_LIST_NUMBER = re.compile(r"^[ \t]*(?:#+ |\*\*)?\d{1,2}[.)](?:\*\*)? |[①-⑳❶-❿]", re.MULTILINE)
_STEP_NUMBER = re.compile(r"(?<!\w)\((\d\d?)\)|\b[Ss]tep (\d\d?)\b|(?<!\d)(\d\d?)단계")
# A word or two in quotation marks is a term; more reads as the document's own words.
_QUOTED = re.compile(r"[\"“]([^\"“”\n]*)[\"”]|^> ?(.+)$", re.MULTILINE)
QUOTATION_WORDS = 4


def unsupported_figures(answer: str, sources: str) -> list[str]:
    answer = _normalized(_without_numbering(answer))
    sources = _normalized(sources)
    known = {_value(number) for number in _NUMBER.findall(sources)}
    # Dates and section numbers are written with dots, and spoken of by their parts.
    known |= {
        _value(part) for n in _NUMBER.findall(sources) if _is_dotted(n) for part in n.split(".")
    }
    numbers = [number for number in _NUMBER.findall(answer) if _value(number) not in known]
    names = [*_IDENTIFIER.findall(answer), *_CODE_SPAN.findall(answer)]
    # A name may be broken over lines, or have a space before its number.
    unspaced = re.sub(r"(?<=[A-Z]) (?=\d)|(?<=_)\s+|\s+(?=_)", "", sources)
    names = [name for name in names if not (_has_word(sources, name) or _has_word(unspaced, name))]
    return list(dict.fromkeys([*names, *numbers]))


def identifiers_in(text: str) -> list[str]:
    """Names such as user_id and TICKET-12, whose digits are not figures."""
    return [*_IDENTIFIER.findall(text), *re.findall(r"[가-힣]+-\d+", text)]


def unsupported_quotations(answer: str, sources: str) -> list[str]:
    """Phrases set in quotation marks in the answer's own text, outside any citation."""
    phrases = (quoted or block for quoted, block in _QUOTED.findall(answer))
    bare_sources = without_layout(sources)
    return [
        phrase
        for phrase in phrases
        if len(phrase.split()) >= QUOTATION_WORDS
        and without_layout(phrase.strip(' .,"“”')) not in bare_sources
    ]


def _normalized(text: str) -> str:
    # Raised digits are set apart first, or "$25¹" would become "$251".
    return unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁾]+", r" \g<0> ", text))


def _without_numbering(answer: str) -> str:
    """Numbers that only count the answer's own points are not claims."""
    last = 0

    def drop_if_counting(step: re.Match[str]) -> str:
        nonlocal last
        number = int(step[1] or step[2] or step[3])
        if number not in (1, last + 1):
            return step[0]
        last = number
        return ""

    return _STEP_NUMBER.sub(drop_if_counting, _LIST_NUMBER.sub("", answer))


def _value(number: str) -> str:
    # 5.00 is 5, but section 3.10 is not section 3.1.
    return re.sub(r"\.0+$", "", number.replace(",", "")).lstrip("0") or "0"


def _is_dotted(number: str) -> bool:
    return number.count(".") > 1 or bool(re.fullmatch(r"(19|20)\d\d\.\d\d?", number))


def _has_word(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<![A-Za-z0-9_]){re.escape(word)}(?![A-Za-z0-9_])", text))
