"""Checking a model's draft claim by claim, and marking each claim where it stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.answers import marks
from core.answers.answer import Answer, Claim, Notice, Passage, Usage
from core.answers.citations import cited_passage, cited_picture, cites_a_picture, quotes_nothing
from core.answers.drafts import Draft, Part, cut
from core.answers.evidence import (
    MODELS_VERDICT,
    NO_SOURCE,
    Evidence,
    EvidenceFinder,
    Sources,
    from_pictures,
    lacking,
    text_of,
)
from core.answers.figures import identifiers_in, unsupported_figures
from core.answers.spending import spend
from core.answers.statements import Statement, statements_in
from core.answers.support.checker import ClaimChecker
from core.library.library import Library

# Far more than any table in one message has. What is beyond them is marked as not verified.
MAX_CLAIMS = 150
MAX_QUOTATIONS = 300
QUOTED_IN_PROBLEM = 200

# Without evidence where there is nothing to weigh: a made-up example, or a word on what is unsaid.
Weighed = tuple[Statement, Evidence | None]


@dataclass(frozen=True)
class Checked:
    answer: Answer
    """Has no text, and the notice "check_failed", if nothing in the draft is fit to show."""
    problems: Sequence[str] = ()
    """What a repair should mend, in words for the model."""

    @property
    def failed(self) -> bool:
        return "check_failed" in self.answer.notices


def rejected(problems: Sequence[str], *notices: Notice) -> Checked:
    return Checked(Answer("model", notices=(*notices, "check_failed")), problems)


class DraftChecker:
    def __init__(self, checker: ClaimChecker, library: Library) -> None:
        self._checker = checker
        self._library = library

    async def check(self, written: str, sources: Sources) -> Checked:
        draft = cut(written)
        for part in draft.parts:
            part.citations = [c for c in part.citations if not quotes_nothing(c)]
        citations = list(dict.fromkeys(c for part in draft.parts for c in part.citations))
        citations = [citation for citation in citations if not cites_a_picture(citation)]
        quoted = {
            citation: passage
            for citation in citations[:MAX_QUOTATIONS]
            if (
                passage := await cited_passage(
                    citation, sources.question, sources.shown, self._library
                )
            )
        }
        weighed = await self._weigh(draft, quoted, sources)
        answer = _marked(draft, weighed, sources)
        problems = [
            f'"{statement.part.text[:QUOTED_IN_PROBLEM]}": {evidence.support.reason}'
            f" {evidence.support.advice}".rstrip()
            for statement, evidence in weighed
            if evidence and not evidence.holds and self._can_be_mended(evidence, sources)
        ]
        if not _is_fit_to_show(draft, answer, weighed, sources):
            problems = problems or ["It states nothing that a passage supports."]
            answer = rejected(problems).answer
        spend(Usage(quotations=len(citations), valid_quotations=len(quoted)))
        return Checked(answer, list(dict.fromkeys(problems)))

    async def _weigh(
        self, draft: Draft, quoted: dict[str, Passage], sources: Sources
    ) -> list[Weighed]:
        finder = EvidenceFinder(self._checker, sources, list(quoted.values()))
        known: dict[tuple[str, ...], Evidence] = {}
        weighed: list[Weighed] = []
        for statement in statements_in(draft, _topic(sources), sources.question.text):
            citations = statement.part.citations
            own = [quoted[citation] for citation in citations if citation in quoted]
            key = (statement.claim, statement.above, *citations)
            evidence: Evidence | None
            if pictures := [citation for citation in citations if cites_a_picture(citation)]:
                evidence = from_pictures([cited_picture(c, sources.pictures) for c in pictures])
            elif forged := [citation for citation in citations if citation not in quoted]:
                evidence = lacking(
                    f"[[{forged[0][:QUOTED_IN_PROBLEM]}]]: that passage does not have these exact "
                    "words, or they are cut off from a figure or a negation beside them.",
                    own,
                )
            elif statement.kind == "silence":
                evidence = None
            elif statement.kind == "example":
                evidence = await _of_example(statement, own, finder, sources)
            elif key in known:
                evidence = known[key]
            elif len(known) >= MAX_CLAIMS:
                evidence = lacking(f"The answer has more than {MAX_CLAIMS} claims.")
            else:
                nearby = [quoted[c] for c in _nearby(draft, statement.part) if c in quoted]
                evidence = await finder.under(statement.above).weigh(statement.claim, own, nearby)
                known[key] = evidence
            weighed.append((statement, evidence))
        return weighed

    def _can_be_mended(self, evidence: Evidence, sources: Sources) -> bool:
        if evidence.pictures or evidence.support.reason == MODELS_VERDICT:
            return False
        # No rewording lets rules alone tell whether "It is done" follows from a plugin's word.
        is_about_results = sources.has_results and evidence.support.reason == NO_SOURCE
        return self._checker.is_ready or not is_about_results


def _topic(sources: Sources) -> str:
    printed = "\n".join(passage.text for passage in sources.shown)
    asked = re.findall(r"\d[\d,.]*\d|\d", sources.question.text)
    figures = (figure for figure in asked if not unsupported_figures(figure, printed))
    headings = (f"{p.edition.document}\n{p.context}" for p in sources.shown)
    facts = sources.facts if sources.has_results else ()
    return "\n".join([*identifiers_in(printed), *figures, *headings, *facts])


def _nearby(draft: Draft, part: Part) -> list[str]:
    """Writers often cite once for a whole paragraph: after it, or in the line that leads in."""
    cited = [other for other in draft.parts if other.citations]
    after = (o for o in cited if o.start > part.start and o.paragraph == part.paragraph)
    before = (
        other
        for other in reversed(cited)
        if other.start < part.start
        and (other.paragraph == part.paragraph or other.text.endswith(":"))
    )
    source = next(after, None) or next(before, None)
    return source.citations if source else []


async def _of_example(
    example: Statement, own: Sequence[Passage], finder: EvidenceFinder, sources: Sources
) -> Evidence | None:
    """None for one that is made up. Its values may be, but the names of its fields may not."""
    if own and (evidence := await finder.weigh(example.claim, own, ())).holds:
        return evidence
    names = re.findall(r'"([A-Za-z_][\w-]*)"\s*:', example.claim)
    pages = (passage.page.text for passage in (*own, *sources.shown))
    printed = re.sub(r"\s", "", "".join([*pages, *sources.facts]))  # A name may wrap on its page.
    if invented := [name for name in names if name not in printed]:
        return lacking(f"No passage has the field {invented[0]}.")
    return None


def _marked(draft: Draft, weighed: Sequence[Weighed], sources: Sources) -> Answer:
    passages: list[Passage] = []
    pictured: list[Passage] = []
    claims: list[Claim] = []
    set_marks: list[tuple[Part, str]] = []
    missing: list[str] = []
    for statement, evidence in weighed:
        part = statement.part
        if evidence is None:
            if statement.kind == "example":
                set_marks.append((part, marks.EXAMPLE))
            elif not draft.declined:
                set_marks.append((part, marks.UNCHECKED))
            continue
        if evidence.pictures:
            pictured += [picture for picture in evidence.pictures if picture not in pictured]
            signs = (marks.from_picture(pictured.index(p) + 1) for p in evidence.pictures)
            claims.append(Claim(part.text, supported=False))
            set_marks.append((part, " ".join(signs)))
            continue
        # The quotation of a claim that failed is listed too, so that the reader can compare them.
        passages += [passage for passage in evidence.passages if passage not in passages]
        numbers = sorted({passages.index(p) + 1 for p in evidence.passages if evidence.holds})
        claims.append(Claim(part.text, evidence.holds, tuple(numbers)))
        set_marks.append((part, _mark(evidence, numbers)))
        if not evidence.holds:
            missing += unsupported_figures(statement.claim, text_of(evidence.passages))
    is_complete = all(e.support.complete for _, e in weighed if e and e.holds)
    return Answer(
        "model",
        text=marks.with_marks(draft, set_marks),
        passages=tuple(passages),
        claims=tuple(claims),
        grounded=bool(passages) and all(c.supported for c in claims) and not draft.declined,
        declined=draft.declined,
        unsupported=tuple(dict.fromkeys(missing)),
        notices=() if is_complete or not passages else ("quotations_only",),
        pictured=tuple(pictured),
        picture_claims=sum(bool(evidence and evidence.pictures) for _, evidence in weighed),
    )


def _mark(evidence: Evidence, numbers: Sequence[int]) -> str:
    if not evidence.holds:
        return marks.UNSUPPORTED
    signs = [f"[{number}]" for number in numbers]
    signs += [marks.CALCULATED] if evidence.support.calculated else []
    signs += [marks.FROM_FILE] if _rests_on_files_alone(evidence) else []
    signs += [marks.FROM_TOOL] if evidence.uses_facts else []
    return " ".join(signs)


def _rests_on_files_alone(evidence: Evidence) -> bool:
    """A claim that rests on the library too has said which part is whose."""
    return bool(evidence.passages) and all(p.edition.is_attachment for p in evidence.passages)


def _is_fit_to_show(
    draft: Draft, answer: Answer, weighed: Sequence[Weighed], sources: Sources
) -> bool:
    if draft.declined or sources.has_results:
        return True
    if answer.claims:
        return bool(answer.passages or answer.pictured) or any(
            claim.supported for claim in answer.claims
        )
    asks_back = answer.text.endswith("?")
    return bool(answer.text) and (draft.is_chat or asks_back or bool(weighed))
