"""What admins read about the bot's work."""

import asyncio
from typing import Annotated, Literal

from aiohttp import web
from pydantic import BaseModel, Field

from bots.conversation.feedback.gaps import gaps_as_csv, group_misses
from bots.conversation.feedback.votes import Feedback
from bots.web.calls import Call
from bots.web.responses import download_response, json_response
from core.library.audit import latest_actions
from infra.database.postgres import Database

LISTED_ACTIONS = 100


class GapsQuery(BaseModel):
    format: Literal["json", "csv"] = "json"


class AuditQuery(BaseModel):
    q: str = ""
    offset: Annotated[int, Field(ge=0, lt=2**63)] = 0


class ReportRoutes:
    def __init__(self, database: Database, feedback: Feedback) -> None:
        self._database = database
        self._feedback = feedback

    async def gaps(self, call: Call) -> web.Response:
        query = call.parameters(GapsQuery)
        misses = await self._feedback.misses(await call.collections())
        gaps = await asyncio.to_thread(group_misses, misses)
        if query.format == "csv":
            return download_response("gaps.csv", gaps_as_csv(gaps), "text/csv; charset=utf-8")
        return json_response({"gaps": gaps})

    async def audit(self, call: Call) -> web.Response:
        query = call.parameters(AuditQuery)
        actions = await latest_actions(
            self._database, LISTED_ACTIONS + 1, offset=query.offset, containing=query.q
        )
        has_more = len(actions) > LISTED_ACTIONS
        return json_response({"actions": actions[:LISTED_ACTIONS], "has_more": has_more})
