"""Spending the reranker's time, which is most of a search's, only where the order is in doubt."""

import re
from collections.abc import Sequence

from core.search.reranker_scale import RerankerScale, measure_scale
from core.search.scoring import ScoredWindow
from core.search.weights import READING, RERANKER
from infra.models.local_models import Reranker

WINDOWS_A_ROUND = 2
# The reranker's time grows with the length of what it reads.
QUESTION_LENGTH = 250
CONTEXT_LENGTH = 100

_DIGITS = re.compile(r"\d+")


class Reranking:
    def __init__(self, model: Reranker, most_windows: int) -> None:
        self.model = model
        self._most_windows = most_windows
        self._scale: RerankerScale | None = None

    async def judge(self, pages: Sequence[list[ScoredWindow]], at_least: int = 0) -> None:
        """Give verdicts, a round at a time, until a page is clearly the best, or answers.

        `pages` has each page's windows, best first.
        """
        windows = reading_order(pages)
        nominated = [page[0] for page in pages if page[0].is_nominated]
        await self._read([*windows[:at_least], *nominated], windows)
        for start in range(at_least, min(self._most_windows, len(windows)), WINDOWS_A_ROUND):
            if is_settled(pages) or (start >= READING.usual_windows and has_an_answer(windows)):
                break
            await self._read(windows[start : start + WINDOWS_A_ROUND], windows)

    async def _read(self, chosen: Sequence[ScoredWindow], windows: Sequence[ScoredWindow]) -> None:
        """Of windows that say the same, as in a report for each year, only one is read."""
        verdicts = {_gist(w): w.log_odds for w in windows if w.log_odds is not None}
        gists = [_gist(window) for window in chosen]
        unread: dict[tuple[str, str], ScoredWindow] = {}
        for gist, window in zip(gists, chosen, strict=True):
            if gist not in verdicts:
                unread.setdefault(gist, window)
        if unread:
            self._scale = self._scale or await measure_scale(self.model)
            scores = await self.model.score([pair_of(window) for window in unread.values()])
            verdicts |= zip(unread, map(self._scale.to_default, scores), strict=True)
        for gist, window in zip(gists, chosen, strict=True):
            window.log_odds = verdicts[gist]
        add_verdicts(windows, RERANKER)


def reading_order(pages: Sequence[list[ScoredWindow]]) -> list[ScoredWindow]:
    ranked = [
        (window.promise - READING.second_window * rank, window)
        for page in pages
        for rank, window in enumerate(page)
    ]
    return [window for _, window in sorted(ranked, key=lambda pair: -pair[0])]


def is_settled(pages: Sequence[list[ScoredWindow]]) -> bool:
    scores = sorted((max(window.score for window in page) for page in pages), reverse=True)
    return len(scores) < 2 or scores[0] - scores[1] > READING.clear_lead


def has_an_answer(windows: Sequence[ScoredWindow]) -> bool:
    return any(w.log_odds is not None and w.log_odds > READING.answers for w in windows)


def add_verdicts(windows: Sequence[ScoredWindow], weight: float) -> None:
    """Windows that were not read are taken to be as bad as the worst that was."""
    worst = min((w.log_odds for w in windows if w.log_odds is not None), default=0)
    for window in windows:
        window.verdict = weight * (worst if window.log_odds is None else window.log_odds)


def pair_of(window: ScoredWindow) -> tuple[str, str]:
    """The question, and the window under the nearest of its headings."""
    passage = window.passage
    _, block = next(passage.page.blocks_in(passage.start, passage.end))
    headings = (" > ".join(block.section), block.table_title, block.table_header)
    context = "\n".join(filter(None, headings))[-CONTEXT_LENGTH:]
    return window.matches.text[:QUESTION_LENGTH], f"{context}\n{passage.text}".strip()


def _gist(window: ScoredWindow) -> tuple[str, str]:
    """What the reranker would read, without the figures that the question does not name."""
    question, text = pair_of(window)
    named = set(_DIGITS.findall(question))
    return question, _DIGITS.sub(lambda digits: digits[0] if digits[0] in named else "0", text)
