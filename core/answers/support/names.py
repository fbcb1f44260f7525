"""Identifiers, addresses and codes, which a claim must spell as its source does."""

import re
from collections.abc import Sequence

from core.answers.support.premises import Premise
from core.answers.support.text import is_korean
from core.answers.support.verdicts import Support, conflict, unsupported

_WORD = "[A-Za-z0-9]"
_NAME = re.compile(
    rf"(?<![A-Za-z0-9_])(?:"
    rf"https?://[A-Za-z0-9_./?=&%#:~-]*{_WORD}"
    rf"|[A-Za-z0-9_.+-]{{1,64}}@{_WORD}[A-Za-z0-9.-]*{_WORD}"
    rf"|(?<![\w/)])(?:/[A-Za-z{{][A-Za-z0-9_{{}}-]*)+"  # /an/address
    rf"|{_WORD}+(?:_{_WORD}+)+"  # snake_case
    r"|[A-Za-z]{2,}(?:\.[A-Za-z]{2,})+"  # dotted.name
    rf"|[Xx](?:-{_WORD}+){{2,}}"  # x-header-name
    rf"|[a-z]{{2,}}[A-Z]{_WORD}*"  # camelCase
    r"|(?:[A-Z]{2,}|[가-힣]{2,6})-\d{2,}"  # TICKET-12
    r"|(?!FY|USD|KRW|EUR)[A-Z]{2,}\d[A-Z0-9]*(?![A-Z0-9]|\.\d)"  # SHA256
    r")"
)
_CODE_SPAN = re.compile(r"`([A-Za-z/][^`\s]*)`")
_BROKEN_ADDRESS = re.compile(r"`(/[^`\s]*[a-z] [a-z]+)`")
_ACRONYM = re.compile(r"(?<![A-Za-z0-9_(-])[A-Z]{2,6}(?![A-Za-z0-9_-])")
_PART_OF_A_FIGURE = re.compile(r"\b(?:[AP]M|[KMGT]B|USD|KRW|EUR|GBP|JPY)\b")
_TYPE = re.compile(
    r"(?<![A-Za-z0-9_])([a-z]?[A-Z]{1,3}\d{0,2}(?= ?\()|[A-Za-z]+(?=\()) ?\((\d+(?:, ?\d+)?)\)"
)
_LATIN_WORD = re.compile(r"(?<![A-Za-z0-9_(-])[a-z]{4,}(?![A-Za-z0-9_)-])")
# The two halves of a wrapped address may have the rest of the row between them.
_WRAP_DISTANCE = 80
_SHORTEST_FIRST_HALF = 10


def names_in(text: str) -> list[str]:
    return list(dict.fromkeys([*_CODE_SPAN.findall(text), *_NAME.findall(text)]))


def without_names(text: str) -> str:
    """With blanks in their place, so that the digits in a name are not read as figures."""
    return _NAME.sub(lambda name: "□" * len(name[0]), text)


def mended(text: str, claim: str) -> str:
    """`text` with each of the claim's names whole, where the page broke it over lines."""
    for name in names_in(claim):
        text = re.sub(r"\s?".join(map(re.escape, name)), name.replace("\\", r"\\"), text)
    return text


def has_name(text: str, name: str) -> bool:
    """Whether `text` has the whole of `name`, perhaps broken over lines."""
    start = "" if name.startswith("/") else "(?<![A-Za-z0-9_])"
    end = r"(?![A-Za-z0-9_]|/[A-Za-z{])" if name.startswith("/") else "(?![A-Za-z0-9_])"
    spread = r"[\s-]{0,2}".join(map(re.escape, name.replace("-", "")))
    flags = re.IGNORECASE if "-" in name or name.isalpha() else re.NOFLAG
    if re.search(start + spread + end, text, flags):
        return True
    return name.startswith("/") and any(
        re.search(
            rf"{re.escape(name[:at])}\s.{{0,{_WRAP_DISTANCE}}}\s{re.escape(name[at:])}{end}", text
        )
        for at in range(_SHORTEST_FIRST_HALF, len(name) - 1)
        if name[:at] in text and name[at] != "/"
    )


def check_names(claim: str, premises: Sequence[Premise]) -> Support | None:
    if broken := _BROKEN_ADDRESS.search(claim):
        return conflict(
            f"The address {broken[1]} only wraps on the page.", "Write it without a space."
        )
    quoted = "\n".join(premise.quoted for premise in premises)
    printed = _types(quoted)
    if printed and (wrong := [name for name in _types(claim) if name not in printed]):
        return conflict(f"The source has {', '.join(printed[:4])}, not {wrong[0]}.")
    near = "\n".join([quoted, *(premise.surroundings for premise in premises)])
    for name in [*names_in(claim), *_codes(without_names(claim), quoted)]:
        if not has_name(near, name):
            return unsupported(f"{name} is not in the quoted sentence or row, or its headings.")
    return None


def _types(text: str) -> list[str]:
    """Capitals count in a short name, where aN(9) and AN(9) may be two types."""
    return [
        f"{name if len(name) <= 3 else name.lower()}({size.replace(' ', '')})"
        for name, size in _TYPE.findall(text)
    ]


def _codes(claim: str, quoted: str) -> list[str]:
    """Ordinary-looking words that stand where the source has another: PUT for POST."""
    # "Left out" and "null" are two things to a program, and one to an entailment model.
    codes = re.findall(r"(?<![A-Za-z])(?:null|NULL)(?![A-Za-z])", claim)
    claim = _PART_OF_A_FIGURE.sub("", claim)
    unused = {len(code) for code in _ACRONYM.findall(quoted) if not has_name(claim, code)}
    if is_korean(claim) == is_korean(quoted):
        codes += [c for c in _ACRONYM.findall(claim) if unused & {len(c) - 1, len(c), len(c) + 1}]
    if is_korean(claim) and re.search("[가-힣]", quoted) and _LATIN_WORD.search(quoted):
        codes += _LATIN_WORD.findall(claim)
    return codes
