"""Text as the terms that keyword search matches."""

import re
import unicodedata

import Stemmer

_UNSPACED = "가-힣\u3040-\u30ff\u4e00-\u9fff"
_RUN = re.compile(rf"[{_UNSPACED}]+(?: +[{_UNSPACED}]+)*")
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+")
_IDENTIFIER = re.compile(r"[a-z0-9]+(?:[-_./][a-z0-9]+)+|[가-힣]+-\d+")


def terms_of(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).casefold()
    terms: list[str] = Stemmer.Stemmer("english").stemWords(_WORD.findall(text))
    terms += _IDENTIFIER.findall(text)
    for run in _RUN.findall(text):
        joined = run.replace(" ", "")
        terms += [joined[i : i + 2] for i in range(max(len(joined) - 1, 1))]
    return terms
