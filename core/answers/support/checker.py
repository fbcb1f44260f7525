"""Whether a claim follows from what it cites: first by rules, then by a model."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import replace

from core.answers.answer import Passage
from core.answers.support.fields import check_fields
from core.answers.support.figures import Checked, check_figures, is_bare_figure, is_sole_figure
from core.answers.support.finding import Likeness, pieces_of
from core.answers.support.judges import ChatJudge, Judge, LocalJudge
from core.answers.support.names import check_names
from core.answers.support.pairs import check_pairs
from core.answers.support.parties import check_parties
from core.answers.support.premises import Premise, premises_of
from core.answers.support.questions import Question, open_questions
from core.answers.support.rivals import has_better_rival
from core.answers.support.statements import statement_of
from core.answers.support.tables import check_tables
from core.answers.support.text import is_korean, letters, plain, sentences
from core.answers.support.verdicts import Support, conflict, unsupported
from core.answers.support.weekdays import check_weekdays
from core.answers.support.wording import check_wording
from infra.models.entailment import EntailmentModel
from infra.settings import Settings

__all__ = ["ClaimChecker", "Support", "open_claim_checker"]

# In characters. The model reads 512 tokens, and the source needs room beside the claim.
MAX_CLAIM_LENGTH = 800
# Each try costs time, and is one more chance for a false claim.
MAX_TRIES = 3
# A second sentence is cited with the first if it holds this much more of the claim.
SECOND_SHARE = 0.15


class ClaimChecker:
    def __init__(self, judge: Judge | None = None) -> None:
        self._judge = judge

    @property
    def status(self) -> str:
        """`ready`, `loading`, `off`, or `unavailable: ` and the reason."""
        return self._judge.status if self._judge else "off"

    @property
    def is_ready(self) -> bool:
        return self.status == "ready"

    async def load(self) -> None:
        """Fetch the model if need be, and load it. Until then only rules are applied."""
        if self._judge:
            await self._judge.load()

    async def check(
        self,
        claim: str,
        passages: Sequence[Passage],
        facts: Sequence[str] = (),
        *,
        above: str = "",
        asked: str = "",
        is_found: bool = False,
    ) -> Support:
        """`passages` are the claim's quotations, and `facts` are the outputs of tools.

        `above` is the answer's heading over the claim, and `asked` the question. They tell what
        the claim is about, and support nothing. Set `is_found` for what `find_quotations` gave.
        """
        claim, judge = statement_of(plain(claim)), self._judge if self.is_ready else None
        if len(claim) > MAX_CLAIM_LENGTH:
            too_long = unsupported("It is too long to check.", "Write shorter sentences.")
            return replace(too_long, complete=bool(judge))
        premises = premises_of(claim, passages, facts)
        above = plain(above)
        checked = _apply_rules(claim, premises, above)
        if isinstance(checked, Support):
            return replace(checked, complete=bool(judge))
        passed = Support("follows", calculated=checked.is_calculated, complete=bool(judge))
        if not judge or _is_copied(claim, premises):
            return passed
        questions = open_questions(checked, premises)
        for question in questions:
            judged = await _answer(judge, question, is_found)
            if judged is None:
                return replace(passed, complete=False)
            if judged.verdict != "follows":
                return judged
        may_have_rivals = bool(questions) and not checked.is_calculated
        if may_have_rivals and await has_better_rival(
            judge, checked.claim, premises, above or asked
        ):
            return conflict(
                "The source says this of something else.", "Check each figure and cell."
            )
        return passed

    async def find_quotations(self, claim: str, shown: Sequence[Passage]) -> list[Passage]:
        """The sentences or row that `claim` most likely rests on. They may well contradict it."""
        claim, pieces = statement_of(plain(claim)), pieces_of(shown)
        if not pieces or not letters(claim):
            return []
        if is_bare_figure(claim) and not is_sole_figure(claim, [piece.text for piece in pieces]):
            return []  # Any figure that was shown would find itself, whatever was asked.
        likeness = Likeness(claim, pieces)
        scores = likeness.shares()
        is_foreign = any(is_korean(claim) != is_korean(passage.text) for passage in shown)
        if is_foreign and self._judge and self.is_ready:
            near = await self._judge.likeness(claim, [piece.text for piece in pieces])
            # A model that cannot rank them is given the first passages, which search liked best.
            near = near or [0.01 / (n + 1) for n in range(len(pieces))]
            scores = [score + nearness for score, nearness in zip(scores, near, strict=True)]
        ranked = sorted((n for n, score in enumerate(scores) if score), key=lambda n: -scores[n])
        if not ranked:
            return []
        tries = [[pieces[n]] for n in ranked[:MAX_TRIES] if scores[n] >= scores[ranked[0]] / 3]
        more = likeness.shares(besides=ranked[0])
        if max(more) >= SECOND_SHARE:
            tries.append([pieces[ranked[0]], pieces[more.index(max(more))]])
        if len(tries) > 1:
            for quotations in tries:
                if (await self.check(claim, quotations, is_found=True)).verdict == "follows":
                    return quotations
        return tries[0]


async def _answer(judge: Judge, question: Question, is_found: bool) -> Support | None:
    judged = None
    for source in question.sources:
        judged = await judge.judge(source, question.claim, is_found)
        if judged is None or judged.verdict == "follows":
            return judged
    if question.alone and await judge.is_sure(question.alone, question.claim):
        return Support("follows")
    return judged


def _apply_rules(claim: str, premises: Sequence[Premise], above: str) -> Support | Checked:
    """The first fault, if there is one."""
    if not premises:
        return unsupported("It cites nothing.")
    if _is_copied(claim, premises):
        return Checked(claim)
    if fault := check_names(claim, premises) or check_fields(claim, premises, above):
        return fault
    checked = check_figures(claim, premises)
    if isinstance(checked, Support):
        return checked
    return (
        check_tables(claim, premises, above)
        or check_weekdays(claim, premises)
        or check_pairs(claim, premises)
        or check_wording(claim, premises)
        or check_parties(claim, premises)
        or checked
    )


def _is_copied(claim: str, premises: Sequence[Premise]) -> bool:
    """The claim is one whole sentence of its source, and not a line that breaks off."""
    return any(
        letters(claim) == letters(statement_of(sentence)) and sentence.endswith(".")
        for premise in premises
        for sentence in sentences(premise.quoted)
    )


@asynccontextmanager
async def open_claim_checker(
    settings: Settings, ask_chat_model: Callable[[str], Awaitable[str]] | None = None
) -> AsyncIterator[ClaimChecker]:
    """The checker that CLAIM_MODEL names. Nothing is loaded until `load` is called."""
    name = settings.active_claim_model
    if name is None:
        yield ClaimChecker()
    elif name.lower() == "chat":
        yield ClaimChecker(ChatJudge(ask_chat_model) if ask_chat_model else None)
    else:
        with closing(EntailmentModel(settings, name)) as model:
            yield ClaimChecker(LocalJudge(model))
