"""Search as the rest of the bot uses it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Literal

from core.answers import Passage
from core.library import Library
from core.search.index import KeywordIndex
from core.search.terms import terms_of
from core.shelf import Edition
from infra.local_models import Reranker
from infra.postgres import Database
from infra.settings import Settings

Stage = Literal["reranker", "vectors"]


@dataclass(frozen=True)
class Hit:
    passage: Passage
    score: float


@dataclass(frozen=True)
class Results:
    hits: list[Hit]
    missing: tuple[Stage, ...] = ()


@dataclass(frozen=True)
class Quotes:
    passages: list[Passage]
    confident: bool
    missing: tuple[Stage, ...] = ()


class Search:
    def __init__(self, settings: Settings, database: Database, library: Library) -> None:
        self._settings = settings
        self._database = database
        self._library = library
        self._index = KeywordIndex(settings.data_dir / "index")
        name = settings.active_rerank_model
        self._reranker = Reranker(settings, name) if name else None

    async def find(
        self, phrasings: Sequence[str], editions: Sequence[Edition], top: int | None = None
    ) -> Results:
        top = top or self._settings.retriever_top_n
        files = await self._indexed(editions)
        terms = {term for phrasing in phrasings for term in terms_of(phrasing)}
        places = [(files[key], page) for key, page in self._index.search(terms, files, top)]
        pages = await self._library.pages_at(places)
        hits = []
        for rank, (edition, number) in enumerate(places, 1):
            page = pages[edition.file_id, number]
            windows = [
                Passage(edition, page, start, min(start + 300, len(page.text)))
                for start, _ in page.blocks_in(0, len(page.text))
            ]
            best = max(windows, key=lambda window: len(terms & set(terms_of(window.text))))
            hits.append(Hit(best, 1 / rank))
        waiting = self._reranker and not self._reranker.is_ready
        return Results(hits, ("reranker",) if waiting else ())

    async def quote(
        self, question: str, editions: Sequence[Edition], earlier: str | None = None
    ) -> Quotes:
        if earlier and len(question.split()) <= 3:
            question = f"{earlier} {question}"
        results = await self.find([question], editions, 3)
        passages = [hit.passage for hit in results.hits]
        terms = set(terms_of(question))
        confident = any(len(terms & set(terms_of(p.text))) >= len(terms) / 4 for p in passages)
        return Quotes(passages, confident, results.missing)

    async def prepare(self, editions: Sequence[Edition]) -> None:
        await self._indexed(editions)

    async def prune(self) -> None:
        indexed = await asyncio.to_thread(self._index.files)
        rows = await self._database.rows("SELECT index_key FROM files")
        await asyncio.to_thread(self._index.remove, indexed - {row["index_key"] for row in rows})

    async def load_models(self) -> None:
        if self._reranker:
            await self._reranker.load()

    def model_status(self) -> dict[str, str]:
        return {self._reranker.name: self._reranker.status} if self._reranker else {}

    async def fill_vectors(self) -> None:
        """Vector search is not built yet."""

    def close(self) -> None:
        if self._reranker:
            self._reranker.close()

    async def _indexed(self, editions: Sequence[Edition]) -> dict[int, Edition]:
        by_file = {edition.file_id: edition for edition in editions}
        query = "SELECT id, index_key FROM files WHERE id = ANY(%s)"
        rows = await self._database.rows(query, [list(by_file)])
        files = {row["index_key"]: by_file[row["id"]] for row in rows}
        for key in files.keys() - self._index.files():
            await asyncio.to_thread(self._index.add, key, await self._library.pages(files[key]))
        return files


@asynccontextmanager
async def open_search(
    settings: Settings, database: Database, library: Library
) -> AsyncIterator[Search]:
    search = Search(settings, database, library)
    try:
        yield search
    finally:
        search.close()
