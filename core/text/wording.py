"""The bot's own words, in Korean and English."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Literal

import yaml

from infra.errors import UserError

Language = Literal["en", "ko"]

_HANGUL_WORD = re.compile(r"[가-힣ㄱ-ㅣ]+")
# Plain words only: identifiers and abbreviations stand in Korean sentences too.
_ENGLISH_WORD = re.compile(r"(?<![\w./-])[A-Za-z][a-z]+(?![\w/-]|\.\w)")
_ENGLISH_GRAMMAR = re.compile(
    r"\b(what|how|when|where|which|who|why|is|are|does|do|can|must|the|show|explain|please)\b", re.I
)


def language_of(text: str) -> Language | None:
    """None where the text does not tell, as with a bare identifier."""
    korean, english = len(_HANGUL_WORD.findall(text)), len(_ENGLISH_WORD.findall(text))
    # Either language borrows the other's terms, so the grammar decides.
    if korean and not (english > korean and _ENGLISH_GRAMMAR.search(text)):
        return "ko"
    return "en" if english > 1 else None


class _Counting(Formatter):
    """Gives "1 page" or "2 pages" for `{count:page/pages}`."""

    def format_field(self, value: object, format_spec: str) -> str:
        one, is_counted, many = format_spec.partition("/")
        if is_counted:
            return f"{value} {one if str(value) == '1' else many}"
        return format(value, format_spec)


@dataclass(frozen=True)
class Phrases:
    """Call it with a phrase's name and values. Values go in as they are: escape them first."""

    language: Language
    phrases: dict[str, dict[str, str]]

    def __call__(self, name: str, /, **values: object) -> str:
        return _Counting().format(self.phrases[name][self.language], **values).strip()

    def reason(self, error: UserError) -> str:
        if error.phrase and self.language == "ko":
            name, values = error.phrase
            return self(name, **values)
        return str(error)


@cache
def _phrases_of(package: str) -> dict[str, dict[str, str]]:
    phrases: dict[str, dict[str, str]] = {}
    for file in files(package).joinpath("phrases").iterdir():
        phrases |= yaml.load(file.read_bytes(), yaml.CSafeLoader)
    return phrases


class Wording:
    def __init__(self, package: str = "core.text") -> None:
        """Reads every file in the package's `phrases` folder. Adapters have such folders too.

        Phrases are Markdown. Korean bold must not end on punctuation before a particle.
        """
        self._phrases = _phrases_of(package)

    def of(self, language: Language) -> Phrases:
        return Phrases(language, self._phrases)
