"""What an entailment model cannot tell, so that the local judge must not vouch for it.

Such a model is poor at figures, tables and duties, and takes any claim that says less than its
source for true. A reservation doubts nothing: it only leaves a claim unchecked.
"""

import re
from collections.abc import Iterator, Sequence

from core.claims.premises import Premise
from core.claims.rows import Row, flag_of, said_flag
from core.claims.rules import stated_in
from core.text.figures import figures_in, is_denied
from core.text.identifiers import has_name, names_in
from core.text.sentences import sentences
from core.text.words import holds, is_korean, is_negated, lacking, letters, plain, words

WORDS_OF_A_SECOND_TEXT = 3


def _pattern(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.IGNORECASE)


_CONDITION = _pattern(
    r"\b(?:if|unless|except|excluding|other than|provided that|subject to|as long as"
    r"|when(?! it comes)|only (?:after|for|with|by|in)|in (?:the )?(?:case|event)"
    r"|(?<=[a-z]s )who)\b[^,;.]*"
    r"|[^,.;()]*(?:경우|(?<![가-힣])[때시](?:에?[는만]?)(?![가-힣])|[하되이으다려나르니]면(?![가-힣])"
    r"|한하여|한해|제외|외에는)"
)
_EXCEPTS = _pattern(r"unless|except|excluding|other than|provided|제외|외에는")
_COORDINATED = _pattern(r", (?:and|but|while|whereas) |; | and (?=is |are )|(?<=[고며]), ")
_PART = _pattern(r", | and |; |(?<=[고며]) ")
_SUBJECT = _pattern(r"([가-힣]{2,})[은는이가](?= )")
_PARTY = _pattern(r"([가-힣]+[자사원회관인행장팀부청객])(?:[은는이가]|에게?)(?= )")
_PASSIVE = _pattern(
    r"\b(?:must|shall|may|can|to)(?: not| only)? be\b|\b(?:is|are) (?:required|mandatory)\W*$"
)
_WORD = _pattern(r" ?[^\W\d]|[.)] \w")
_EXCEPTION = _pattern(
    r"\W*(?:다만|단[, ]|except|provided|however.*\b(?:not|no|only|may|must)\b"
    r"|this does not apply)"
)
_MUST = _pattern(
    r"\b(?:must|shall|required?|requires|mandatory|ha(?:s|ve) to)\b|[어여아해돼]야|의무|반드시|필수"
)
_MAY = _pattern(r"\b(?:(?-i:may)|can|allowed|permitted)\b(?! not)|수 ?있|(?<!불)가능")
_SHOULD = _pattern(r"\b(?:should|recommend\w*|encouraged)\b|권고|권장|바람직")
_REVERSES = _pattern(r"\b(?:false|untrue|incorrect|myths?|banned|exempt|exclude\w*)\b|제외|잘못")
_BEFORE = _pattern(r"\b(?:before|prior to|in advance)\b|(?<![가-힣])[이사]?전(?:에|부터|까지)?\b")
_AFTER = _pattern(r"\b(?:after|afterwards)\b|(?<![가-힣])(?:[이사]?후|뒤)(?:에|부터)?\b")
_ALL = _pattern(r"\b(?:all|every|always)\b|모든|모두|항상")


def reservation(
    claim: str, under: str, premises: Sequence[Premise], asked: str = "", others: str = ""
) -> str | None:
    """A condition may be met by the question, `asked`. `others` are other claims' quotations."""
    quoted = "\n".join(premise.quoted for premise in premises)
    said = f"{under} {claim}"
    drawn_on = _drawn_on(claim, sentences(quoted))
    lead_ins = [premise.lead_in for premise in premises]
    found = (
        *_values(claim, premises),
        *(reason for sentence in drawn_on for reason in _conditions(claim, said, asked, sentence)),
        *(reason for sentence in drawn_on for reason in _pairings(claim, sentence)),
        *_parties(claim, " ".join(drawn_on), premises),
        *_exceptions(said, premises, others),
        *_duties(claim, " ".join(drawn_on), " ".join(lead_ins)),
        *_cells(claim, under, [row for premise in premises for row in premise.rows]),
    )
    return found[0] if found else None


def _values(claim: str, premises: Sequence[Premise]) -> Iterator[str]:
    near = plain("\n".join(f"{premise.quoted}\n{premise.titles}" for premise in premises))
    stated, printed = stated_in(claim), figures_in(near)
    # A bare number has its unit from a table's header or its sentence, unless a word follows it.
    in_table = any(premise.rows for premise in premises)
    parts = {part for m in printed.moments for part in (m.year, m.month, m.day)}
    usable = [q for q in printed.quantities if q.unit or in_table or not _WORD.match(near, q.end)]
    for quantity in stated.definite:
        twins = usable if quantity.unit else printed.quantities
        if not any(map(quantity.is_same, twins)) and (quantity.unit or quantity.value not in parts):
            yield f"{quantity.written} is not in the quoted text."
    for moment in stated.moments:
        is_clear = any(moment.is_part_of(m) and not m.is_ambiguous for m in printed.moments)
        if not is_clear and moment.written not in near:
            yield f"{moment.written} is not in the quoted text."
    yield from (f"{n} is not in the quoted text." for n in names_in(claim) if not has_name(near, n))


def _drawn_on(claim: str, texts: Sequence[str]) -> list[str]:
    """Those that hold most of the claim's words, or all of them if it is a translation."""
    if is_korean(claim) != is_korean(" ".join(texts)):
        return list(texts)
    wanted = words(claim)
    drawn_on: list[str] = []
    for text in sorted(texts, key=lambda each: len(lacking(words(claim), each))):
        rest = lacking(wanted, text)
        if not drawn_on or len(wanted) - len(rest) >= WORDS_OF_A_SECOND_TEXT:
            drawn_on.append(text)
            wanted = rest
    return drawn_on


def _conditions(claim: str, said: str, asked: str, sentence: str) -> Iterator[str]:
    """Of a sentence that lays down several things, only the clauses that the claim tells count."""
    clauses = _COORDINATED.split(sentence)
    told = " ; ".join(_drawn_on(claim, clauses))
    kinds = {quantity.kind for quantity in figures_in(said).quantities}
    for limit in figures_in(told).definite:
        is_named = limit.kind in kinds or str(limit.value) in said
        if limit.bound and not is_named:
            yield f"It leaves out: {limit.bound} {limit.written}."
    # A condition that opens the sentence, or an exception anywhere, may govern all its clauses.
    conditions = [
        found[0].strip()
        for found in _CONDITION.finditer(sentence)
        if found[0].strip() in told or found.start() < len(clauses[0]) or _EXCEPTS.search(found[0])
    ]
    for condition in conditions:
        if is_korean(said) != is_korean(sentence):
            is_kept = len(_CONDITION.findall(said)) >= len(conditions)
        else:
            wanted = words(condition)
            # A claim with no condition of its own may only share the words of the main clause.
            allowed = len(wanted) / (2 if _CONDITION.search(said) else 4)
            is_kept = len(lacking(wanted, said)) <= allowed or not lacking(wanted, asked)
        if not is_kept:
            yield f"It may leave out: {condition}."


def _pairings(claim: str, sentence: str) -> Iterator[str]:
    """The model takes any figure of a sentence for any subject of it."""
    stated, parts = stated_in(claim).definite, _PART.split(sentence)
    subject = {word for word in words(claim) if not word[0].isdigit()}
    figures = {part: figures_in(part).definite for part in parts}
    for quantity in (q for q in stated if q.unit):
        own = [part for part in parts if any(map(quantity.is_same, figures[part]))]
        rivals = [
            part
            for part in parts
            if any(q.kind == quantity.kind for q in figures[part])
            and not any(s.is_same(q) for s in stated for q in figures[part])
        ]
        if own and rivals:
            least, of_rivals = (min(len(lacking(subject, p)) for p in ps) for ps in (own, rivals))
            if of_rivals <= least:
                yield f"The quoted text may say {quantity.written} of something else."


def _parties(claim: str, quoted: str, premises: Sequence[Premise]) -> Iterator[str]:
    """The model takes any plausible party for the one that is named."""
    if is_korean(claim) != is_korean(quoted):
        if (_MUST.search(claim) or _MAY.search(claim)) and not _PASSIVE.search(claim):
            yield "Who has a duty cannot be told in translation."
        return
    near = letters(" ".join(f"{p.quoted} {p.titles} {p.lead_in}" for p in premises))
    yield from (f"{p} is not in the quoted text." for p in _PARTY.findall(claim) if p not in near)
    for party in _SUBJECT.findall(claim):
        if f"{party}에게" in quoted and party not in _SUBJECT.findall(quoted):
            yield f"In the quoted text {party} is not the one who acts."


def _exceptions(said: str, premises: Sequence[Premise], others: str) -> Iterator[str]:
    for premise in premises:
        proviso = [premise.after] * bool(_EXCEPTION.match(premise.after))
        for exception in (*proviso, *premise.exceptions):
            if exception[-20:] not in others and lacking(words(exception), said):
                yield f"It leaves out: {exception}"
        lead_in = premise.lead_in
        if _reverses(lead_in) and not _reverses(said):
            yield f"It leaves out: {lead_in}"
        elif _reverses(lead_in) and is_negated(premise.quoted):
            yield "It is a denial within a denial."


def _reverses(text: str) -> bool:
    return is_denied(text) or bool(_REVERSES.search(text))


def _duties(claim: str, quoted: str, lead_in: str) -> Iterator[str]:
    stated, printed = (
        {force for force in (_MUST, _MAY, _SHOULD) if force.search(text)}
        for text in (claim, f"{lead_in} {quoted}")
    )
    is_binding = _MUST in stated | printed
    told, written = ({o for o in (_BEFORE, _AFTER) if o.search(t)} for t in (claim, quoted))
    if told and written and told.isdisjoint(written):
        yield "It may have before for after, or the reverse."
    if _ALL.search(claim) and not _ALL.search(quoted):
        yield "The quoted text does not say that it holds for all."
    if stated and printed and is_binding and not stated <= printed and not is_negated(quoted):
        yield "It may not bind as strongly as the quoted text, or more so."


def _cells(claim: str, under: str, rows: Sequence[Row]) -> Iterator[str]:
    flag = said_flag(claim) if said_flag(claim) is not None else said_flag(under)
    if flag is not None and any(row.is_required == (not flag) for row in rows):
        yield "The row's required flag may say otherwise."
    names = names_in(claim)
    if flag is not None and names and said_flag(claim.partition(names[-1])[0]) is not None:
        # "The required field is X" says that no other is.
        alike = (cells for row in rows for cells in row.others if flag in map(flag_of, cells))
        if any(not has_name(claim, cells[0]) for cells in alike):
            yield "It may give a part of the table as the whole."
    own = "\n".join(row.text for row in rows)
    said = f"{under} {claim}"
    for row in rows:
        cells = (cell for column in range(len(row.cells)) for cell in row.others_under(column))
        foreign = [cell for cell in (*cells, *row.unticked) if not holds(own, cell)]
        if any(holds(said, cell) for cell in foreign):
            yield "It names another row or column."
        if row.unticked and is_korean(claim) != is_korean(row.text):
            yield "Ticks cannot be told apart in translation."
        if _is_in_another_column(claim, row):
            yield "A figure may be from another column."


def _is_in_another_column(claim: str, row: Row) -> bool:
    """Each column that it names must have its own figure first after that name, or before it."""
    cells = [c for c in row.cells[1:] if c.column and figures_in(c.text).definite]
    stated = figures_in(claim).definite
    named = sorted(
        (c for c in cells if words(c.column) & words(claim)),
        key=lambda cell: claim.lower().find(cell.column.split()[0].lower()),
    )
    told = [c for q in stated for c in cells if any(map(q.is_same, figures_in(c.text).definite))]
    return len(cells) > 1 and bool(told) and list(dict.fromkeys(told)) != named
