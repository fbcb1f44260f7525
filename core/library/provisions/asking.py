"""Finding the provision that a question asks for by its number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.answers.answer import Passage
from core.answers.attached.searching import Searcher
from core.library.library import Library
from core.library.provisions.english_citing import english_mentions
from core.library.provisions.korean_citing import korean_mentions
from core.library.provisions.related import passages_at, with_labels
from core.library.provisions.tree import Provision, size_of
from core.library.shelf import Edition
from core.search.search import Hit, Quotes, Results
from core.search.terms import topics

# Of provisions in one question, and of documents that have a number when none is named.
MOST = 3
# In characters. A provision is quoted whole, or else left to the search.
ROOM_ALONE, ROOM_BESIDE_OTHERS = 12_000, 2500

_ASKS_FOR_THE_WORDS = re.compile(
    r"(?i:\b(?:say|state|provide|require|read|mean|show|quote|tell|give|explain|text|content|wording"
    r"|full|whole|please|rulebook|rule|open|display)s?\b)"
    r"|(?:내용|규정|조문|조항|전문|전체|원문|보여|말하|정하|되어|적혀|나와|읽어|찾아|궁금|주세요)[가-힣]*"
    r"|(?<!\w)(?:[은는이가을를의]|에서?는?|줘)(?!\w)"
)


@dataclass(frozen=True)
class Asked:
    found: Sequence[tuple[Edition, Provision]] = ()
    is_all: bool = False
    """The question asks for nothing but the words of what it names."""
    is_missing: bool = False
    """It names a number that the documents which it means do not have."""

    @property
    def is_of_rules(self) -> bool:
        """Not a chapter, nor the titled "3.2" of a manual: those are shown as sections."""
        return any(
            p.kind != "division" and (not p.title or p.label[0] not in "§0123456789")
            for _, p in self.found
        )


async def provisions_asked(
    question: str, editions: Sequence[Edition], library: Library, earlier: str | None = None
) -> Asked:
    mentions = [*korean_mentions(question), *english_mentions(question)]
    mentions = [m for m in mentions if not m.labels[0].startswith(("Chapter", "Part"))][:MOST]
    if not mentions:
        return Asked()
    catalogue = await library.trees.catalogue(editions)
    rest = question
    for mention in mentions:
        rest = rest.replace(
            question[mention.start : mention.end],
            f" {mention.document * mention.document.isascii()}",
        )
    named, rest = catalogue.named_in(rest)
    # "Section 5 of the Archives Act" is not the section 5 of whatever we hold.
    if not named and (name := next((m.document for m in mentions if m.document[1:]), "")):
        named = catalogue.with_initials(name) or _loosely_named(name, editions)
        rest = rest.replace(name, " ")
        if not named:
            return Asked(is_missing=True, is_all=not _subjects(rest))
    named = named or catalogue.named_in(earlier or "")[0]
    labels = [label for mention in mentions for label in mention.labels]
    found = []
    for edition in await library.trees.having(labels, named or editions):
        tree = await library.trees.of(edition)
        for mention in mentions:
            provision = next(filter(None, map(tree.labelled, mention.labels)), None)
            found += [(edition, provision)] if provision else []
    subjects = _subjects(rest)
    for edition, provision in found:
        subjects -= set(topics((await library.trees.of(edition)).article(provision).title))
    if subjects and len({edition.id for edition, _ in found}) > 1:
        return Asked()  # the question's other words tell which is meant, and search weighs those
    return Asked(found[:MOST], is_all=not subjects, is_missing=not found)


class SearchByNumber:
    """A search in which a provision that is named by its number comes first."""

    def __init__(self, search: Searcher, library: Library) -> None:
        self._search = search
        self._library = library

    async def find(
        self,
        phrasings: Sequence[str],
        editions: Sequence[Edition],
        *,
        top: int | None = None,
        earlier: str | None = None,
    ) -> Results:
        results = await self._search.find(phrasings, editions, top=top, earlier=earlier)
        asked = await provisions_asked(phrasings[0], editions, self._library, earlier)
        named = await self._passages(asked)
        best = max((hit.score for hit in results.hits), default=0)
        others = [hit for hit in results.hits if not any(p.holds(hit.passage) for p in named)]
        labelled = await with_labels((hit.passage for hit in others), self._library)
        others = [replace(hit, passage=p) for hit, p in zip(others, labelled, strict=True)]
        return replace(results, hits=[*(Hit(p, best) for p in named), *others][:top])

    async def quote(
        self, question: str, editions: Sequence[Edition], earlier: str | None = None
    ) -> Quotes:
        asked = await provisions_asked(question, editions, self._library, earlier)
        named = await self._passages(asked)
        if named and asked.is_all:
            return Quotes(named, confident=True)
        quotes = await self._search.quote(question, editions, earlier)
        if (
            asked.is_missing
            and asked.is_all
            and any([(await self._library.trees.of(p.edition)).provisions for p in quotes.passages])
        ):
            return replace(quotes, confident=False)
        others = [each for each in quotes.passages if not any(p.overlaps(each) for p in named)]
        return replace(quotes, passages=[*named, *others])

    async def _passages(self, asked: Asked) -> list[Passage]:
        passages, room = [], ROOM_ALONE if asked.is_all else ROOM_BESIDE_OTHERS
        for edition, provision in asked.found:
            spans = (await self._library.trees.of(edition)).whole(provision)
            if size_of(spans) <= room:
                room -= size_of(spans)
                found = await passages_at([(edition, span) for span in spans], self._library)
                passages += [replace(each, provision=provision.label) for each in found]
        return passages


def _subjects(text: str) -> set[str]:
    return set(topics(_ASKS_FOR_THE_WORDS.sub(" ", text)))


def _loosely_named(name: str, editions: Sequence[Edition]) -> list[Edition]:
    """Only if each of its words is in a document's name: many acts are called "… 보호법"."""
    words = name.lower().split()
    return [e for e in editions if all(word in f"{e.document} {e.title}".lower() for word in words)]
