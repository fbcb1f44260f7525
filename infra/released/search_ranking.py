"""Scoring the windows of the pages that are worth reading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.answers.answer import Passage
from core.library.pages import Page
from core.library.shelf import Edition
from core.search.definitions import definitions_on
from core.search.keywords import Matches
from core.search.terms import terms_of
from core.search.windows import pieces_of, runs_of
from infra.released.search_constants import ANSWERED_ALREADY
from infra.released.search_prospects import CURIOSITY, Prospect

# What each adds to a score, beside up to 1 for the page's keywords.
COVERAGE = 1.5
RERANKER = 0.15
CONTENTS_OR_HISTORY = -0.4
# What a term counts if it is only in the headings above, and a definition if its case differs.
IN_CONTEXT = 0.7
OTHER_CASE = 0.5
WINDOWS_A_PAGE = 3
# A page's second window must promise this much more than another page's first to be read first.
VARIETY = 0.15
CONTEXT_LENGTH = 150


@dataclass
class Window:
    passage: Passage
    prospect: Prospect
    matches: Matches
    """The phrasing that it fits best."""
    coverage: float
    """The share of that phrasing's terms, by worth, that it has."""
    nearness: float
    definition: float
    log_odds: float | None = None
    """The reranker's verdict, if it read this window."""
    verdict: float = 0
    """What the reranker adds to the score."""

    @property
    def first_score(self) -> float:
        aside = CONTENTS_OR_HISTORY if self.passage.page.role != "content" else 0
        found = self.prospect.keywords + self.nearness + COVERAGE * self.coverage
        return found + self.definition + aside

    @property
    def score(self) -> float:
        return self.first_score + self.verdict

    @property
    def pair(self) -> tuple[str, str]:
        """What the reranker reads."""
        context = self.passage.context[-CONTEXT_LENGTH:]
        return self.matches.text, f"{context}\n{self.passage.text}".strip()

    @property
    def place(self) -> tuple[int, int]:
        return self.passage.edition.file_id, self.passage.page.number


def windows_of(
    pages: Sequence[tuple[Edition, Page, Prospect]], phrasings: Sequence[Matches]
) -> list[Window]:
    """In the order in which they deserve the reranker's time."""
    ranked = [
        (window.first_score + CURIOSITY * window.nearness - VARIETY * rank, window)
        for edition, page, prospect in pages
        for rank, window in enumerate(_best_windows(edition, page, prospect, phrasings))
    ]
    return [window for _, window in sorted(ranked, key=lambda pair: -pair[0])]


def shortlist(windows: Sequence[Window], count: int) -> list[Window]:
    """For the reranker: the first `count`, and one of each nominated page that has none there."""
    chosen = list(windows[:count])
    for window in windows[count:]:
        if window.prospect.is_nominated and all(window.place != other.place for other in chosen):
            chosen.append(window)
    return chosen


def add_verdicts(windows: Sequence[Window], read: Sequence[Window], odds: Sequence[float]) -> None:
    """Windows that were not read are taken to be as bad as the worst that was."""
    for window in windows:
        window.verdict = RERANKER * min(odds)
    for window, log_odds in zip(read, odds, strict=True):
        window.log_odds, window.verdict = log_odds, RERANKER * log_odds


def _best_windows(
    edition: Edition, page: Page, prospect: Prospect, phrasings: Sequence[Matches]
) -> list[Window]:
    """The page's most promising windows, best first, none overlapping another."""
    chosen: list[Window] = []
    windows = _windows(edition, page, prospect, phrasings)
    for window in sorted(windows, key=lambda window: -window.first_score):
        if len(chosen) < WINDOWS_A_PAGE and not any(_overlap(window, other) for other in chosen):
            chosen.append(window)
    return chosen


def _windows(
    edition: Edition, page: Page, prospect: Prospect, phrasings: Sequence[Matches]
) -> Iterator[Window]:
    wanted = {term for matches in phrasings for term in matches.terms}
    pieces = pieces_of(page)
    inside = [wanted.intersection(terms_of(page.text[start:end])) for start, end in pieces]
    above: dict[str, set[str]] = {}
    defined = _definitions(page, phrasings) if prospect.definition else {}
    for run in runs_of(pieces):
        start, end = pieces[run[0]][0], pieces[run[-1]][1]
        passage = Passage(edition, page, start, end)
        if (context := passage.context) not in above:
            above[context] = wanted.intersection(terms_of(context))
        present = set().union(*(inside[i] for i in run))
        worths = [_worth(matches, present, above[context]) for matches in phrasings]
        matches = phrasings[worths.index(max(worths))]
        # The earlier in the window a definition begins, the more of it is inside.
        fits = (
            fit * (1 - 0.1 * (at - start) / (end - start))
            for at, fit in defined.items()
            if start <= at < end
        )
        yield Window(
            passage,
            prospect,
            matches,
            coverage=max(worths) / (matches.total_worth or 1),
            nearness=_nearness(prospect, start, end),
            definition=prospect.definition * max(fits, default=0),
        )


def _worth(matches: Matches, present: set[str], above: set[str]) -> float:
    worth = matches.worth_of(present) + IN_CONTEXT * matches.worth_of(above - present)
    if matches.new_terms and matches.new_terms.isdisjoint(present | above):
        return ANSWERED_ALREADY * worth
    return worth


def _nearness(prospect: Prospect, start: int, end: int) -> float:
    """The page's nearness, for as much as the window lies in a near chunk."""
    nearest = max((nearness for _, _, nearness in prospect.near_chunks), default=0)
    if not nearest:
        return prospect.nearness
    shares = (
        nearness / nearest * (min(end, stop) - max(start, begin)) / min(end - start, stop - begin)
        for begin, stop, nearness in prospect.near_chunks
    )
    return prospect.nearness * max(0, *shares)


def _definitions(page: Page, phrasings: Sequence[Matches]) -> dict[int, float]:
    """Where the page defines what is asked about, and how well the spelling fits."""
    subjects = {matches.subject for matches in phrasings}
    folded = {subject.casefold() for subject in subjects}
    return {
        definition.start: 1 if definition.key in subjects else OTHER_CASE
        for definition in definitions_on(page)
        if definition.key.casefold() in folded
    }


def _overlap(one: Window, other: Window) -> bool:
    return one.passage.start < other.passage.end and other.passage.start < one.passage.end
