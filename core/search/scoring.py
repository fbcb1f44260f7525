"""Scoring the windows of the pages that were worth loading."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.answers.answer import Passage
from core.library.pages import Page
from core.library.shelf import Edition
from core.search.asked_figures import states
from core.search.candidates import Candidate
from core.search.definitions import definitions_on
from core.search.keywords import Matches
from core.search.references import explanations_on, labels_on, sections_of_codes
from core.search.terms import Wanted, fold
from core.search.weights import DEFINITIONS, READING, TERMS, WEIGHTS, Signals
from core.search.windows import pieces_of, runs_on

WINDOWS_A_PAGE = 3

_ASKS_FOR_AN_AMOUNT = re.compile(
    r"\b(?:how much|amount|total|average|ratio|rate|percent(?:age)?|millions?|billions?)\b|%"
    r"|얼마|금액|합계|총액|평균|비율"
    # A period of account speaks of figures. A year alone may be any rule's or event's.
    r"|\b(?:fy ?'?\d\d|fiscal\b|financial year|q[1-4]\b)"
    r"|회계 ?연도|사업 ?연도|[1-4] ?분기(?![가-힣]{2})"
)
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")


@dataclass
class ScoredWindow:
    passage: Passage
    matches: Matches
    """The phrasing that it fits best."""
    signals: Signals
    terms: set[str]
    """Those of the phrasing's terms that it or its headings have."""
    nearness: float
    """How much of it lies in a near chunk, times that chunk's nearness."""
    is_nominated: bool
    log_odds: float | None = None
    """The reranker's verdict, if it read this window."""
    verdict: float = 0
    """What the reranker adds to the score."""

    @cached_property
    def first_score(self) -> float:
        return self.signals.score(WEIGHTS)

    @property
    def score(self) -> float:
        return self.first_score + self.verdict

    @property
    def promise(self) -> float:
        """How much it deserves the reranker's time."""
        return self.first_score + READING.nearness * self.nearness

    @property
    def place(self) -> tuple[int, int]:
        return self.passage.edition.reading_id, self.passage.page.number


def best_windows(
    edition: Edition, page: Page, candidate: Candidate, phrasings: Sequence[Matches]
) -> list[ScoredWindow]:
    """The page's most promising windows, best first, none overlapping another."""
    chosen: list[ScoredWindow] = []
    windows = _windows(edition, page, candidate, phrasings)
    for window in sorted(windows, key=lambda window: -window.promise):
        if len(chosen) < WINDOWS_A_PAGE and not any(_overlap(window, other) for other in chosen):
            chosen.append(window)
    return chosen


def _windows(
    edition: Edition, page: Page, candidate: Candidate, phrasings: Sequence[Matches]
) -> Iterator[ScoredWindow]:
    of_page = _page_signals(page, candidate.signals, phrasings)
    defined = _definitions(page, of_page.definition, phrasings)
    named = _named_parts(page, of_page.named_part, phrasings)
    wanted = Wanted(term for matches in phrasings for term in matches.terms)
    pieces = pieces_of(page)
    inside = [wanted.found_in(page.text[start:end]) for start, end in pieces]
    above: dict[str, set[str]] = {}
    for run in runs_on(page, pieces, [*defined, *named]):
        passage = Passage(edition, page, pieces[run[0]][0], pieces[run[-1]][1])
        _, first_block = next(page.blocks_in(passage.start, passage.end))
        if (context := first_block.context) not in above:
            above[context] = wanted.found_in(context)
        present = set().union(*inside[run.start : run.stop])
        worths = [
            m.worth_of(present) + TERMS.in_headings * m.worth_of(above[context] - present)
            for m in phrasings
        ]
        matches, terms = phrasings[worths.index(max(worths))], present | above[context]
        signals = of_page._replace(
            coverage=max(worths) / (matches.total_worth or 1),
            single_words=matches.share_of_words(terms),
            definition=_begun_in(passage, defined) if defined else 0,
            named_part=_begun_in(passage, named) if named else 0,
            old_ground=not matches.has_new_words(terms),
        )
        if matches.figure and matches.figure != "number":  # nearly any page has some number
            signals = signals._replace(no_figure=not states(matches.figure, passage))
        nearness = _nearness(passage, candidate)
        yield ScoredWindow(passage, matches, signals, terms, nearness, candidate.is_nominated)


def _page_signals(page: Page, known: Signals, phrasings: Sequence[Matches]) -> Signals:
    wants_figures = any(_ASKS_FOR_AN_AMOUNT.search(fold(matches.text)) for matches in phrasings)
    # The extra words keep a page that is only a number or two from counting as a table.
    figures = len(_FIGURE.findall(page.text)) / (len(page.text.split()) + 10)
    rows = sum(len(b.text) for b in page.blocks if b.kind == "row") / (len(page.text) + 50)
    return known._replace(
        figures=wants_figures * min(figures, 0.5),
        rows=rows * wants_figures,
        length=math.log(1 + len(page.text) / 200),
        not_content=page.role != "content",
    )


def _definitions(page: Page, worth: float, phrasings: Sequence[Matches]) -> dict[int, float]:
    """Where the page defines what is asked about, and what that is worth."""
    subjects = {matches.subject for matches in phrasings}
    folded = {subject.casefold() for subject in subjects}
    return {
        definition.start: worth * (1 if definition.key in subjects else DEFINITIONS.other_case)
        for definition in (definitions_on(page) if worth else ())
        if definition.key.casefold() in folded
    }


def _named_parts(page: Page, worth: float, phrasings: Sequence[Matches]) -> dict[int, float]:
    """Where the page begins or explains what the question names, and what that is worth."""
    names = {name: share for matches in phrasings for name, share in matches.named_parts.items()}
    found = {}
    if page.role == "content":
        found = {at: names[code] * fit for code, at, fit in explanations_on(page, names)}
    for name, offset in (*labels_on(page), *sections_of_codes(page)) if worth else ():
        if name in names:
            # A paragraph that is named comes before the head of its article.
            is_outdone = any(other.startswith(f"{name}:") for other in names)
            found[offset] = worth / (2 if is_outdone else 1)
    return found


def _begun_in(passage: Passage, worths: dict[int, float]) -> float:
    """The earlier in the window something begins, the more of it is inside."""
    length = passage.end - passage.start
    inside = (at for at in worths if passage.start <= at < passage.end)
    return max((worths[at] * (1 - 0.3 * (at - passage.start) / length) for at in inside), default=0)


def _nearness(passage: Passage, candidate: Candidate) -> float:
    start, end = passage.start, passage.end
    shares = [
        nearness * (min(end, stop) - max(start, begin)) / min(end - start, stop - begin)
        for begin, stop, nearness in candidate.near_chunks
    ]
    return max([0, *shares])


def _overlap(one: ScoredWindow, other: ScoredWindow) -> bool:
    return one.passage.start < other.passage.end and other.passage.start < one.passage.end
