"""Search as the rest of the bot uses it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Literal

import psycopg
import structlog

from core.answers.answer import Passage
from core.library.library import Library
from core.library.shelf import Edition
from core.search import keywords, quoting, ranking
from core.search.follow_ups import leans_on_earlier
from core.search.glossary import Glossary
from core.search.indexer import Indexer
from core.search.naming import DocumentNames
from core.search.prospects import best_prospects
from core.search.query import tidy
from core.search.ranking import Window
from core.search.vectors import HostedVectors, LocalVectors, Vectors, prune_vectors
from infra.database.postgres import Database
from infra.models.local_models import LocalEmbedder, Reranker
from infra.settings import Settings

log = structlog.get_logger()

Stage = Literal["reranker", "vectors"]

# Several chunks of one page are often near together.
CHUNKS_A_CANDIDATE = 4


@dataclass(frozen=True)
class Hit:
    passage: Passage
    """The best window of its page."""
    score: float


@dataclass(frozen=True)
class Results:
    hits: list[Hit]
    """Best first, one a page."""
    missing: tuple[Stage, ...] = ()
    """Stages that are switched on but could not be used."""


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
        self._glossary = Glossary(settings.glossary_file)
        self._indexer = Indexer(settings.data_dir / "index", database)
        self._reranker: Reranker | None = None
        self._models: list[Reranker | LocalEmbedder] = []
        self._local: LocalVectors | None = None
        self._hosted: HostedVectors | None = None
        self._catching_up: asyncio.Task[None] | None = None
        if name := settings.active_rerank_model:
            self._reranker = Reranker(settings, name)
            embedder = LocalEmbedder(settings, self._reranker)
            self._models = [self._reranker, embedder]
            self._local = LocalVectors(database, embedder)
        if name := settings.active_embedding_model:
            self._hosted = HostedVectors(database, settings, name)

    async def find(
        self,
        phrasings: Sequence[str],
        editions: Sequence[Edition],
        top: int | None = None,
        earlier: str | None = None,
    ) -> Results:
        """`earlier` is the thread's previous question. It counts only if this one leans on it."""
        top = top or self._settings.retriever_top_n
        leans = earlier and phrasings and leans_on_earlier(tidy(phrasings[0]), tidy(earlier))
        follows = earlier if earlier and leans else ""
        windows, missing = await self._windows(phrasings, editions, top, follows)
        hits: dict[tuple[int, int], Hit] = {}
        for window in windows:
            hits.setdefault(window.place, Hit(window.passage, round(window.score, 4)))
        return Results(list(hits.values())[:top], missing)

    async def quote(
        self, question: str, editions: Sequence[Edition], earlier: str | None = None
    ) -> Quotes:
        """The few sentences or rows that answer. `earlier` is the thread's previous question."""
        follows = earlier if earlier and leans_on_earlier(tidy(question), tidy(earlier)) else ""
        windows, missing = await self._windows([question], editions, quoting.MAX_PAGES, follows)
        return Quotes(quoting.choose(windows), quoting.is_confident(windows), missing)

    async def prepare(self, editions: Sequence[Edition]) -> None:
        """Index now what the next search would. Local vectors follow in the background."""
        await self._indexer.include(editions)
        self._catch_up()

    async def prune(self) -> None:
        """Forget the files that are no longer in the database."""
        await self._indexer.prune()
        await prune_vectors(self._database)

    async def load_models(self) -> None:
        """Fetch and load the local models, and embed what they lack. Searches go on meanwhile."""
        for model in self._models:
            await model.load()
        await self.fill_local_vectors()

    def model_status(self) -> dict[str, str]:
        return {model.name: model.status for model in self._models}

    async def fill_local_vectors(self) -> None:
        try:
            if self._local and self._local.is_usable:
                await self._local.fill()
        except psycopg.Error as error:  # the next search that misses them tries again
            log.warning("Local vectors are put off", cause=type(error).__name__)

    async def fill_vectors(self) -> None:
        """Embed what lacks a vector from EMBEDDING_MODEL. A lasting outage raises UserError."""
        if self._hosted:
            await self._hosted.fill()

    async def close(self) -> None:
        self._indexer.close()
        if self._catching_up:
            self._catching_up.cancel()
            await asyncio.wait([self._catching_up])
        for model in self._models:
            model.close()
        for vectors in self._vectors:
            await vectors.close()

    @property
    def _vectors(self) -> list[Vectors]:
        return [vectors for vectors in (self._local, self._hosted) if vectors]

    async def _windows(
        self, phrasings: Sequence[str], editions: Sequence[Edition], top: int, earlier: str = ""
    ) -> tuple[list[Window], tuple[Stage, ...]]:
        """Windows of the most promising pages, best first."""
        files = await self._indexer.include(editions)
        texts = [
            self._glossary.expand(text) for text in dict.fromkeys(map(tidy, phrasings)) if text
        ]
        if not files or not texts:
            return [], ()
        index, earlier = await self._indexer.index(), self._glossary.expand(tidy(earlier))
        count = self._settings.retriever_top_k

        def match_keywords() -> list[keywords.Matches]:
            names = DocumentNames(files, index)
            return [keywords.match(index, names, text, earlier) for text in texts]

        matched = await asyncio.to_thread(match_keywords)
        file_ids = {edition.reading_id for edition in files.values()}
        near = await asyncio.gather(
            *(
                vectors.nearest([m.text for m in matched], file_ids, CHUNKS_A_CANDIDATE * count)
                for vectors in self._vectors
            )
        )
        prospects = best_prospects(matched, near, files, max(count, top))
        pages = await self._library.pages_at((files[key], number) for key, number in prospects)
        readable = [
            (files[key], page, prospect)
            for (key, number), prospect in prospects.items()
            if (page := pages.get((files[key].file_id, number)))
        ]
        windows = await asyncio.to_thread(ranking.windows_of, readable, matched)

        missing: list[Stage] = []
        if self._reranker and self._reranker.is_ready:
            read = ranking.shortlist(windows, count)
            ranking.add_verdicts(windows, read, await self._reranker.score([w.pair for w in read]))
        elif self._reranker:
            missing.append("reranker")
        if not all(neighbours.is_whole for neighbours in near):
            missing.append("vectors")
            self._catch_up()
        return sorted(windows, key=lambda window: -window.score), tuple(missing)

    def _catch_up(self) -> None:
        if self._catching_up is None or self._catching_up.done():
            self._catching_up = asyncio.create_task(self.fill_local_vectors())


@asynccontextmanager
async def open_search(
    settings: Settings, database: Database, library: Library
) -> AsyncIterator[Search]:
    """Loads and downloads nothing: `Search.load_models` does."""
    search = Search(settings, database, library)
    try:
        yield search
    finally:
        await search.close()
