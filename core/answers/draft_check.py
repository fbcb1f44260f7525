"""Checking a model's draft claim by claim, and marking each claim where it stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.answers import marks
from core.answers.answer import Answer, Claim, Notice, Passage, Question, Related, Usage
from core.answers.attached.attribution import Attribution
from core.answers.citations import cited_passage, cited_picture, cites_a_picture, quotes_nothing
from core.answers.drafts import YES_OR_NO, Draft, Part, cut
from core.answers.quotations import unquoted_phrases
from core.answers.spending import spend
from core.answers.statements import Statement, statements_in, topic_of
from core.claims.chat_judge import UNIT_ROOM
from core.claims.checker import NO_JUDGE, ClaimChecker
from core.claims.verdicts import Case, CitedClaim, Verdict, doubted, unchecked
from core.library.library import Library
from core.library.provisions.related import dependencies_of
from core.text.words import is_korean
from core.whole.units import provisions_with_dependencies

# Far more than any table in one message has. What is beyond them is unchecked.
MAX_CLAIMS = 150
MAX_QUOTATIONS = 300
QUOTED_IN_PROBLEM = 200

_OWNS_TO_A_REMARK = re.compile(
    r"comment|remark|speaker|presenter|reviewer|\bnotes\b|메모|댓글|주석|의견|코멘트|발표자|노트",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sources:
    """All that an answer may rest on."""

    question: Question
    shown: Sequence[Passage]
    """The passages that the model was given, the latest first."""
    facts: Sequence[str] = ()
    """What tools returned besides passages."""
    has_results: bool = False
    """A plugin ran or something is handed out, so that the reply has a point without a page."""
    pictures: Sequence[Passage] = ()
    """The pages that the model has seen as pictures in this turn, as empty passages."""


@dataclass(frozen=True)
class Checked:
    answer: Answer
    """Has no text, and the notice "check_failed", if nothing in the draft is fit to show."""
    problems: Sequence[str] = ()
    """What a repair should mend, in words for the model."""
    has_conclusion: bool = False
    """It gives the yes, no or other conclusion that the question asks for."""

    @property
    def failed(self) -> bool:
        return "check_failed" in self.answer.notices

    def unless_worse(self, repaired: "Checked") -> "Checked":
        """The repair, unless it has lost the answer itself. That then stays, with its mark."""
        if self.failed or repaired.answer.declined:
            return repaired
        before, after = ([c.text for c in each.answer.claims] for each in (self, repaired))
        only_deletes_the_lead = set(after) <= set(before[1:]) and bool(before)
        drops_conclusion = self.has_conclusion and not repaired.has_conclusion
        return self if repaired.failed or only_deletes_the_lead or drops_conclusion else repaired


def rejected(problems: Sequence[str], *notices: Notice) -> Checked:
    return Checked(Answer("model", notices=(*notices, "check_failed")), problems)


@dataclass
class _Weighed:
    statement: Statement
    verdict: Verdict | None = None
    """None where there is nothing to weigh: a made-up example, or a word on what is unsaid."""
    pictures: Sequence[Passage] = ()
    """The pages whose pictures it rests on. Nothing can check those."""


class DraftChecker:
    def __init__(self, checker: ClaimChecker, library: Library) -> None:
        self._checker = checker
        self._library = library

    async def check(self, written: str, sources: Sources) -> Checked:
        draft, question = cut(written), sources.question
        quoted = await self._quotations(draft, sources)
        topic = topic_of(sources.shown, question.text, sources.facts if sources.has_results else ())
        attribution = Attribution(question.shelf)
        weighed = [_Weighed(each) for each in statements_in(draft, topic, question.text)]
        put: list[tuple[_Weighed, CitedClaim]] = []
        for each in weighed:
            statement, part = each.statement, each.statement.part
            own = [quoted[citation] for citation in part.citations if citation in quoted]
            if not _needs_a_judge(each, own, quoted, sources):
                continue
            claim = CitedClaim(statement.claim, own, statement.above, part.calculations)
            if reason := attribution.wrong_side(claim.text, own):
                each.verdict = doubted("unsupported", reason, own)
            elif len(put) < MAX_CLAIMS:
                put.append((each, attribution.on_its_side(claim)))
            else:
                each.verdict = unchecked(f"The answer has more than {MAX_CLAIMS} claims.", own)
        rules = await provisions_with_dependencies(
            list(quoted.values()), question.in_reach, self._library, UNIT_ROOM
        )
        asked = (question.text, question.earlier or "")

        async def related_to(passages: Sequence[Passage]) -> Sequence[Related]:
            return (await dependencies_of(passages, question.in_reach, self._library)).related

        case = Case(
            *asked,
            draft.text,
            sources.shown,
            sources.facts,
            provisions=rules,
            related_to=related_to,
        )
        verdicts = await self._checker.check([claim for _, claim in put], case)
        for (each, _), verdict in zip(put, verdicts, strict=True):
            each.verdict = _unless_misleading(each.statement, verdict, attribution, sources)
        return _outcome(draft, weighed, sources)

    async def _quotations(self, draft: Draft, sources: Sources) -> dict[str, Passage]:
        """By citation, for those that are on their page."""
        for part in draft.parts:
            part.citations = [c for c in part.citations if not quotes_nothing(c)]
        citations = list(dict.fromkeys(c for part in draft.parts for c in part.citations))
        citations = [citation for citation in citations if not cites_a_picture(citation)]
        quoted = {}
        for citation in citations[:MAX_QUOTATIONS]:
            if found := await cited_passage(
                citation, sources.question, sources.shown, self._library
            ):
                quoted[citation] = found
        spend(Usage(quotations=len(citations), valid_quotations=len(quoted)))
        return quoted


def _needs_a_judge(
    weighed: _Weighed, own: Sequence[Passage], quoted: dict[str, Passage], sources: Sources
) -> bool:
    """If not, `weighed` is given whatever verdict it has without one."""
    statement, citations = weighed.statement, weighed.statement.part.citations
    if pictures := [cited_picture(c, sources.pictures) for c in citations if cites_a_picture(c)]:
        if all(pictures):
            weighed.pictures = [picture for picture in pictures if picture]
            weighed.verdict = unchecked("It rests on a picture.")
        else:
            unseen = "You have not seen that picture in this turn. Look at it, or cite text."
            weighed.verdict = doubted("unsupported", unseen)
    elif forged := [citation for citation in citations if citation not in quoted]:
        reason = (
            f"[[{forged[0][:QUOTED_IN_PROBLEM]}]]: that passage does not have these exact words, "
            "or they are cut off from a figure or a negation beside them."
        )
        weighed.verdict = doubted("unsupported", reason, own)
    elif statement.kind == "example":
        weighed.verdict = _invented_field(statement.claim, [*own, *sources.shown], sources)
    else:
        return statement.kind == "claim"
    return False


def _invented_field(example: str, passages: Sequence[Passage], sources: Sources) -> Verdict | None:
    """An example's values may be made up, but the names of its fields may not."""
    texts = [*(passage.page.text for passage in passages), *sources.facts, sources.question.text]
    printed = re.sub(r"\s", "", "".join(texts))  # A name may wrap on its page.
    invented = [n for n in re.findall(r'"([A-Za-z_][\w-]*)"\s*:', example) if n not in printed]
    return doubted("unsupported", f"No passage has the field {invented[0]}.") if invented else None


def _unless_misleading(
    statement: Statement, verdict: Verdict, attribution: Attribution, sources: Sources
) -> Verdict:
    """A claim that follows may still give words to the document that are not its own."""
    claim, quotations = statement.claim, verdict.quotations
    verdict = replace(verdict, is_conclusion=verdict.is_conclusion or bool(YES_OR_NO.match(claim)))
    if verdict.status != "checked":
        return verdict
    reason = attribution.wrong_side(claim, quotations)
    is_remark = any(block.aside for passage in quotations for block in passage.blocks)
    if is_remark and not _OWNS_TO_A_REMARK.search(claim):
        reason = "That is a comment or a speaker's note, not the document's word: say so."
    pages = "\n".join([*(p.page.text for p in quotations), *sources.facts])
    for phrase in unquoted_phrases(claim, f"{pages}\n{sources.question.text}"):
        if is_korean(phrase) == is_korean("".join(p.text for p in quotations)):
            reason = f'"{phrase}" stands in quotation marks but is in no cited passage.'
    if reason is None:
        return verdict
    return replace(doubted("unsupported", reason, quotations), is_conclusion=verdict.is_conclusion)


def _outcome(draft: Draft, weighed: Sequence[_Weighed], sources: Sources) -> Checked:
    answer = _marked(draft, weighed)
    problems = [
        f'"{each.statement.part.text[:QUOTED_IN_PROBLEM]}": {each.verdict.reason}'
        for each in weighed
        if each.verdict and each.verdict.status == "doubted"
    ]
    if not _is_fit_to_show(draft, answer, bool(weighed), sources):
        return rejected(problems or ["It states nothing that a cited passage supports."])
    has_conclusion = any(each.verdict and each.verdict.is_conclusion for each in weighed)
    return Checked(answer, list(dict.fromkeys(problems)), has_conclusion)


def _marked(draft: Draft, weighed: Sequence[_Weighed]) -> Answer:
    passages: list[Passage] = []
    pictured: list[Passage] = []
    claims: list[Claim] = []
    set_marks: list[tuple[Part, str]] = []
    for each in weighed:
        part, verdict = each.statement.part, each.verdict
        if verdict is None:
            if each.statement.kind == "example":
                set_marks.append((part, marks.EXAMPLE))
            elif not draft.declined:
                set_marks.append((part, marks.UNCHECKED))
            continue
        # The quotation of a claim that is not checked is listed too, for the reader to compare.
        passages += [passage for passage in verdict.quotations if passage not in passages]
        pictured += [picture for picture in each.pictures if picture not in pictured]
        numbers = sorted({passages.index(passage) + 1 for passage in verdict.quotations})
        is_checked = verdict.status == "checked"
        cited = tuple(numbers) if is_checked else ()
        claims.append(Claim(part.text, is_checked, cited, verdict.status))
        signs = [marks.from_picture(pictured.index(picture) + 1) for picture in each.pictures]
        set_marks.append((part, " ".join(signs or _signs(verdict, numbers))))
    lacks_judge = any(each.verdict and each.verdict.reason == NO_JUDGE for each in weighed)
    return Answer(
        "model",
        text=marks.with_marks(draft, set_marks),
        passages=tuple(passages),
        claims=tuple(claims),
        grounded=bool(passages) and all(c.supported for c in claims) and not draft.declined,
        declined=draft.declined,
        notices=("no_judge",) if lacks_judge else (),
        pictured=tuple(pictured),
    )


def _signs(verdict: Verdict, numbers: Sequence[int]) -> list[str]:
    quotations = verdict.quotations
    # A claim that rests on the library too has said which part is whose.
    is_from_file = bool(quotations) and all(p.edition.is_attachment for p in quotations)
    if verdict.status != "checked":
        mark = marks.DOUBTED if verdict.status == "doubted" else marks.unchecked(numbers)
        return [mark, *[marks.FROM_FILE] * (is_from_file and verdict.status == "unchecked")]
    kinds = {
        marks.APPLIED: verdict.is_applied,
        marks.CALCULATED: verdict.is_calculated,
        marks.FROM_FILE: is_from_file,
        marks.FROM_TOOL: verdict.is_from_tool,
    }
    return [*(f"[{number}]" for number in numbers), *(mark for mark in kinds if kinds[mark])]


def _is_fit_to_show(draft: Draft, answer: Answer, says_something: bool, sources: Sources) -> bool:
    if draft.declined or sources.has_results:
        return True
    if answer.claims:
        return bool(answer.passages or answer.pictured) or any(c.supported for c in answer.claims)
    asks_back = answer.text.endswith("?")
    return bool(answer.text) and (draft.is_chat or asks_back or says_something)
