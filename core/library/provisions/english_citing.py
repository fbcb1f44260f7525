"""How English rules cite: Rule 3.2.1(a) and (b), subsection (2), section 12 of the Archives Act."""

import re
from collections.abc import Iterator, Sequence

from core.library.provisions.mentions import Mention, between
from core.library.provisions.numbers import ROMAN
from core.library.provisions.tree import Bearing

_DIVISIONS = "chapter|part|schedule|annex|appendix|app"
_UNITS = "rule|section|paragraph|article|clause|regulation|point"
_SHORT_WORDS = {"art": "article", "s": "section", "§": "section", "§§": "section"}
_SHORT_WORDS |= {"reg": "regulation", "para": "paragraph"}
_WORD = rf"(?i:(?:sub-? ?)?(?:{_UNITS})|{_DIVISIONS})"
_YEAR = r"(?:19|20)\d\d\b"
_NUMBER = (
    rf"(?!{_YEAR})"
    r"(?:[A-Z]?\d{1,4}(?:[A-Z]{1,2}|[a-z])?(?:\.\d{1,3}[A-Z]{0,2})*|[IVX]{1,6})(?![\w%/]|[.,]\d)"
)
# 5-2 is one number after a singular word or before a mark, and otherwise a range.
_HYPHENATED = re.compile(rf"\b({_WORD} \d{{1,3}}(?=-\d)|\d{{1,3}}(?=-\d{{1,3}}\())-")
_MARKS = r"(?: ?\((?:\d{1,2}[A-Za-z]?|[a-z]{1,2}|[ivx]{1,6}|[A-Z])\))"
_POINT = re.compile(rf",? points? (?P<marks>{_MARKS}+)(?! of (?:{_WORD}) )")
_FIRST = re.compile(
    r"(?<![\w.’'])(?:"
    # A rulebook is cited by its initials, with or without the word.
    rf"(?:(?P<initials>(?!{_WORD}[sS]? )[A-Z]{{3,6}}),? (?![A-Z][A-Z])(?:Rulebook,? )?)?"
    rf"(?:(?P<word>{_WORD}[sS]? |§§? ?|(?i:art|reg|para)s?(?:\. ?| )|ss?\. ?)"
    r"(?=[\d(IVX]|[A-Z]\d)|(?=[A-Z]?\d+[A-Z]?\.\d))"
    rf"(?P<number>{_NUMBER})?(?P<marks>{_MARKS}*)"
    rf"|(?P<lead>(?i:in|under|to|with|of|by|from|notwithstanding|despite)) (?P<bare>{_MARKS}+))"
)
_TITLE = r"(?: \([^()]{5,60}\))?"
_NEXT = re.compile(
    rf"{_TITLE}(?:,? (?:and/or|and|or) |, ?|(?P<range> to | through | ?[–-] ?))"
    rf"(?:(?P<word>{_WORD})s? )?(?=[\d(IVX]|A\d)(?P<number>{_NUMBER})?(?P<marks>{_MARKS}*)"
    r"(?! (?:(?i:business |calendar )?(?:day|month|year)s?|per ?cent)\b)"
)
_WITHIN = re.compile(
    rf",? (?:of|to|in) (?:(?P<word>{_WORD}) (?=[A-Z\d(])(?P<number>{_NUMBER})?(?P<marks>{_MARKS}*)"
    r"(?<! )|the (?P<only>Schedule|Annex)\b(?! \d))"
)
_CAPITALISED = r"[A-Z][\w’'&-]*"
_EUROPEAN = (
    r"(?:Regulation|Directive|Decision) (?:\((?:EU|EC|EEC)\) )?(?:No\.? )?\d+/\d+(?:/[A-Z]{2,3})?"
)
# The full name of a law, which needs no "of" to be known as one.
INSTRUMENT = (
    rf"{_EUROPEAN}|(?!The )(?:(?:{_CAPITALISED}|\([A-Z][\w ]*\)) (?:(?:and|of|on|for) )?){{1,8}}"
    rf"(?:Act|Regulations|Order|Rules|Code) {_YEAR}"
)
_INSTRUMENT = re.compile(INSTRUMENT)
_NAMED_BEFORE = re.compile(rf"\b({INSTRUMENT})(?: |, (?=ss?\.))(?=ss?\.|{_WORD})")
_OF_DOCUMENT = re.compile(
    rf"{_TITLE}(?: above| below)?,? (?:of|(?=in (?:the )?[A-Z]{{3}})in) (?:the )?"
    rf"(?P<name>{INSTRUMENT}|(?:that|those|such|{_YEAR}) {_CAPITALISED}|[A-Z]{{3,6}}(?= and )"
    rf"|(?!Th(?:is|ese)\b){_CAPITALISED}"
    rf"(?: (?:(?:and|of|on|for) )?(?!{_WORD}s? (?!{_YEAR})\(?\d|[A-Z]{{3,6}} (?:Rule|\d+\.))"
    rf"(?:No\.|{_CAPITALISED}|\(?\d+\)?(?![.\d]\d)))*)"
    r"(?P<initials> \((?:the )?[\"“]?[A-Z]{2,6}[\"”]?\))?"
    rf"| (?P<bare>thereof|{INSTRUMENT}|[A-Z]{{3,6}}\b(?!,? (?:[A-Z]{{2}}|{_WORD}|\d)))"
)
# A path such as 3.2.1.Guidance numbers its line, and cites nothing.
_GOES_ON = re.compile(r"\.[(A-Z]")
_OF_THIS = re.compile(rf"{_TITLE},? (?:above|below|hereof|of th(?:is|ese))\b")
_OVERRIDES_AFTER = re.compile(
    r"(?: above| below)? (?:(?:does|do|shall|will) not apply|(?:is|are) disapplied)"
)
_BEFORE = r"(?: (?:the )?(?:provisions?|requirements?|anything) (?:of|in))? ?$"
_OVERRIDES_BEFORE = re.compile(
    rf"(?i:notwithstanding|despite|derogation from|exempt(?:ed)? from"
    rf"|(?:need not|not required to) comply with){_BEFORE}"
)
_YIELDS_BEFORE = re.compile(
    rf"(?i:subject to|(?:except|save) as (?:otherwise )?"
    rf"(?:provided|set out|permitted)(?: for)? (?:in|by|under)){_BEFORE}"
)
_LOOK_BACK = 60

# A number and the marks in brackets after it: ("3.2.1", "a", "ii"). The number may be empty.
Path = tuple[str, ...]


def english_mentions(text: str, standing_in: Sequence[str] = ()) -> list[Mention]:
    """`standing_in` are the labels of the text's provision and those above it, innermost first."""
    text = _HYPHENATED.sub(r"\1.", text)
    named_before = {match.end(): match[1] for match in _NAMED_BEFORE.finditer(text)}
    mentions: list[Mention] = []
    end = 0
    for first in _FIRST.finditer(text):
        path = _path(first["number"], first["marks"] or first["bare"])
        is_bare_number = not (first["word"] or first["initials"] or first["bare"])
        # "2.5" alone is an amount.
        if first.start() < end or path == ("",) or (is_bare_number and path[0].count(".") < 2):
            continue
        if is_bare_number and _GOES_ON.match(text, first.end()):
            continue
        start = first.start("bare") if first["bare"] else first.start()
        word = _word(first["word"] or "")
        end = first.end()
        if path[0].isalpha() and word not in _DIVISIONS.split("|"):
            continue  # "the rule I follow"
        if point := _POINT.match(text, end):
            path, end = (*path, *_path(None, point["marks"])[1:]), point.end()
        listed = [(start, end, path), *_listed_after(text, end, path, word)]
        end = listed[-1][1]
        stem: Path = ()
        divisions: list[str] = []
        while within := _WITHIN.match(text, end):
            outer = _word(within["word"] or within["only"])
            above = _path(within["number"], within["marks"])
            if within[0].startswith((" to", " in")) and not _is_annex(outer):
                break
            end = within.end()
            if outer in _DIVISIONS.split("|"):
                divisions.insert(0, _label(outer, above))
            elif "." not in path[0]:  # "point (a) of paragraph 1" is paragraph 1(a)
                word, stem = outer, (*above, *filter(None, stem))
        end, document = _document_after(text, end, named_before.get(start) or first["initials"])
        bearing = _bearing(text, start, end)
        around = () if document else standing_in
        is_in_title = text[start:end].startswith(("PART ", "CHAPTER "))
        is_own = not document and (is_in_title or _OF_THIS.match(text, end))
        for a, b, each in listed:
            whole = (*stem, *filter(None, each)) if stem else each
            mentions.append(
                Mention(
                    a,
                    end if b == listed[-1][1] else b,
                    _labels(word, whole, divisions, around),
                    document,
                    bearing,
                    is_relative=not whole[0] and not divisions,
                    word="" if is_own or not whole[0] else _unit(word, divisions),
                )
            )
    return [mention for mention in mentions if mention.labels]


def _document_after(text: str, end: int, named_before: str | None) -> tuple[int, str]:
    """Where the mention ends, and the document that it names."""
    match = None if named_before else _OF_DOCUMENT.match(text, end)
    if match is None:
        return end, named_before or ""
    name = match["bare"] or match["name"] + (match["initials"] or "")
    if name.startswith(("that ", "those ", "thereof")):
        kind = name.partition(" ")[2]
        earlier = [found for found in _INSTRUMENT.findall(text, 0, end) if kind in found]
        name = earlier[-1] if earlier else name
    return (end, "") if re.search("[’']s", name) else (match.end(), name)


def _unit(word: str, divisions: Sequence[str]) -> str:
    """A number with only a rulebook's initials is a rule. A schedule counts its own paragraphs."""
    return "schedule" if divisions and _is_annex(divisions[0].split()[0]) else word or "rule"


def _path(number: str | None, marks: str | None) -> Path:
    return (number or "", *re.findall(r"\w+", marks or ""))


def _listed_after(text: str, end: int, last: Path, word: str) -> Iterator[tuple[int, int, Path]]:
    while (match := _NEXT.match(text, end)) and (match["number"] or match["marks"]):
        path = _path(match["number"], match["marks"])
        if match["word"] and (_word(match["word"]) != word or not path[0]):
            return
        is_alike = ("." in path[0], path[0].isalpha()) == ("." in last[0], last[0].isalpha())
        if path[0] and not (last[0] and is_alike):
            return
        if not path[0]:
            # "(2)(b) or (c)": the new mark takes the place of the last one of its kind.
            alike = [n for n in range(1, len(last)) if _are_alike(last[n], path[1])]
            if not alike:
                return
            path = (*last[: alike[-1]], *path[1:])
        start = match.start(next(part for part in ("word", "number", "marks") if match[part]))
        end = match.end()
        if match["range"] and path[:-1] == last[:-1]:
            inner = between(last[-1], path[-1])
            yield from ((start, end, (*path[:-1], each)) for each in inner)
        yield start, end, path
        last = path


def _are_alike(mark: str, other: str) -> bool:
    if mark[0].isdigit() or other[0].isdigit():
        return mark[0].isdigit() == other[0].isdigit()
    are_neighbours = len(mark + other) == 2 and 0 < ord(other) - ord(mark) < 3
    return are_neighbours or (mark.isupper(), mark in ROMAN) == (other.isupper(), other in ROMAN)


def _word(written: str) -> str:
    word = re.sub(r"(?<=^sub)[- ]+|(?<=.)s$", "", written.strip(" .").lower())
    return _SHORT_WORDS.get(word, word)


def _is_annex(word: str) -> bool:
    return word.lower() in ("schedule", "annex", "appendix", "app")


def _label(word: str, path: Path) -> str:
    marks = "".join(f"({mark})" for mark in path[1:])
    if word in _DIVISIONS.split("|") and "." not in path[0]:
        return f"{word.title()} {path[0]}{marks}".strip()
    if word == "article" and path[0]:
        return f"Article {path[0]}{marks}"
    return f"{'§' * bool(path[0] and '.' not in path[0])}{path[0]}{marks}"


def _labels(
    word: str, path: Path, divisions: Sequence[str], around: Sequence[str]
) -> tuple[str, ...]:
    label = _label(word, path)
    as_mark = "".join(f"({mark})" for mark in path if mark)
    if divisions:
        whole = " ".join(divisions)
        if not path[0]:
            return (whole + label,)
        if whole[0].isdigit():
            return (label if "." in label else whole + as_mark,)
        # Sections are numbered through all the parts of an act, or of a schedule.
        through = f"{divisions[0]} {label}" if _is_annex(whole.split()[0]) else label
        return (f"{whole} {label}", through, *[label] * ("." in label))
    if not path[0]:
        # A chapter's number stands above those of its rules, and no list is its own.
        return tuple(
            above + label
            for above in around
            if above == around[0] or "." not in around[0] or "." in above
        )
    within = [f"{above} {label}" for above in around if not above[0].isdigit() and "§" not in above]
    if word.endswith(("paragraph", "point")) and "." not in path[0]:
        notes = [
            re.sub(r"(?<=[a-z]) \d+$", f" {label[1:]}", above)
            for above in around
            if above[0].isdigit()
        ]
        marked = [above + as_mark for above in around if above.startswith("Article")]
        return (
            *(note for note in notes if note.endswith(f" {label[1:]}")),
            *marked,
            *within,
            label,
        )
    return (*within, label) if word in ("chapter", "part") else (label, *within)


def _bearing(text: str, start: int, end: int) -> Bearing:
    before = text[max(start - _LOOK_BACK, 0) : start]
    if _OVERRIDES_BEFORE.search(before) or _OVERRIDES_AFTER.match(text, end):
        return "overrides"
    return "yields" if _YIELDS_BEFORE.search(before) else "refers"
