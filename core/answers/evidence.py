"""Deciding what one claim rests on: its own quotations, ones that code finds, or a tool's word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.answers.answer import Passage, Question
from core.answers.attached.attribution import SIDES, Attribution, Clause, side_of
from core.answers.drafts import YES_OR_NO
from core.answers.figures import unsupported_figures, unsupported_quotations
from core.answers.support.checker import ClaimChecker, Support
from core.answers.support.text import is_korean, is_negated, words

# Rules alone pass any sentence that has no figure. Where the model did not choose the source
# either, this share of the claim's words must at least stand in it.
SHARED_WORDS = 0.75
# Among many figures, almost any number is the sum or difference of two.
MAX_FOR_CALCULATION = 4

NO_SOURCE = "It cites nothing, and no passage that you were given says it."
MODELS_VERDICT = "It is the model's own conclusion, which no quotation can prove."
_MIXES_SIDES = (
    "Say what the library says and what the asker's file says in a sentence each, and cite each."
)
_WRONG_SIDE = {
    "library": 'That passage is from the asker\'s file, not the library. Write "Your file says".',
    "file": "That passage is from the library, not from the asker's file.",
}
_OWNS_TO_A_REMARK = re.compile(
    r"comment|remark|speaker|presenter|reviewer|\bnotes\b|메모|댓글|주석|의견|코멘트|발표자|노트",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sources:
    """All that an answer may rest on. The question is there to be read, and supports nothing."""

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
class Evidence:
    support: Support
    passages: Sequence[Passage] = ()
    uses_facts: bool = False
    pictures: Sequence[Passage] = ()
    """The pages whose pictures the claim rests on. Nothing can check it, so it does not hold."""

    @property
    def holds(self) -> bool:
        return self.support.verdict == "follows"


def lacking(reason: str, passages: Sequence[Passage] = ()) -> Evidence:
    return Evidence(Support("unsupported", reason), passages)


def from_pictures(cited: Sequence[Passage | None]) -> Evidence:
    """None stands for a picture that the model cites without having seen it."""
    pictures = [picture for picture in cited if picture]
    if len(pictures) < len(cited):
        return lacking("You have not seen that picture in this turn. Look at it, or cite text.")
    return Evidence(Support("unsupported", "It rests on a picture."), pictures=pictures)


def text_of(passages: Sequence[Passage]) -> str:
    """The passages' whole paragraphs and rows, with their headings and their documents' names."""
    return "\n".join(
        f"{passage.edition.document}\n{block.context}\n{block.text}"
        for passage in passages
        for block in passage.blocks
    )


class EvidenceFinder:
    """Serves one draft."""

    def __init__(
        self, checker: ClaimChecker, sources: Sources, cited: Sequence[Passage], above: str = ""
    ) -> None:
        """`cited` are the quotations of the whole draft, which a calculation may draw on."""
        self._checker = checker
        self._sources = sources
        self._cited = cited
        self._above = above
        shelf = sources.question.shelf
        self._attribution = Attribution(shelf) if shelf.has_attachments else None

    def under(self, heading: str) -> "EvidenceFinder":
        """For the claims that stand under a heading of the draft."""
        return EvidenceFinder(self._checker, self._sources, self._cited, heading)

    async def weigh(
        self, claim: str, own: Sequence[Passage], nearby: Sequence[Passage]
    ) -> Evidence:
        """`own` are the claim's quotations, and `nearby` those of the sentence beside it."""
        opening = YES_OR_NO.match(claim)
        claim = claim[opening.end() :] if opening else claim
        if not re.search(r"\w", claim):
            return lacking("Say in the same sentence what is so, or what is not.", own)
        if self._attribution:
            evidence = await self._of_each_side(self._attribution, claim, own, nearby)
        else:
            evidence = await self._of_claim(claim, own, nearby)
        if evidence.holds and (reason := self._misleads(claim, evidence)):
            return lacking(reason, own)
        if evidence.holds and opening and await self._belies(bool(opening["yes"]), claim, evidence):
            return lacking("The quotation does not bear out this yes or no: leave it out.", own)
        return evidence

    async def _of_claim(
        self, claim: str, own: Sequence[Passage], nearby: Sequence[Passage]
    ) -> Evidence:
        evidence = await (self._of_cited(claim, own) if own else self._of_uncited(claim, nearby))
        if not evidence.holds and evidence.support.verdict != "conflicts":
            return await self._of_calculation(claim, own) or evidence
        return evidence

    async def _of_each_side(
        self,
        attribution: Attribution,
        claim: str,
        own: Sequence[Passage],
        nearby: Sequence[Passage],
    ) -> Evidence:
        """The library and the asker's file are never read as one source."""
        if (clauses := attribution.clauses(claim)) is None:
            return lacking(MODELS_VERDICT if attribution.is_verdict(claim) else _MIXES_SIDES, own)
        found = [await self._of_clause(clause, own, nearby) for clause in clauses]
        if failed := next((evidence for evidence in found if not evidence.holds), None):
            return replace(failed, passages=own)
        support = Support(
            "follows",
            calculated=any(evidence.support.calculated for evidence in found),
            complete=all(evidence.support.complete for evidence in found),
        )
        passages = [passage for evidence in found for passage in evidence.passages]
        return Evidence(support, passages, any(evidence.uses_facts for evidence in found))

    async def _of_clause(
        self, clause: Clause, own: Sequence[Passage], nearby: Sequence[Passage]
    ) -> Evidence:
        """One that names neither side rests on the library if it can, and else on the file."""
        evidence = lacking(_WRONG_SIDE[clause.side or "library"])
        for side in [clause.side] if clause.side else SIDES:
            own_here, nearby_here, shown, cited = (
                [passage for passage in passages if side_of(passage) == side]
                for passages in (own, nearby, self._sources.shown, self._cited)
            )
            if own and not own_here:
                continue
            # No tool takes its facts from the asker's file.
            facts = self._sources.facts if side == "library" else ()
            sources = replace(self._sources, shown=shown, facts=facts)
            finder = EvidenceFinder(self._checker, sources, cited, self._above)
            if (evidence := await finder._of_claim(clause.text, own_here, nearby_here)).holds:
                break
        return evidence

    async def _of_cited(self, claim: str, own: Sequence[Passage]) -> Evidence:
        if _is_bare_figure(claim) and _is_only_figure_of(claim, own):
            return Evidence(Support("follows", complete=self._checker.is_ready), own)
        evidence = await self._check(claim, own)
        # A tool may supply a figure that the page lacks, but cannot outvote the page.
        lacks = set(unsupported_figures(claim, text_of(own)))
        supplied = lacks - set(unsupported_figures(claim, "\n".join(self._sources.facts)))
        if evidence.holds or not self._sources.facts:
            return evidence
        if supplied or evidence.support.verdict != "conflicts":
            return await self._check(claim, own, self._sources.facts)
        return evidence

    async def _of_uncited(self, claim: str, nearby: Sequence[Passage]) -> Evidence:
        facts = self._sources.facts
        if facts and _is_sound(claim, evidence := await self._check(claim, (), facts), facts):
            return evidence
        if nearby and _is_sound(claim, evidence := await self._check(claim, nearby)):
            return evidence
        found = await self._checker.find_quotations(claim, self._sources.shown)
        if _is_bare_figure(claim):
            # Of a sentence with two figures, nothing tells whether this is the one asked for.
            is_clear = _is_only_figure_of(claim, found)
            return await self._of_cited(claim, found) if is_clear else lacking(NO_SOURCE)
        evidence = await self._check(claim, found, is_found=True)
        return evidence if _is_sound(claim, evidence) else lacking(NO_SOURCE)

    async def _of_calculation(self, claim: str, own: Sequence[Passage]) -> Evidence | None:
        """A result often follows its figures in a sentence of its own."""
        if set(map(id, self._cited)) <= set(map(id, own)) or not re.search(r"\d", claim):
            return None
        evidence = await self._check(claim, self._cited[:MAX_FOR_CALCULATION], self._sources.facts)
        return evidence if evidence.holds and evidence.support.calculated else None

    async def _check(
        self,
        claim: str,
        passages: Sequence[Passage],
        facts: Sequence[str] = (),
        *,
        is_found: bool = False,
    ) -> Evidence:
        support = await self._checker.check(
            claim,
            passages,
            facts,
            above=self._above,
            asked=self._sources.question.text,
            is_found=is_found,
        )
        return Evidence(support, passages, bool(facts))

    def _misleads(self, claim: str, evidence: Evidence) -> str | None:
        """Why a claim that follows may still not be shown as the document's word."""
        is_remark = any(block.aside for passage in evidence.passages for block in passage.blocks)
        if is_remark and not _OWNS_TO_A_REMARK.search(claim):
            return "That is a comment or a speaker's note, not the document's word: say so."
        printed = "\n".join([*(p.page.text for p in evidence.passages), *self._sources.facts])
        for phrase in unsupported_quotations(claim, printed):
            is_translation = is_korean(phrase) != is_korean(text_of(evidence.passages))
            if not is_translation:
                return f'"{phrase}" stands in quotation marks but is in no cited passage.'
        return None

    async def _belies(self, is_yes: bool, claim: str, evidence: Evidence) -> bool:
        """Whether "Yes" or "No" is the wrong answer to the question, beside a true sentence."""
        asked = self._sources.question.text
        # Its own figure tells the reader what is so, and languages differ on a negative question.
        if re.search(r"\d", claim) or not evidence.passages or is_negated(asked):
            return False
        if not is_yes:
            return not is_negated(claim) and words(claim) <= words(asked)
        if is_negated(claim) and len(words(claim) - words(asked)) <= 2:
            return True
        # The entailment model cannot read a question, so only the rules are asked.
        by_rules = await ClaimChecker().check(asked, evidence.passages)
        is_unproven = bool(unsupported_figures(asked, text_of(evidence.passages)))
        return is_unproven or by_rules.verdict == "conflicts"


def _is_bare_figure(claim: str) -> bool:
    """Such as "30 days.", which is no sentence that a model could judge."""
    return bool(re.fullmatch(r"[\W_]*\d[\d,.:]* ?[^\W\d]*[\W_]*", claim))


def _is_only_figure_of(claim: str, passages: Sequence[Passage]) -> bool:
    quoted = "\n".join(passage.text for passage in passages)
    figure = claim.strip("*_`. ").removesuffix("입니다")
    is_printed = re.search(rf"(?<![\d.,]){re.escape(figure)}(?![\dA-Za-z])", quoted)
    return bool(is_printed) and not (unsupported_figures(quoted, claim) or is_negated(quoted))


def _is_sound(claim: str, evidence: Evidence, facts: Sequence[str] = ()) -> bool:
    if not evidence.holds or evidence.support.complete:
        return evidence.holds
    source = "\n".join([text_of(evidence.passages), *facts])
    wanted = words(claim)
    return len(wanted & words(source)) >= SHARED_WORDS * len(wanted)
