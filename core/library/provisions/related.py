"""What a passage depends on: its lead-in, exceptions, decree, references and definitions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from core.answers.answer import Passage, Related, Relation
from core.library.library import Library
from core.library.provisions.citing import SUPERIORS
from core.library.provisions.names import Catalogue
from core.library.provisions.tree import Provision, Reference, Span, Tree, key_of, size_of
from core.library.shelf import Edition

# For each passage. They are listed in this order.
MOST: dict[Relation, int] = {
    "lead_in": 3,
    "exception": 4,
    "detail": 5,
    "reference": 3,
    "definition": 2,
}
MAX_RELATED = 20
# In characters. Of a longer provision only the opening is given.
MAX_LENGTH, MAX_PAGES = 1500, 2

_PROVISO = re.compile(r"(?<=[.;] )(?:다만|단,|However,|Provided(?:,| that)|But ).*")
# It announces a list, or is a sentence that a list completes. A section's other prose is neither.
_LEADS_IN = re.compile(r"다음|각 [호목]|following|^[a-z]|[a-z:—–,-]$")
_DELEGATES = re.compile(r"(?:령|규칙)(?:으로|이|에서) ?(?:정|지정)|정하여\s고시")


@dataclass(frozen=True)
class Dependencies:
    related: tuple[Related, ...] = ()
    not_held: tuple[str, ...] = ()
    """What the passages refer to that is in none of the editions."""


@dataclass(frozen=True)
class _Link:
    relation: Relation
    edition: Edition
    spans: Sequence[Span]
    is_whole: bool = True


async def with_labels(passages: Iterable[Passage], library: Library) -> list[Passage]:
    return [
        replace(p, provision=p.provision or (await library.trees.of(p.edition)).label_at(*p.span))
        for p in passages
    ]


async def passages_at(places: Sequence[tuple[Edition, Span]], library: Library) -> list[Passage]:
    """With their labels. Those of an edition that has just been removed are left out."""
    pages = await library.pages_at({(e, span.page) for e, span in places}) if places else {}
    found = ((e, pages.get((e.file_id, span.page)), span) for e, span in places)
    return await with_labels(
        (Passage(e, page, *span[1:]) for e, page, span in found if page), library
    )


async def dependencies_of(
    passages: Sequence[Passage], editions: Sequence[Edition], library: Library
) -> Dependencies:
    """References are followed into `editions` alone: pass those that the asker may see."""
    trees = [await library.trees.of(passage.edition) for passage in passages]
    if not any(tree.provisions or tree.references for tree in trees):
        return Dependencies()
    # A passage's own edition stands for its document, even if it is not the current one.
    by_document = {e.document_id: e for e in (*editions, *(p.edition for p in passages))}
    follower = _Follower(await library.trees.catalogue(list(by_document.values())), library)
    links = [link for passage in passages for link in await follower.links_of(passage)]
    links.sort(key=lambda link: list(MOST).index(link.relation))
    by_place: dict[tuple[Edition, Span], _Link] = {}
    for link in links:
        for span in link.spans:
            by_place.setdefault((link.edition, span), link)
    related: list[Related] = []
    for passage in await passages_at(list(by_place)[:MAX_RELATED], library):
        link = by_place[passage.edition, passage.span]
        is_new = not any(p.holds(passage) for p in (*passages, *(r.passage for r in related)))
        if is_new and (link.relation != "lead_in" or _LEADS_IN.search(passage.text)):
            related.append(Related(passage, link.relation, link.is_whole))
    return Dependencies(tuple(related), tuple(dict.fromkeys(follower.not_held)))


async def target_of(
    reference: Reference, source: Edition, catalogue: Catalogue, library: Library
) -> tuple[Edition, Provision] | None:
    edition = catalogue.cited_as(reference.document, source) if reference.document else source
    provision = (await library.trees.of(edition)).labelled(reference.label) if edition else None
    return (edition, provision) if edition and provision else None


class _Follower:
    def __init__(self, catalogue: Catalogue, library: Library) -> None:
        self._catalogue = catalogue
        self._library = library
        self.not_held: list[str] = []

    async def links_of(self, passage: Passage) -> list[_Link]:
        edition, tree = passage.edition, await self._library.trees.of(passage.edition)
        own = [each for each in tree.touching(*passage.span) if not tree.is_heading(each)]
        lead_in = [
            span
            for above in (tree.lineage(own[0])[:0:-1] if own else ())
            if above.number >= tree.article(own[0]).number and not tree.is_heading(above)
            if own[0].kind != "note" and size_of(above.own) <= MAX_LENGTH
            for span in above.own
        ]
        links = [
            *(
                _Link("lead_in", edition, [span])
                for span in lead_in
                if size_of([span]) <= MAX_LENGTH
            ),
            *_provisos(passage, own),
            *await self._incoming(passage, tree, own),
            *await self._outgoing(passage, tree, own, lead_in),
            *await self._definitions(passage, tree, own),
        ]
        new = [
            link
            for link in links
            if link.edition != edition or not all(passage.span.holds(s) for s in link.spans)
        ]
        unique = list({(k.relation, k.edition.id, *k.spans): k for k in new}.values())
        return [
            link
            for relation, most in MOST.items()
            for link in [link for link in unique if link.relation == relation][:most]
        ]

    async def _outgoing(
        self, passage: Passage, tree: Tree, own: Sequence[Provision], lead_in: Sequence[Span]
    ) -> list[_Link]:
        links = []
        above = {each.number for provision in own for each in tree.lineage(provision)}
        quoted = (passage.span, *lead_in)
        pages = {span.page for number in above for span in tree.provisions[number].own}
        for reference in tree.references_on(sorted({*pages, passage.page.number})):
            # "Subject to (2)" binds all of its provision, whichever words are quoted.
            binds = reference.bearing == "yields" and reference.source in above
            if not binds and not any(s.holds(reference.at) for s in quoted):
                continue
            target = await target_of(reference, passage.edition, self._catalogue, self._library)
            if target is None:
                # "The act" may well be one that we hold, if the document never says which.
                if own and reference.document not in SUPERIORS:
                    self.not_held.append(f"{reference.document} {reference.label}".strip())
            elif target[0] != passage.edition or target[1].number not in above:
                its_tree = await self._library.trees.of(target[0])
                relation: Relation = "exception" if binds else "reference"
                links.append(_link(relation, target[0], its_tree, target[1]))
        return links

    async def _incoming(
        self, passage: Passage, tree: Tree, own: Sequence[Provision]
    ) -> list[_Link]:
        """The nearer that a reference points to the passage, the sooner it comes."""
        distances: dict[str, int] = {}
        for provision in own:
            for distance, each in enumerate(tree.lineage(provision)):
                distances.setdefault(key_of(each.label), distance)
        delegates = _DELEGATES.search(passage.text)
        found: list[tuple[tuple[float, ...], _Link]] = []
        edition = passage.edition
        for other in (edition, *self._catalogue.bearing_on(edition)) if own else ():
            its_tree = await self._library.trees.of(other)
            for key, distance in distances.items():
                for reference in its_tree.references_to(key):
                    if reference.source is None or reference.bearing in ("refers", "yields"):
                        continue
                    if not self._catalogue.means(reference.document, other, edition):
                        continue
                    source = its_tree.provisions[reference.source]
                    if reference.bearing == "overrides":
                        found.append(((distance,), _link("exception", other, its_tree, source)))
                    elif delegates or (reference.bearing == "fills" and not distance):
                        likeness = _likeness(
                            its_tree.article(source).title, tree.article(own[0]).title
                        )
                        rank = (
                            distance,
                            reference.bearing != "fills",
                            source.kind == "item",
                            -likeness,
                        )
                        found.append((rank, _link("detail", other, its_tree, source)))
        return [link for _, link in sorted(found, key=lambda ranked: ranked[0])]

    async def _definitions(
        self, passage: Passage, tree: Tree, own: Sequence[Provision]
    ) -> list[_Link]:
        """The longest terms first, which are the least familiar. A document's own meaning of a term
        comes before its act's, and that before a glossary's."""
        if not own:
            return []
        above = {None, *(each.number for provision in own for each in tree.lineage(provision))}
        terms = [(passage.edition, tree, d) for d in tree.definitions if d.within in above]
        name = next((r.document for r in tree.references if r.bearing == "fills"), "")
        if name and (act := self._catalogue.cited_as(name, passage.edition)):
            its_tree = await self._library.trees.of(act)
            terms += [(act, its_tree, d) for d in its_tree.definitions if d.within is None]
        if glossary := self._catalogue.glossary_for(passage.edition, is_named=tree.has_glossary):
            its_tree = await self._library.trees.of(glossary)
            terms += [(glossary, its_tree, d) for d in its_tree.definitions if d.within is None]
        links, text = [], passage.text
        terms = [each for each in terms if each[2].term in text]
        for edition, its_tree, definition in sorted(
            terms, key=lambda t: (-len(t[2].term), t[2].within is None)
        ):
            if re.search(rf"(?<!\w){re.escape(definition.term)}(?![a-rt-z])", text):
                text = text.replace(definition.term, " ")
                provision = its_tree.at(*definition.at)
                is_all = provision is not None and definition.at in provision.own[:1]
                if provision and is_all:
                    links.append(_link("definition", edition, its_tree, provision))
                else:
                    links.append(_cut("definition", edition, [definition.at]))
        return links


def _provisos(passage: Passage, own: Sequence[Provision]) -> Iterator[_Link]:
    """The "다만, …" that follows the quoted words in their own provision."""
    for span in (span for each in own for span in each.own if span.page == passage.page.number):
        if match := _PROVISO.search(passage.page.text, max(span.start, passage.end), span.end):
            yield _Link("exception", passage.edition, [Span(span.page, *match.span())])


def _link(relation: Relation, edition: Edition, tree: Tree, provision: Provision) -> _Link:
    opening = tree.opening(provision, MAX_LENGTH)
    # A heading at the foot of a page says nothing.
    worded = [s for s in opening if not all(map(tree.is_heading, tree.touching(*s)))]
    link = _cut(relation, edition, worded)
    return replace(link, is_whole=link.is_whole and opening == tree.whole(provision))


def _cut(relation: Relation, edition: Edition, spans: Sequence[Span]) -> _Link:
    kept = [span._replace(end=min(span.end, span.start + MAX_LENGTH)) for span in spans]
    return _Link(relation, edition, kept[:MAX_PAGES], is_whole=kept[:MAX_PAGES] == list(spans))


def _likeness(title: str, other: str) -> float:
    one, two = ({text[n : n + 2] for n in range(len(text) - 1)} for text in (title, other))
    return len(one & two) / (len(one | two) or 1)
