"""Making and revoking the admins' own tokens."""

from aiohttp import web
from pydantic import BaseModel

from bots.web.admin_tokens import SHARED_ADMIN, AdminTokens
from bots.web.calls import Call
from bots.web.responses import json_response


class Admin(BaseModel):
    name: str


class TokenRoutes:
    def __init__(self, tokens: AdminTokens) -> None:
        self._tokens = tokens

    async def listed(self, call: Call) -> web.Response:
        return json_response({"tokens": await self._tokens.listed()})

    async def create(self, call: Call) -> web.Response:
        _require_shared_token(call)
        name = (await call.body(Admin)).name
        return json_response({"name": name, "token": await self._tokens.create(name, call.actor)})

    async def revoke(self, call: Call) -> web.Response:
        _require_shared_token(call)
        await self._tokens.revoke(call.parameters(Admin).name, call.actor)
        return await self.listed(call)


def _require_shared_token(call: Call) -> None:
    # Otherwise an admin could make a spare token, and outlast the revoking of their own.
    if call.name != SHARED_ADMIN:
        raise web.HTTPForbidden(text="Only ADMIN_TOKEN itself may make and revoke tokens")
