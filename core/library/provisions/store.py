"""The table `provision_trees`: made from a reading's pages as it is added, or when first needed."""

import asyncio
import re
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress

import structlog
from psycopg.errors import ForeignKeyViolation
from pydantic import TypeAdapter

from core.library.pages import Page
from core.library.provisions.citing import find_definitions, find_references
from core.library.provisions.finding import MAX_TITLE, find_provisions
from core.library.provisions.names import A_GLOSSARY, Card, Catalogue, names_in
from core.library.provisions.terms import GLOSSARY
from core.library.provisions.tree import Tree, key_of, size_of
from core.library.shelf import Edition
from infra.database.postgres import Database, storable

log = structlog.get_logger()

# Raise it when the same pages would give another tree. Stored ones are then made again.
VERSION = 7
# Some 60 MB. A long act has 2,000.
PROVISIONS_IN_MEMORY = 60_000
# With so many, a document that is mostly definitions is a glossary, whatever its title.
GLOSSARY_TERMS = 20

_TREE = TypeAdapter(Tree)


async def derive(pages: Sequence[Page]) -> tuple[Tree, Card]:
    """Every question reads the whole shelf's cards, so one odd document must not fail them all."""
    try:
        tree = await asyncio.to_thread(tree_of, pages)
    except Exception:
        log.exception("A document's numbering could not be followed, so it is cited by page alone")
        tree = Tree()
    return tree, await asyncio.to_thread(card_of, tree, pages)


def tree_of(pages: Sequence[Page]) -> Tree:
    tree = Tree(find_provisions(pages))
    return Tree(
        tree.provisions,
        find_references(tree, pages),
        find_definitions(tree, pages, is_glossary=_is_titled_glossary(pages)),
        has_glossary=any(GLOSSARY.search(page.text) for page in pages),
    )


def card_of(tree: Tree, pages: Sequence[Page]) -> Card:
    defining = size_of({each.at for each in tree.definitions})
    is_glossary = _is_titled_glossary(pages) or (
        len(tree.definitions) >= GLOSSARY_TERMS and 2 * defining > sum(len(p.text) for p in pages)
    )
    bearing = (r for r in tree.references if is_glossary or r.bearing not in ("refers", "yields"))
    names = [*names_in(pages), *[A_GLOSSARY] * is_glossary]
    return Card(names, sorted({r.document for r in bearing if r.document}))


def _is_titled_glossary(pages: Sequence[Page]) -> bool:
    first = next((block.text for page in pages for block in page.blocks), "")
    return len(first) <= MAX_TITLE and bool(GLOSSARY.search(first))


class Trees:
    def __init__(
        self, database: Database, pages: Callable[[Edition], Awaitable[list[Page]]]
    ) -> None:
        self._database = database
        self._pages = pages
        # A reading is never altered and its id is never used twice, so nothing here goes stale.
        self._recent: OrderedDict[int, Tree] = OrderedDict()
        self._cards: dict[int, Card] = {}

    async def of(self, edition: Edition) -> Tree:
        if (tree := self._recent.get(edition.reading_id)) is not None:
            self._recent.move_to_end(edition.reading_id)
            return tree
        query = "SELECT tree FROM provision_trees WHERE reading_id = %s AND version = %s"
        row = await self._database.row(query, [edition.reading_id, VERSION])
        tree = _TREE.validate_json(row["tree"]) if row else await self._make(edition)
        self._recent[edition.reading_id] = tree
        size = sum(len(each.provisions) + 1 for each in self._recent.values())
        while size > PROVISIONS_IN_MEMORY and len(self._recent) > 1:
            size -= len(self._recent.popitem(last=False)[1].provisions) + 1
        return tree

    async def catalogue(self, editions: Sequence[Edition]) -> Catalogue:
        if unknown := {e.reading_id: e for e in editions if e.reading_id not in self._cards}:
            rows = await self._database.rows(
                """SELECT reading_id, names, bears_on FROM provision_trees
                   WHERE reading_id = ANY(%s) AND version = %s""",
                [list(unknown), VERSION],
            )
            self._cards |= {row["reading_id"]: Card(row["names"], row["bears_on"]) for row in rows}
            for reading_id, edition in unknown.items():
                if reading_id not in self._cards:
                    await self._make(edition)
        return Catalogue(editions, self._cards)

    async def having(self, labels: Iterable[str], editions: Sequence[Edition]) -> list[Edition]:
        """Those of a catalogue's editions that have the articles of any of these labels."""
        rows = await self._database.rows(
            "SELECT reading_id FROM provision_trees WHERE reading_id = ANY(%s) AND articles && %s",
            [[edition.reading_id for edition in editions], [_article_key(x) for x in labels]],
        )
        readings = {row["reading_id"] for row in rows}
        return [edition for edition in editions if edition.reading_id in readings]

    async def _make(self, edition: Edition) -> Tree:
        tree, card = await derive(await self._pages(edition))
        await self.keep(edition, tree, card)
        return tree

    async def keep(self, edition: Edition, tree: Tree, card: Card) -> None:
        articles = sorted({_article_key(each.label) for each in tree.provisions})
        row = [card.names, card.bears_on, _TREE.dump_json(tree).decode(), articles]
        with suppress(ForeignKeyViolation):  # the reading was removed meanwhile
            await self._database.execute(
                """INSERT INTO provision_trees VALUES (%s, %s, %s, %s, %s, %s)
                   ON CONFLICT (reading_id) DO UPDATE SET version = excluded.version,
                       names = excluded.names, bears_on = excluded.bears_on,
                       tree = excluded.tree, articles = excluded.articles""",
                [edition.reading_id, VERSION, *storable(row)],
            )
        self._cards[edition.reading_id] = card


def _article_key(label: str) -> str:
    return key_of(re.sub(r"\(.*|(?<=조) .*|(?<=\d) 제\d+[항호].*", "", label))
