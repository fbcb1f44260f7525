"""Choosing the few sentences or rows to show, and judging whether they answer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.answers.answer import Passage
from core.search.terms import fold, identifiers, terms_of
from core.search.windows import pieces_of
from infra.released.search_ranking import Window

MAX_LENGTH = 900
MAX_PAGES = 3
# A window that scores this much below the best only distracts.
MARGIN = 1.0
WEAK_LOG_ODDS = -4.2
# With no word in common, the reranker must be surer; without the reranker, the words must do.
WEAK_LOG_ODDS_ALONE = -2.0
WEAK_COVERAGE = 0.14
# A printed question with this share of what its window matches is taken to be the asker's.
SAME_QUESTION = 0.5

_CODE = re.compile(r"[a-z]_[a-z]|[^\W\d]-\d\d")
_ENDS_A_SENTENCE = re.compile(r"[.!。][)\"”’]?$")


def choose(windows: Sequence[Window]) -> list[Passage]:
    """`windows` are best first."""
    chosen: list[Passage] = []
    places: set[tuple[int, int]] = set()
    for window in windows:
        if window.score < windows[0].score - MARGIN:
            break
        is_idle = not (window.coverage or window.nearness) and window.log_odds is None
        if chosen and is_idle:
            continue
        passage = _begun(window)
        if len(places | {window.place}) <= MAX_PAGES and _fits([*chosen, passage]):
            chosen.append(passage)
            places.add(window.place)
    for number, passage in enumerate(chosen):
        longer = [*chosen[:number], _finished(passage, chosen), *chosen[number + 1 :]]
        chosen = longer if _fits(longer) else chosen
    return chosen


def is_confident(windows: Sequence[Window]) -> bool:
    if not windows or _names_an_unknown_code(windows):
        return False
    if windows[0].definition:
        return True
    coverage = max(window.coverage for window in windows)
    if verdicts := [window.log_odds for window in windows if window.log_odds is not None]:
        return max(verdicts) > (WEAK_LOG_ODDS if coverage else WEAK_LOG_ODDS_ALONE)
    return coverage >= WEAK_COVERAGE


def _fits(passages: Sequence[Passage]) -> bool:
    return sum(passage.end - passage.start for passage in passages) <= MAX_LENGTH


def _begun(window: Window) -> Passage:
    """In a list of questions and answers, what stands before the asker's question is another's."""
    passage, matches = window.passage, window.matches
    for start, end in pieces_of(passage.page):
        text = passage.page.text[start:end]
        if passage.start <= start < passage.end and text.endswith("?"):
            worth = matches.worth_of(set(terms_of(text)))
            if worth > SAME_QUESTION * window.coverage * matches.total_worth:
                return replace(passage, start=start)
    return passage


def _finished(passage: Passage, shown: Sequence[Passage]) -> Passage:
    """A passage that stops in mid-sentence, or on a question, takes in what follows."""
    following = next((piece for piece in pieces_of(passage.page) if piece[0] >= passage.end), None)
    if following is None or _ENDS_A_SENTENCE.search(passage.text):
        return passage
    is_shown = any(other.page is passage.page and other.start == following[0] for other in shown)
    is_prose = all(block.kind == "text" for _, block in passage.page.blocks_in(*following))
    return replace(passage, end=following[1]) if is_prose and not is_shown else passage


def _names_an_unknown_code(windows: Sequence[Window]) -> bool:
    """Pages about order_id read like an answer about refund_id, but they are not one."""
    codes = [code for code in identifiers(fold(windows[0].matches.text)) if _CODE.search(code)]
    if not codes:
        return False
    pages = {w.place: f"{w.passage.context} {w.passage.page.text}" for w in windows}
    found = "".join(fold(" ".join(pages.values())).split())
    return any(code not in found for code in codes)
