"""Finding and masking the personal data that people paste into a message."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from stdnum import luhn

from infra.settings import Settings

# A number counts only where it stands alone: an id that merely holds such digits does not.
# A list's number before it, as in "1.", or a label such as RRN, does not make it part of an id.
_START = r"(?:(?<![A-Za-z0-9])(?<![0-9][.-])|(?<=(?<![\w.-])\d\.))"
_LABEL = r"(?<=\b[A-Za-z]{3})"
_END = r"(?![A-Za-z0-9])(?![.-][0-9])"
_MOBILE = r"(?:\(?01[016789]\)|01[016789])"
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


# In this order, so that the digits in a token or an address are not taken for something else.
_KINDS = (
    _Kind("token", rf"(?i)\bbearer[ :]+({_TOKEN})"),
    _Kind("token", rf"""(?i)(?:access|refresh|id)_token["']? ?[:=] ?["']?({_TOKEN})"""),
    _Kind("token", r"(?<![\w-])(eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*|(?:xox[a-z]|xapp|sk)-[\w-]{20,})"),
    _Kind("email", r"(?<![\w.+-])([\w.+-]{1,64}@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,})"),
    _Kind(
        "resident_number", rf"{_START}(\d{{6}} ?[-.]? ?[1-8]\d{{6}}){_END}", _is_registration_number
    ),
    _Kind("resident_number", rf"{_LABEL}(\d{{6}}-[1-8]\d{{6}}){_END}", _is_registration_number),
    # Dates and times begin with 19 or 20, and no card does.
    *(
        _Kind("card", rf"{_START}((?=[3-69]|2[2-7]){digits}){_END}", _is_card_number)
        for digits in (
            r"\d{4}(?:(?: | ?[.-] ?)\d{4}){3}",
            r"\d{4}[ -]\d{6}[ -]\d{4,5}",
            r"\d{14,19}",
        )
    ),
    _Kind("phone", rf"{_START}({_MOBILE}[ .-]{{0,3}}\d{{3,4}}[ .-]{{0,3}}\d{{4}}){_END}"),
    _Kind(
        "phone", rf"{_START}(\(?0(?:2|[3-6][1-5]|70|50\d)(?:\) ?|[ .-])\d{{3,4}}[ .-]\d{{4}}){_END}"
    ),
    _Kind("phone", rf"{_START}(0(?:2|[3-6][1-5]|70)[2-9]\d{{6,7}}){_END}"),
    _Kind("phone", rf"{_START}(\+[1-9]\d{{0,2}}(?:[ .()-]{{0,2}}\d){{8,12}}){_END}"),
    _Kind("phone", rf"{_START}((?:\([2-9]\d\d\) ?|[2-9]\d\d[.-])[2-9]\d\d[.-]\d{{4}}){_END}"),
)


@dataclass(frozen=True)
class Masked:
    text: str
    kinds: tuple[str, ...]
    """What was found, in the order of `_KINDS`. Each became its name in brackets, as `[card]`."""


def mask(text: str) -> Masked:
    kinds: dict[str, None] = {}
    plain = _in_ascii(text)
    for kind in _KINDS:
        found = [m for m in re.finditer(kind.pattern, plain, re.ASCII) if kind.confirms(m[1])]
        for start, end in (match.span(1) for match in reversed(found)):
            label = f"[{kind.name.replace('_', ' ')}]"
            text, plain = (each[:start] + label + each[end:] for each in (text, plain))
            kinds[kind.name] = None
    return Masked(text, tuple(kinds))


def masked_if_set(settings: Settings, text: str) -> str:
    """For text that goes to a model without being a message, such as a search."""
    return mask(text).text if settings.mask_personal_data else text


def _in_ascii(text: str) -> str:
    """Full-width digits, dashes and spaces as their plain forms, each in the same place."""

    def plain(match: re.Match[str]) -> str:
        if unicodedata.category(match[0]) == "Pd" or match[0] == "−":
            return "-"
        folded = unicodedata.normalize("NFKC", match[0])
        return folded if len(folded) == 1 else match[0]

    return re.sub(r"[^\x00-\x7f가-힣]", plain, text)
