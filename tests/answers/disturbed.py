"""True quotations with their layout disturbed, and false ones, cut from any pages."""

import re
from dataclasses import dataclass

_NEGATIONS = [
    ("not ", ""),
    ("never ", ""),
    ("없", "있"),
    ("않", "했"),
    ("불가", "가"),
    ("아니", ""),
]
_AFFIRMATIONS = [
    ("must ", "must not "),
    (" is ", " is not "),
    ("있", "없"),
    ("한다", "하지 않는다"),
]


@dataclass
class Trial:
    kind: str
    quotation: str
    page: str


def trials(pages, count, random):
    """Half are of the kind "true"; the rest have a digit, a negation or the page changed."""
    made = 0
    while made < count:
        page = random.choice(pages)
        words = _stretch(page, random)
        kind = random.choice(["digit", "negation", "page"]) if made % 2 else "true"
        if kind == "page":
            page = random.choice(pages)
        elif kind != "true":
            words = {"digit": _change_digit, "negation": _change_negation}[kind](words, random)
        # A change that happens to give other words of the same page is not a falsehood.
        if len(_letters(words)) >= 12 and (kind == "true" or _letters(words) not in _letters(page)):
            made += 1
            yield Trial(kind, _disturb(words, random), page)


def _letters(text):
    return re.sub(r"[\s|-]", "", text)


def _stretch(page, random):
    """One or two lines, or a sentence of one."""
    lines = page.splitlines()
    start = random.randrange(len(lines))
    if random.random() < 0.3:
        return "\n".join(lines[start : start + 2])
    return random.choice(re.split(r"(?<=[^\d]\.) ", lines[start]))


def _change_digit(words, random):
    digits = [match.start() for match in re.finditer(r"[0-9]", words)]
    if not digits:
        return words
    at = random.choice(digits)
    other = random.choice([str((int(words[at]) + random.randint(1, 9)) % 10), "", words[at] + "0"])
    return words[:at] + other + words[at + 1 :]


def _change_negation(words, random):
    changes = [(old, new) for old, new in _NEGATIONS + _AFFIRMATIONS if old in words]
    return words.replace(*random.choice(changes), 1) if changes else words


def _disturb(words, random):
    def sometimes(pattern, *replacements):
        return re.sub(pattern, lambda m: random.choice([m[0], m[0], *replacements]), words)

    words = sometimes(r" \| ", " ", "\t", "|")
    words = sometimes(r"\s", "  ", "\n", "\u00a0")
    words = sometimes(r"(?<=[가-힣]) (?=[가-힣])", "")
    words = sometimes(r"(?<=[가-힣]{3})(?=[가-힣])", "\n")
    words = sometimes(r"(?<=[a-z]{4})(?=[a-z]{3})", "-\n", "\u00ad")
    return sometimes("fi", "ﬁ")
