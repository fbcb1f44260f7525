"""Finding and masking the personal data that people paste into a message."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from stdnum import luhn

from infra.settings import Settings

# A number counts only where it stands alone: an id that merely holds such digits does not.
# A list's number before it, as in "12.", or a label such as Tel, does not make it part of an id.
_START = (
    r"(?:(?<![A-Za-z0-9])(?<![0-9][.-])|(?<=(?<![\w.-])\d\.)|(?<=(?<![\w.-])\d\d\.)"
    r"|(?i:(?<=\btel)|(?<=\bhp)))"
)
_LABEL = r"(?<=\b[A-Za-z]{3})"
_END = r"(?![A-Za-z0-9])(?![.-][0-9])"
_GAP = r"(?: {0,2}[-./_~] {0,2}| {1,3})"
_MOBILE = r"(?:\(?01[016789]\)|01[016789]|(?:00)?82[ -]?10)"
_AREA = r"0(?:2|[3-6][1-5]|70|50\d)"
_TOKEN = r"(?=[\w.~+/=-]*\d)[\w.~+/=-]{15,}[\w=]|[\w.~+/=-]{31,}[\w=]"


def _is_registration_number(text: str) -> bool:
    """Only the birth date is checked: numbers issued since October 2020 have no check digit."""
    digits = re.sub(r"\D", "", text)
    century = 2000 if digits[6] in "3478" else 1900
    try:
        born = date(century + int(digits[:2]), int(digits[2:4]), int(digits[4:6]))
    except ValueError:
        return False
    return born <= date.today() or digits != text


def _is_card_number(text: str) -> bool:
    digits = re.sub(r"\D", "", text)
    return 13 <= len(digits) <= 19 and luhn.is_valid(digits)


@dataclass(frozen=True)
class _Kind:
    name: str
    pattern: str
    """Its one group is what is masked."""
    confirms: Callable[[str], bool] = bool

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.ASCII)


# In this order, so that the digits in a token or an address are not taken for something else.
_KINDS = (
    _Kind("token", rf"(?i)\bbearer[\s:]+({_TOKEN})"),
    _Kind("token", rf"""(?i)(?:token|client_?secret|토큰)["']? *[:=]\s*["']?({_TOKEN})"""),
    _Kind("token", r"(?<![\w-])(eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*)"),
    _Kind("token", r"(?<![\w-])((?:xox[a-z]|xapp|sk)-(?=[\w-]*[\dA-Z])[\w-]{20,})"),
    _Kind("email", r"(?<![\w.+-])([\w.+-]{1,64}@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,})"),
    *(
        _Kind("resident_number", rf"{_START}({digits}){_END}", _is_registration_number)
        for digits in (
            rf"\d{{6}}{_GAP}?[1-8]\d{{6}}",
            r"\d\d[.-]\d\d[.-]\d\d ?- ?[1-8]\d{6}",
            # Partly hidden, it still tells a birth date and a sex.
            r"\d{6} ?- ?[1-8](?=\d*\*)[\d*]{6}",
        )
    ),
    _Kind("resident_number", rf"{_LABEL}(\d{{6}}-[1-8]\d{{6}}){_END}", _is_registration_number),
    # Dates and times begin with 19 or 20, and no card does.
    *(
        _Kind("card", rf"{_START}((?=[3-69]|2[2-7]){digits}){_END}", _is_card_number)
        for digits in (
            rf"\d{{4}}(?:{_GAP}\d{{4}}){{3}}",
            r"\d{8}[ -]\d{8}",
            r"\d{4}[ -]\d{6}[ -]\d{4,5}",
            r"\d{14,19}",
        )
    ),
    # What is called a card is one, even with a digit mistyped.
    _Kind(
        "card", rf"(?i)(?:\bcard|카드)[^\d\n]{{0,12}}((?!19|20)\d{{4}}(?:{_GAP}\d{{4}}){{3}}){_END}"
    ),
    # A rise such as +250000000 or +1.23456789 has too few digits, or a decimal point.
    _Kind(
        "phone", rf"{_START}(\+(?!\d+\.\d+(?![\d.]))[1-9](?:[ .()-]{{0,2}}\d){{9,14}}){_END}(?!원)"
    ),
    _Kind("phone", rf"{_START}({_MOBILE}{_GAP}?\d{{3,4}}{_GAP}?\d{{4}}){_END}"),
    _Kind("phone", rf"{_START}(\(?{_AREA}(?:\) ?|{_GAP})\d{{3,4}}{_GAP}\d{{4}}){_END}"),
    _Kind("phone", rf"{_START}({_AREA}[)-]?[2-9]\d{{6,7}}){_END}"),
    _Kind("phone", rf"{_START}((?:\([2-9]\d\d\) ?|[2-9]\d\d[.-])[2-9]\d\d[.-]\d{{4}}){_END}"),
)
_KINDS_WITHOUT_NUMBERS = tuple(kind for kind in _KINDS if kind.name in ("token", "email"))
_DIGIT = re.compile("[0-9]")
# Those of a resident number whose end is hidden. Most messages have fewer, and are spared the rest.
FEWEST_DIGITS = 7


@dataclass(frozen=True)
class Masked:
    text: str
    kinds: tuple[str, ...]
    """What was found, in the order of `_KINDS`. Each became its name in brackets, as `[card]`."""


def mask(text: str) -> Masked:
    kinds: dict[str, None] = {}
    plain = _in_ascii(text)
    has_number = len(_DIGIT.findall(plain)) >= FEWEST_DIGITS
    for kind in _KINDS if has_number else _KINDS_WITHOUT_NUMBERS:
        found = [m for m in kind.compiled.finditer(plain) if kind.confirms(m[1])]
        for start, end in (match.span(1) for match in reversed(found)):
            label = f"[{kind.name.replace('_', ' ')}]"
            text, plain = (each[:start] + label + each[end:] for each in (text, plain))
            kinds[kind.name] = None
    return Masked(text, tuple(kinds))


class Masker:
    """Stands at each way on: where a message or a correction is stored, and where a search begins.

    So no front end calls it, and none can forget to.
    """

    def __init__(self, settings: Settings) -> None:
        self._is_on = settings.mask_personal_data

    def __call__(self, text: str) -> Masked:
        return mask(text) if self._is_on else Masked(text, ())


def _in_ascii(text: str) -> str:
    """Full-width digits, spaces and what is typed for a dash, made plain in the same place."""

    def plain(match: re.Match[str]) -> str:
        if unicodedata.category(match[0]) == "Pd" or match[0] in "−ㅡー─·ㆍ・":
            return "-"
        if match[0] == "\t" or unicodedata.category(match[0]) == "Cf":
            return " "
        folded = unicodedata.normalize("NFKC", match[0])
        return folded if len(folded) == 1 else match[0]

    return re.sub(r"\t|[^\x00-\x7f가-힣]", plain, text)
