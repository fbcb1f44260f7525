"""Changing the library, and metrics."""

import asyncio
from collections.abc import Callable

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bots.services import Bot
from bots.shapes import Json, edition_json
from bots.web.calls import Call, OneDocument
from bots.web.gate import explain
from bots.web.responses import EVENT_STREAM, event_stream, json_response
from bots.web.upload_form import UploadForm, read_form
from core.library.shelf import DEFAULT_COLLECTION
from infra.errors import NotFoundError
from ingestion.ingestor import Ingested
from ingestion.refusals import RefusedError

PROGRESS_SECONDS = 0.2


class AdminRoutes:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    async def upload(self, call: Call) -> web.StreamResponse:
        form = await read_form(call.request, self._bot.settings.max_pdf_mb)
        if form.refusal:
            result = Ingested(form.name, "refused", error=form.refusal)
        elif EVENT_STREAM in call.request.headers.get("Accept", ""):
            return await self._upload_watched(call, form)
        else:
            result = await self._add(call, form)
        return json_response(result.to_json(), _status_of(result))

    async def remove(self, call: Call) -> web.Response:
        query = call.parameters(OneDocument)
        edition = (await call.shelf(query)).find(query.document)
        await self._bot.ingestor.remove(edition, call.actor)
        return json_response({**edition_json(edition), "status": "removed"})

    async def roll_back(self, call: Call) -> web.Response:
        query = call.parameters(OneDocument)
        shelf = await call.shelf(query)
        named = shelf.find(query.document, query.edition)
        target = named if query.edition else shelf.before(named)
        await self._bot.ingestor.roll_back(target, call.actor)
        return json_response(edition_json(target))

    async def metrics(self, call: Call) -> web.Response:
        metrics = self._bot.metrics
        waiting = await self._bot.jobs.waiting()
        metrics.jobs.clear()
        for queue, count in waiting.items():
            metrics.jobs.labels(queue).set(count)
        body = generate_latest(metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _add(
        self, call: Call, form: UploadForm, progress: Callable[[int, int], None] | None = None
    ) -> Ingested:
        # The form's own fields win over the query string, which every other route reads.
        options = {**call.request.query, **form.options}
        return await self._bot.ingestor.add(
            form.name,
            form.content,
            actor=call.actor,
            collection=options.get("collection") or DEFAULT_COLLECTION,
            replaces=options.get("replaces"),
            password=form.options.get("password"),
            progress=progress,
        )

    async def _upload_watched(self, call: Call, form: UploadForm) -> web.StreamResponse:
        """The file is added whether or not the client stays."""
        news: Json = {}
        adding = asyncio.create_task(
            self._add(call, form, lambda done, total: news.update(done=done, total=total))
        )
        async with event_stream(call.request) as stream:
            try:
                while not adding.done():
                    await asyncio.wait([adding], timeout=PROGRESS_SECONDS)
                    if news:
                        event = {"type": "progress", **news}
                        news.clear()
                        await stream.send(event)
                await stream.send(await self._result_event(adding.result()))
            except Exception as error:  # too late for a status
                await stream.send({"type": "error", "reason": explain(error)[1]})
            finally:
                adding.cancel()  # still running only if the server is stopping
        return stream.response

    async def _result_event(self, result: Ingested) -> Json:
        lookalike = None
        if (new := result.edition) and result.status == "added":
            shelf = await self._bot.library.shelf([new.collection])
            lookalike = await self._bot.comparer.lookalike(new, shelf.current)
        return {
            "type": "result",
            "result": result.to_json(),
            "cause": result.error.cause if isinstance(result.error, RefusedError) else None,
            "resembles": lookalike and lookalike.document,
        }


def _status_of(result: Ingested) -> int:
    match result.error:
        case None:
            return 200
        case NotFoundError():
            return 404
        case RefusedError(cause="too_large"):
            return 413
    return 400
