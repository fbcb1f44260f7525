"""How far to trust a hosted embedding model, measured on the library itself.

Any model may be behind the address. So a few words are taken from some chunks, and the model must
pick out each one's chunk from a sample. The sample has a fixed size, so that the trial is as hard
in a large library as in a small one.
"""

from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import TYPE_CHECKING

import structlog

from core.search.weights import TRUST
from infra.database.postgres import Database

if TYPE_CHECKING:
    from core.search.vector_table import VectorTable

log = structlog.get_logger()

SAMPLE = 200
PROBES = 64
PROBE_BYTES = 60

Embed = Callable[[Sequence[str]], Awaitable[list[list[float]]]]


def probe_from(text: str) -> str:
    """A few words from the middle of the text. Bytes measure all scripts more evenly."""
    second_half = text[len(text) // 2 :].partition(" ")[2] or text
    return second_half.encode()[:PROBE_BYTES].decode(errors="ignore")


def trust_for(share_found: float) -> float:
    above_weak = (share_found - TRUST.weak_share) / (TRUST.local_share - TRUST.weak_share)
    return min(max(above_weak, TRUST.least), TRUST.most)


class EmbedderTrial:
    def __init__(self, database: Database, table: "VectorTable", dimensions: int | None) -> None:
        self._database = database
        self._table = table
        self._dimensions = dimensions

    async def trust(self) -> float:
        query = "SELECT share_found FROM embedder_trials WHERE vector_table = %s"
        row = await self._database.row(query, [await self._table.name(self._dimensions)])
        return trust_for(row["share_found"]) if row else TRUST.untried

    async def run_if_due(self, reading_ids: Collection[int], embed: Embed) -> None:
        """It is due once the library can fill the sample, and whenever that has doubled."""
        name = await self._table.name(self._dimensions)
        due = await self._database.row(
            """SELECT sum(page_count) AS pages FROM readings WHERE id = ANY(%s)
               HAVING sum(page_count) >= coalesce(
                   (SELECT 2 * page_count FROM embedder_trials WHERE vector_table = %s), 1)""",
            [list(reading_ids), name],
        )
        if not due:
            return
        texts, vectors = await self._table.sample(reading_ids, SAMPLE, self._dimensions)
        if len(texts) < SAMPLE:
            return
        probes = await embed([probe_from(text) for text in texts[:PROBES]])
        if len(probes[0]) != vectors.shape[1]:
            return
        picked = (vectors @ probe for probe in probes)
        share = sum(int(scores.argmax()) == n for n, scores in enumerate(picked)) / PROBES
        log.info("Tried the embedding model", share_found=share, trust=round(trust_for(share), 2))
        await self._database.execute(
            """INSERT INTO embedder_trials VALUES (%s, %s, %s) ON CONFLICT (vector_table) DO UPDATE
               SET page_count = excluded.page_count, share_found = excluded.share_found""",
            [name, due["pages"], share],
        )
