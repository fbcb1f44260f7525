"""The judge for closed networks: an entailment model, which errs toward "unchecked"."""

import asyncio
import math
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace

from cachetools import LRUCache

from core.answers.answer import Passage
from core.answers.drafts import YES_OR_NO
from core.claims.finding import Likeness, completing, pieces_of
from core.claims.phrasing import is_bare_figure, statement_of
from core.claims.premises import Premise, premises_of
from core.claims.reservations import reservation
from core.claims.rules import stated_in
from core.claims.verdicts import Case, CitedClaim, Verdict, doubted, unchecked
from core.text.figures import figures_in
from core.text.identifiers import mended
from core.text.sentences import sentences
from core.text.words import is_korean, lacking, plain, words
from infra.models.entailment import EntailmentModel
from infra.settings import Settings

# Chosen on the tuning halves of `benchmarks/claims.py`, as log-odds of entailment. The model
# forgives what is plausible, so a claim needs more by the share of its words that are new.
NEEDED = -0.5
NEEDED_FOR_NEW_WORDS = 4.0
NEEDED_IN_TRANSLATION = 3.0
# Code picks the sentence that is most like a claim, true or not.
MORE_IF_FOUND = 1.5
MIN_CONTRADICTION = 0.9

# In characters. The model reads 512 tokens, and what it does not read might be an exception.
MAX_CLAIM_LENGTH = 600
MAX_SOURCE_LENGTH = 1200
REMEMBERED_PAIRS = 256
# How long an answer waits for the model when the chat model has failed to judge it.
STAND_IN_SECONDS = 20

_NOT_SURE = "The local judge cannot tell that the quoted text says this."


class LocalJudge:
    def __init__(self, model: EntailmentModel) -> None:
        self._model = model
        self._loading: asyncio.Task[None] | None = None
        # A repaired draft repeats most of its claims.
        self._known: LRUCache[tuple[str, str], dict[str, float]] = LRUCache(REMEMBERED_PAIRS)

    @property
    def is_ready(self) -> bool:
        return self._model.is_ready

    async def load(self) -> None:
        await self._model.load()

    async def stand_in(self) -> None:
        """Loads the model at its first use. A download goes on in the background."""
        self._loading = self._loading or asyncio.create_task(self.load())
        await asyncio.wait([self._loading], timeout=STAND_IN_SECONDS)

    async def aclose(self) -> None:
        if self._loading:
            self._loading.cancel()
            await asyncio.wait([self._loading])
        self._model.close()

    async def judge(self, claim: CitedClaim, case: Case, answer: Sequence[CitedClaim]) -> Verdict:
        """`answer` are all the claims, of which another may tell this one's exception."""
        text = statement_of(plain(claim.text))
        if YES_OR_NO.match(claim.text):
            reason = "The local judge cannot read a question, so it cannot tell a yes from a no."
            return replace(unchecked(reason, claim.quotations), is_conclusion=True)
        others = plain("\n".join(p.text for other in answer for p in other.quotations))
        if claim.quotations:
            verdict = await self._of_quoted(text, claim, case, others)
            if verdict.status != "unchecked" or not (more := completing(text, claim.quotations)):
                return verdict
            fuller = replace(claim, quotations=[*claim.quotations, *more])
            again = await self._of_quoted(text, fuller, case, others, MORE_IF_FOUND)
            return again if again.status == "checked" else verdict
        for fact in case.facts:
            output = [_of_tool(text, fact)]
            if not reservation(text, "", output) and await self._is_entailed(text, output, case):
                return Verdict("checked", is_from_tool=True)
        if found := await self._likeliest(text, case.shown):
            quoted = replace(claim, quotations=[found])
            verdict = await self._of_quoted(text, quoted, case, others, MORE_IF_FOUND)
            if verdict.status == "checked":
                return verdict
        return unchecked("It cites nothing, and no passage was found that says it.")

    async def _of_quoted(
        self, text: str, claim: CitedClaim, case: Case, others: str, margin: float = 0
    ) -> Verdict:
        quotations = claim.quotations
        related = await case.related_to(quotations) if case.related_to else ()
        premises = premises_of(quotations, related)
        if len({passage.edition.is_attachment for passage in quotations}) > 1:
            return unchecked("It rests on the library and the asker's file at once.", quotations)
        if any(
            p.page.runs_on(p.start, p.end + 1) or p.page.carries_on(p.start, p.end)
            for p in quotations
        ):
            return unchecked("A page break cuts the quoted sentence.", quotations)
        if reason := reservation(text, claim.under, premises, case.question, others):
            return unchecked(reason, quotations)
        if await self._is_entailed(text, premises, case, margin):
            return Verdict("checked", quotations)
        if await self._is_contradicted(text, premises):
            return doubted("contradicted", "The quoted text seems to say otherwise.", quotations)
        return unchecked(_NOT_SURE, quotations)

    async def _is_contradicted(self, text: str, premises: Sequence[Premise]) -> bool:
        source = _source(text, premises)
        if is_bare_figure(text) or not _fits(text, source):
            return False
        return (await self.chances(source, text)).get("contradiction", 0) >= MIN_CONTRADICTION

    async def _is_entailed(
        self, text: str, premises: Sequence[Premise], case: Case, margin: float = 0
    ) -> bool:
        if is_bare_figure(text):
            return _is_sole_figure(text, [premise.quoted for premise in premises])
        source = _source(text, premises)
        if not _fits(text, source):
            return False
        needed = NEEDED_IN_TRANSLATION
        if is_korean(text) == is_korean(source):
            known = "\n".join([source, case.question, *(premise.titles for premise in premises)])
            share = len(lacking(words(text), known)) / max(len(words(text)), 1)
            needed = NEEDED + NEEDED_FOR_NEW_WORDS * share
        least = 1 / (1 + math.exp(-needed - margin))
        return (await self.chances(source, text))["entailment"] >= least

    async def chances(self, source: str, claim: str) -> dict[str, float]:
        chances = self._known.get((source, claim)) or await self._model.chances(source, claim)
        self._known[source, claim] = chances
        return chances

    async def _likeliest(self, text: str, shown: Sequence[Passage]) -> Passage | None:
        """One sentence or row. The model would pass a claim that is stitched together from two."""
        pieces = pieces_of(shown)
        if is_bare_figure(text) and not _is_sole_figure(text, [piece.text for piece in pieces]):
            return None  # Any figure that was shown would find itself, whatever was asked.
        scores = Likeness(text, pieces).shares()
        if pieces and any(is_korean(text) != is_korean(passage.text) for passage in shown):
            near = await self._model.likeness(text, [piece.text for piece in pieces])
            scores = [score + nearness for score, nearness in zip(scores, near, strict=True)]
        return pieces[scores.index(max(scores))] if any(scores) else None


@asynccontextmanager
async def open_local_judge(settings: Settings) -> AsyncIterator[LocalJudge | None]:
    """The one that CLAIM_MODEL names, if any. Nothing is loaded until it is needed."""
    if name := settings.local_claim_model:
        async with aclosing(LocalJudge(EntailmentModel(settings, name))) as judge:
            yield judge
    else:
        yield None


def _fits(text: str, source: str) -> bool:
    return len(text) <= MAX_CLAIM_LENGTH and len(source) <= MAX_SOURCE_LENGTH


def _source(text: str, premises: Sequence[Premise]) -> str:
    return mended(" ".join(premise.in_words for premise in premises), text)


def _is_sole_figure(claim: str, texts: Sequence[str]) -> bool:
    """The texts have one figure of the kind that the bare figure `claim` is."""
    kinds = {quantity.kind for quantity in stated_in(claim).definite}
    printed = figures_in("\n".join(texts)).definite
    return len({(q.value, q.unit) for q in printed if q.kind in kinds}) == 1


def _of_tool(claim: str, output: str) -> Premise:
    """The two lines most like the claim. The model reads JSON better without its punctuation."""
    lines = sentences(re.sub(r'[{}"\[\]]', "", re.sub(r"}, ?", "\n", plain(output))))
    best = sorted(lines, key=lambda line: len(lacking(words(claim), line)))[:2]
    text = " ".join(line for line in lines if line in best)
    return Premise(quoted=text, worded=text)
