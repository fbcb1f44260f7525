"""Whether a claim follows from what it cites: first by rules, then by a model."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from core.answers.answer import Passage
from core.answers.support.fields import check_fields
from core.answers.support.figures import check_figures
from core.answers.support.finding import Likeness, pieces_of
from core.answers.support.names import check_names
from core.answers.support.premises import premises_of
from core.answers.support.text import plain
from core.answers.support.verdicts import Support, unsupported
from core.answers.support.wording import check_wording
from infra.settings import Settings

__all__ = ["ClaimChecker", "Support", "open_claim_checker"]


class ClaimChecker:
    @property
    def is_ready(self) -> bool:
        return False

    async def load(self) -> None:
        """Fetch the model if need be, and load it. Until then only rules are applied."""

    async def check(
        self, claim: str, passages: Sequence[Passage], facts: Sequence[str] = ()
    ) -> Support:
        claim = plain(claim)
        premises = premises_of(claim, passages, facts)
        if not premises:
            return replace(unsupported("It cites nothing."), complete=False)
        figures = check_figures(claim, premises)
        fault = check_names(claim, premises) or check_fields(claim, premises)
        if isinstance(figures, Support):
            return replace(fault or figures, complete=False)
        fault = fault or check_wording(claim, premises)
        return replace(fault or Support("follows", calculated=bool(figures)), complete=False)

    async def find_quotations(self, claim: str, shown: Sequence[Passage]) -> list[Passage]:
        pieces = pieces_of(shown)
        shares = Likeness(claim, pieces).shares()
        return [pieces[shares.index(max(shares))]] if any(shares) else []


@asynccontextmanager
async def open_claim_checker(
    settings: Settings, ask_chat_model: Callable[[str], Awaitable[str]] | None = None
) -> AsyncIterator[ClaimChecker]:
    yield ClaimChecker()
