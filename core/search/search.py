"""Search as the rest of the bot uses it."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from dataclasses import dataclass
from typing import Literal

import psycopg
import structlog

from core.answers.answer import Passage
from core.library.library import Library
from core.library.shelf import Edition
from core.search import keywords, quoting
from core.search.candidates import best_candidates
from core.search.confidence import is_close_match, is_strong_match
from core.search.follow_ups import leans_on_earlier, points_back
from core.search.glossary import Glossary
from core.search.halves import with_other_halves
from core.search.indexer import Indexer
from core.search.naming import DocumentNames
from core.search.query import tidy
from core.search.reranking import WINDOWS_A_ROUND, Reranking, reading_order
from core.search.scoring import ScoredWindow, best_windows
from core.search.vectors import HostedVectors, LocalVectors, Vectors, prune_vectors
from core.search.weights import NAMES
from core.text.masking import Masker
from infra.database.postgres import Database
from infra.models.local_models import LocalEmbedder, Reranker
from infra.settings import Settings

log = structlog.get_logger()

Stage = Literal["reranker", "vectors", "index"]

# Several chunks of one page are often near together.
CHUNKS_A_CANDIDATE = 4
PAGES_A_WINDOW = 1.5
"""How many pages are scored for each window that the reranker may read."""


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
    is_close: bool = False


class Search:
    def __init__(self, settings: Settings, database: Database, library: Library) -> None:
        self._settings = settings
        self._database = database
        self._library = library
        self._mask = Masker(settings)
        self._glossary = Glossary(settings.glossary_file)
        self._indexer = Indexer(settings.data_dir / "index", database)
        self._reranking: Reranking | None = None
        self._models: list[Reranker | LocalEmbedder] = []
        self._local: LocalVectors | None = None
        self._hosted: HostedVectors | None = None
        self._catching_up: asyncio.Task[None] | None = None
        if name := settings.active_rerank_model:
            reranker = Reranker(settings, name)
            embedder = LocalEmbedder(settings, reranker)
            self._models = [reranker, embedder]
            self._reranking = Reranking(reranker, settings.retriever_top_k)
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
        windows, missing = await self._windows(phrasings, editions, top, earlier, reranked=0)
        hits: dict[tuple[int, int], Hit] = {}
        for window in windows:
            hits.setdefault(window.place, Hit(window.passage, round(window.score, 4)))
        return Results(list(hits.values())[:top], missing)

    async def quote(
        self, question: str, editions: Sequence[Edition], earlier: str | None = None
    ) -> Quotes:
        """The few sentences or rows that answer. `earlier` is the thread's previous question."""
        # However clear the order is, only the reranker can tell whether the best window answers.
        windows, missing = await self._windows(
            [question], editions, quoting.MAX_PAGES, earlier, reranked=WINDOWS_A_ROUND
        )
        passages = await with_other_halves(self._library, quoting.passages_to_quote(windows))
        is_strong, is_close = is_strong_match(windows, passages), is_close_match(windows, passages)
        return Quotes(passages, is_strong, missing, is_close)

    async def embed(self, texts: Sequence[str]) -> list[list[float]] | None:
        """With the local model, and None where that is off or not loaded."""
        ready = (m for m in self._models if isinstance(m, LocalEmbedder) and m.is_ready)
        return await embedder.embed_queries(texts) if (embedder := next(ready, None)) else None

    async def prepare(self, editions: Sequence[Edition], new: Sequence[Edition] = ()) -> None:
        """Index now what the next search would. Local vectors follow in the background.

        Searches do not wait for those that are `new` documents, but pass them over meanwhile.
        """
        with self._indexer.arriving(new):
            await self._indexer.include(editions)
        self._catch_up()

    def giving_way(self) -> AbstractContextManager[None]:
        """While a file is read, no further document gets local vectors.

        Files become searchable sooner, and the budget for vectors is shared out over all of them.
        """
        return self._local.paused() if self._local else nullcontext()

    async def prune(self) -> None:
        """Forget the readings that were removed or superseded."""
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
        self,
        phrasings: Sequence[str],
        editions: Sequence[Edition],
        top: int,
        earlier: str | None,
        reranked: int,
    ) -> tuple[list[ScoredWindow], tuple[Stage, ...]]:
        """Windows of the most promising pages, best first. At least `reranked` are reranked."""
        # They may go to a model host.
        phrasings = [self._mask(text).text for text in dict.fromkeys(phrasings) if tidy(text)]
        by_key = await self._indexer.include(self._indexer.arrived(editions))
        if not by_key or not phrasings:
            return [], ()
        question, earlier = tidy(phrasings[0]), tidy(earlier or "")
        earlier = earlier if earlier and leans_on_earlier(question, earlier) else ""
        pages, has_vectors = await self._first_stage(phrasings, by_key, top, earlier)
        if earlier and pages and not points_back(question) and pages[0][0].signals.old_ground:
            # It only looked like a follow-up: the subject has changed.
            pages, has_vectors = await self._first_stage(phrasings, by_key, top, "")

        is_whole = by_key.keys() <= (await self._indexer.index()).files
        missing: list[Stage] = [] if is_whole else ["index"]
        if self._reranking and self._reranking.model.is_ready:
            await self._reranking.judge(pages, reranked)
        elif self._reranking:
            missing.append("reranker")
        if not has_vectors:
            missing.append("vectors")
            self._catch_up()
        return sorted(reading_order(pages), key=lambda window: -window.score), tuple(missing)

    async def _first_stage(
        self, phrasings: Sequence[str], editions: Mapping[int, Edition], top: int, earlier: str
    ) -> tuple[list[list[ScoredWindow]], bool]:
        """Each promising page's windows, best page first, and whether all vectors were there."""
        index, count = await self._indexer.index(), self._settings.retriever_top_k

        def match_keywords() -> list[keywords.Matches]:
            names, expand = DocumentNames(editions, index), self._glossary.expand
            return [keywords.match(index, names, expand(t), expand(earlier)) for t in phrasings]

        matched = await asyncio.to_thread(match_keywords)
        likely = {
            edition.reading_id
            for key, edition in editions.items()
            if any(matches.likelihood[key] >= NAMES.likely for matches in matched)
        }
        texts = [matches.text for matches in matched if matches.text]
        near = await asyncio.gather(
            *(v.nearest(texts, likely, CHUNKS_A_CANDIDATE * count) for v in self._vectors)
        )
        candidates = best_candidates(matched, near, editions, max(int(PAGES_A_WINDOW * count), top))
        loaded = await self._library.pages_at((editions[key], page) for key, page in candidates)

        def score_pages() -> list[list[ScoredWindow]]:
            scored = (
                best_windows(editions[key], page, candidate, matched)
                for (key, number), candidate in candidates.items()
                if (page := loaded.get((editions[key].file_id, number)))
            )
            return sorted(filter(None, scored), key=lambda windows: -windows[0].score)

        return await asyncio.to_thread(score_pages), all(found.is_whole for found in near)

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
