"""Putting the stages' verdicts together: first for pages, then for windows of the best pages."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from core.answers import Passage
from core.pages import Page
from core.search.definitions import Strength, definitions_on
from core.search.index import Place
from core.search.keywords import ANSWERED_ALREADY, Matches
from core.search.terms import terms_of
from core.search.vectors import Neighbours
from core.search.windows import pieces_of, runs_of
from core.shelf import Edition

# What each verdict adds to a score, beside up to 1 for the page's keywords.
COVERAGE = 1.5
DEFINITION = {Strength.LINE: 0.8, Strength.ROW: 2.0, Strength.TITLE: 2.2, Strength.STATED: 2.8}
OTHER_CASE = 0.5
RERANKER = 0.15
ASIDE = -0.4
# A term in the headings above a window counts this much of one inside it.
IN_CONTEXT = 0.7
WINDOWS_A_PAGE = 3
# A page's second window must promise this much more than another page's first to be read first.
VARIETY = 0.15
# Vectors are better at proposing than at judging: they count this much more in choosing what
# the reranker reads.
CURIOSITY = 1.5
NEAREST_PAGES = 6
CONTEXT_LENGTH = 150


@dataclass
class Prospect:
    """What is known of a page before it is read."""

    keywords: float = 0
    nearness: float = 0
    """Of its nearest chunk, weighted."""
    near_chunks: list[tuple[int, int, float]] = field(default_factory=list)
    definition: float = 0

    @property
    def score(self) -> float:
        return self.keywords + self.nearness * (1 + CURIOSITY) + self.definition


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
        aside = ASIDE if self.passage.page.role != "content" else 0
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


def prospects(
    phrasings: Sequence[Matches],
    vectors: Sequence[Neighbours],
    files: Mapping[int, Edition],
) -> dict[Place, Prospect]:
    found: defaultdict[Place, Prospect] = defaultdict(Prospect)
    for matches in phrasings:
        for place, score in matches.pages.items():
            found[place].keywords = max(found[place].keywords, score * matches.known)
        for strength, places in matches.defining.items():
            # A term that begins a row on every other page is a column's value, not an entry.
            worth = DEFINITION[strength] / max(len(places), 1) ** 0.25
            for place in places:
                found[place].definition = max(found[place].definition, worth)
    keys = {edition.file_id: key for key, edition in files.items()}
    for neighbours in vectors:
        weight = neighbours.weight
        similarities = [chunk.similarity for chunk in neighbours.chunks]
        if not similarities:
            continue
        # Each model has its own range of similarities.
        low, high = min(similarities), max(similarities)
        nearest: dict[Place, float] = {}
        for chunk in neighbours.chunks:
            place = keys[chunk.file_id], chunk.page
            likelihood = max(matches.likelihood[place[0]] for matches in phrasings)
            nearness = weight * likelihood * (chunk.similarity - low) / (high - low or 1)
            nearest[place] = max(nearest.get(place, 0), nearness)
            found[place].near_chunks.append((chunk.start, chunk.end, nearness))
        for place, prospect in found.items():
            has_vectors = files[place[0]].file_id in neighbours.files
            # A file without vectors is taken to be as near as its keywords say.
            prospect.nearness += (
                nearest.get(place, 0) if has_vectors else weight * prospect.keywords
            )
    return dict(found)


def worth_reading(found: Mapping[Place, Prospect], count: int) -> list[Place]:
    """The best pages, and the nearest few, which may share no word with the question."""
    best = sorted(found, key=lambda place: -found[place].score)[:count]
    near = (place for place, prospect in found.items() if prospect.near_chunks)
    nearest = sorted(near, key=lambda place: -found[place].nearness)[:NEAREST_PAGES]
    return list(dict.fromkeys(best + nearest))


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


def add_verdicts(windows: Sequence[Window], log_odds: Sequence[float]) -> None:
    """`log_odds` are for the first windows. The rest are taken to be as bad as the worst."""
    for window, verdict in zip_longest(windows, log_odds):
        window.log_odds = verdict
        window.verdict = RERANKER * (min(log_odds) if verdict is None else verdict)


def _best_windows(
    edition: Edition, page: Page, prospect: Prospect, phrasings: Sequence[Matches]
) -> list[Window]:
    """The page's most promising windows, best first, none overlapping another."""
    chosen: list[Window] = []
    for window in sorted(
        _windows(edition, page, prospect, phrasings), key=lambda w: -w.first_score
    ):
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
    nearest = max((nearness for _, _, nearness in prospect.near_chunks), default=0)
    for run in runs_of(pieces):
        start, end = pieces[run[0]][0], pieces[run[-1]][1]
        passage = Passage(edition, page, start, end)
        if (context := passage.context) not in above:
            above[context] = wanted.intersection(terms_of(context))
        present = set().union(*(inside[i] for i in run))
        coverages = [_coverage(matches, present, above[context]) for matches in phrasings]
        near = max(
            (
                n * (min(end, b) - max(start, a)) / min(end - start, b - a)
                for a, b, n in prospect.near_chunks
            ),
            default=0,
        )
        # The earlier in the window a definition begins, the more of it is inside.
        defines = max(
            (
                fit * (1 - 0.1 * (at - start) / (end - start))
                for at, fit in defined.items()
                if start <= at < end
            ),
            default=0,
        )
        yield Window(
            passage,
            prospect,
            phrasings[coverages.index(max(coverages))],
            max(coverages),
            prospect.nearness * (max(near, 0) / nearest if nearest else 1),
            prospect.definition * defines,
        )


def _coverage(matches: Matches, present: set[str], above: set[str]) -> float:
    worth = matches.terms
    has = sum(worth.get(term, 0) for term in present)
    has += IN_CONTEXT * sum(worth.get(term, 0) for term in above - present)
    if matches.new_terms and matches.new_terms.isdisjoint(present | above):
        has *= ANSWERED_ALREADY
    return has / (matches.total_worth or 1)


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
