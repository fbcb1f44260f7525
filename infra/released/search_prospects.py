"""Which pages are worth reading, by what the indexes say of them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from core.library.shelf import Edition
from core.search.definitions import Strength
from core.search.index import Place
from core.search.keywords import Matches
from core.search.neighbours import Neighbours

# What defining the term asked about adds, beside up to 1 for the page's keywords.
DEFINITION = {Strength.LINE: 0.8, Strength.ROW: 2.0, Strength.TITLE: 2.2, Strength.STATED: 2.8}
# Vectors are better at proposing than at judging: they count this much more in choosing what is
# read than in the final order.
CURIOSITY = 1.5
NEAREST_PAGES = 6


@dataclass
class Prospect:
    keywords: float = 0
    definition: float = 0
    nearness: float = 0
    """Of its nearest chunk, weighted."""
    near_chunks: list[tuple[int, int, float]] = field(default_factory=list)
    """Start, end and nearness."""
    is_nominated: bool = False

    @property
    def promise(self) -> float:
        return self.keywords + self.nearness * (1 + CURIOSITY) + self.definition


def best_prospects(
    phrasings: Sequence[Matches],
    vectors: Sequence[Neighbours],
    files: Mapping[int, Edition],
    count: int,
) -> dict[Place, Prospect]:
    """The best `count` pages, and the nearest few, which may share no word with the question."""
    found: defaultdict[Place, Prospect] = defaultdict(Prospect)
    for matches in phrasings:
        _add_definitions(found, matches, share=1 / len(phrasings))
    _add_keywords(found, phrasings)
    likelihood = {key: max(matches.likelihood[key] for matches in phrasings) for key in files}
    for neighbours in vectors:
        if neighbours.chunks:
            _add_nearness(found, neighbours, files, likelihood)
    best = sorted(found, key=lambda place: -found[place].promise)[:count]
    near = (place for place, prospect in found.items() if prospect.near_chunks)
    nearest = sorted(near, key=lambda place: -found[place].nearness)[:NEAREST_PAGES]
    nominated = [place for place, prospect in found.items() if prospect.is_nominated]
    return {place: found[place] for place in best + nearest + nominated}


def _add_keywords(found: defaultdict[Place, Prospect], phrasings: Sequence[Matches]) -> None:
    """One phrasing can find a page, and agreement among several lifts it."""
    for place in dict.fromkeys(place for matches in phrasings for place in matches.pages):
        scores = [matches.pages.get(place, 0) * matches.known for matches in phrasings]
        found[place].keywords = (max(scores) + sum(scores) / len(scores)) / 2


def _add_definitions(found: defaultdict[Place, Prospect], matches: Matches, share: float) -> None:
    worths: dict[Place, float] = {}
    for strength, places in matches.defining.items():
        for place in places:
            # A term that begins a row on every other page is a column's value, not an entry.
            worths[place] = max(worths.get(place, 0), DEFINITION[strength] / len(places) ** 0.25)
    for place, worth in worths.items():
        found[place].definition += share * worth


def _add_nearness(
    found: defaultdict[Place, Prospect],
    neighbours: Neighbours,
    files: Mapping[int, Edition],
    likelihood: Mapping[int, float],
) -> None:
    keys = {edition.reading_id: key for key, edition in files.items()}
    # Each model has its own range of similarities.
    similarities = [chunk.similarity for chunk in neighbours.chunks]
    low, high = min(similarities), max(similarities)
    nearest: dict[Place, float] = {}
    for chunk in neighbours.chunks:
        place = keys[chunk.file_id], chunk.page
        weight = neighbours.weight * likelihood[place[0]]
        nearness = weight * (chunk.similarity - low) / (high - low or 1)
        nearest[place] = max(nearest.get(place, 0), nearness)
        found[place].near_chunks.append((chunk.start, chunk.end, nearness))
    for place in sorted(nearest, key=lambda place: -nearest[place])[: neighbours.nominations]:
        found[place].is_nominated = True
    for place, prospect in found.items():
        if files[place[0]].reading_id in neighbours.files:
            prospect.nearness += nearest.get(place, 0)
        else:  # a file without vectors is taken to be as near as its keywords say
            prospect.nearness += neighbours.weight * prospect.keywords
