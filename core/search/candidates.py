"""Which pages are worth loading, by what the indexes say of them."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from core.library.shelf import Edition
from core.search.index import Place
from core.search.keywords import Matches
from core.search.neighbours import Neighbours
from core.search.weights import DEFINITIONS, READING, WEIGHTS, Signals

# A code or a term that begins something on many pages says less about each of them.
CROWDING = 0.25


@dataclass
class Candidate:
    signals: Signals = field(default_factory=Signals)
    """Those that are known before the page is loaded."""
    near_chunks: list[tuple[int, int, float]] = field(default_factory=list)
    """Start, end and nearness."""
    is_nominated: bool = False
    """The reranker reads it whatever its score."""

    def set(self, **signals: float) -> None:
        self.signals = self.signals._replace(**signals)


Candidates = defaultdict[Place, Candidate]


def best_candidates(
    phrasings: Sequence[Matches],
    vectors: Sequence[Neighbours],
    editions: Mapping[int, Edition],
    count: int,
) -> dict[Place, Candidate]:
    found: Candidates = defaultdict(Candidate)
    likelihood = {key: max(matches.likelihood[key] for matches in phrasings) for key in editions}
    for matches in phrasings:
        _add_named(found, matches, share=1 / len(phrasings))
    _add_keywords(found, phrasings)
    _add_meaning(found, [near for near in vectors if near.chunks], editions, likelihood)
    unknown = 1 - max(matches.known for matches in phrasings)
    for place, candidate in found.items():
        candidate.set(
            document=math.log(likelihood[place[0]]),
            meaning_alone=unknown * candidate.signals.meaning,
            old_ground=all(m.new_terms and place not in m.new_pages for m in phrasings),
        )

    def promise(place: Place) -> float:
        signals = found[place].signals
        return signals.score(WEIGHTS) + READING.nearness * signals.meaning

    best = sorted(found, key=promise, reverse=True)[:count]
    nominated = [place for place, candidate in found.items() if candidate.is_nominated]
    return {place: found[place] for place in best + nominated}


def _add_keywords(found: Candidates, phrasings: Sequence[Matches]) -> None:
    """One phrasing can find a page, and agreement among several lifts it."""
    most_known = max(matches.known for matches in phrasings) or 1
    for place in dict.fromkeys(place for matches in phrasings for place in matches.pages):
        scores = [m.pages.get(place, 0) * m.known / most_known for m in phrasings]
        found[place].set(keywords=(max(scores) + sum(scores) / len(scores)) / 2)


def _add_named(found: Candidates, matches: Matches, share: float) -> None:
    """The pages that the phrasing names, and those where what it names begins or is defined."""
    for place in matches.named_pages:
        found[place].set(named_page=1 / len({key for key, _ in matches.named_pages}))
    for name, places in matches.beginnings.items():
        for place in places:
            worth = share * matches.named_parts[name] / len(places) ** CROWDING
            found[place].set(named_part=max(worth, found[place].signals.named_part))
    for strength, places in matches.defining.items():
        for place in places:
            worth = share * DEFINITIONS.by_strength[strength] / len(places) ** CROWDING
            found[place].set(definition=max(worth, found[place].signals.definition))


def _add_meaning(
    found: Candidates,
    vectors: Sequence[Neighbours],
    editions: Mapping[int, Edition],
    likelihood: Mapping[int, float],
) -> None:
    """Embedders share one vote, each by its trust."""
    keys = {edition.reading_id: key for key, edition in editions.items()}
    all_trust = max(sum(near.weight for near in vectors), 1)
    for near in vectors:
        share = near.weight / all_trust
        # Each model has its own range of similarities.
        similarities = [chunk.similarity for chunk in near.chunks]
        low, high = min(similarities), max(similarities)
        nearest: dict[Place, float] = {}
        for chunk in near.chunks:
            place = keys[chunk.file_id], chunk.page
            closeness = (chunk.similarity - low) / (high - low) if high > low else 1
            nearness = share * likelihood[place[0]] * closeness
            nearest[place] = max(nearest.get(place, 0), nearness)
            found[place].near_chunks.append((chunk.start, chunk.end, nearness))
        for place in sorted(nearest, key=nearest.__getitem__, reverse=True)[: near.nominations]:
            found[place].is_nominated = True
        for place, candidate in found.items():
            seen = near.seen.get(editions[place[0]].reading_id, 0)
            # Whatever of a page has no vector is taken to be as near as its keywords say.
            guess = share * likelihood[place[0]] * candidate.signals.keywords
            nearness = seen * nearest.get(place, 0) + (1 - seen) * guess
            candidate.set(meaning=candidate.signals.meaning + nearness)
