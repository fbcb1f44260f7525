"""Which document a file belongs to, and which collection a document: foreseeing and mending it."""

from typing import Annotated

from aiohttp import web
from pydantic import BaseModel, Field

from bots.shapes import Json, edition_json
from bots.web.calls import Call, OneDocument
from bots.web.responses import json_response
from core.changes.comparison import Comparer
from core.library.shelf import DEFAULT_COLLECTION, Shelf, collection_name
from core.search.search import Search
from ingestion.ingestor import Ingestor
from ingestion.plans import plan_for
from ingestion.publishing import Publisher

MAX_PLANNED_FILES = 2000


class PlannedFile(BaseModel):
    name: str
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")] | None = None


class PlannedUpload(BaseModel):
    files: Annotated[list[PlannedFile], Field(max_length=MAX_PLANNED_FILES)]
    collection: str = DEFAULT_COLLECTION
    replaces: str | None = None


class Move(BaseModel):
    to: str


class Join(BaseModel):
    replaces: str


class ArrangingRoutes:
    def __init__(
        self, publisher: Publisher, ingestor: Ingestor, search: Search, comparer: Comparer
    ) -> None:
        self._publisher = publisher
        self._ingestor = ingestor
        self._search = search
        self._comparer = comparer

    async def plan(self, call: Call) -> web.Response:
        upload = await call.body(PlannedUpload)
        collection = await call.library.spelling_of(collection_name(upload.collection))
        shelf = await call.library.shelf([collection])
        return json_response(
            {
                "collection": collection,
                "is_new_collection": not shelf.editions and collection != DEFAULT_COLLECTION,
                "files": [_plan_json(shelf, file, upload.replaces) for file in upload.files],
            }
        )

    async def move(self, call: Call) -> web.Response:
        target = (await call.body(Move)).to
        moved = await self._publisher.move(await call.edition(), target, call.actor)
        return json_response(edition_json(moved))

    async def lookalike(self, call: Call) -> web.Response:
        query = call.parameters(OneDocument)
        shelf = await call.shelf(query)
        new = shelf.find(query.document)
        older = await self._comparer.lookalike(new, [e for e in shelf.current if e.id < new.id])
        return json_response({"resembles": older and older.document})

    async def join(self, call: Call) -> web.Response:
        query = call.parameters(OneDocument)
        replaces = (await call.body(Join)).replaces
        shelf = await call.shelf(query)
        newer, older = shelf.find(query.document), shelf.find(replaces)
        return json_response(edition_json(await self._ingestor.join(newer, older, call.actor)))

    async def separate(self, call: Call) -> web.Response:
        separated = await self._publisher.separate(await call.edition(), call.actor)
        return json_response(edition_json(separated))

    async def remove_edition(self, call: Call) -> web.Response:
        edition = await call.edition()
        await self._publisher.remove_edition(edition, call.actor)
        await self._search.prune()
        return json_response({**edition_json(edition), "status": "removed"})


def _plan_json(shelf: Shelf, file: PlannedFile, replaces: str | None) -> Json:
    plan = plan_for(shelf, file.name.strip(), file.sha256, replaces)
    return {
        "name": file.name,
        "effect": plan.effect,
        "current": plan.current and edition_json(plan.current),
        "same_file": plan.same_file and edition_json(plan.same_file),
    }
