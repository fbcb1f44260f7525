"""A caller of the HTTP API, which holds every response against the OpenAPI file."""

import json
from contextlib import asynccontextmanager
from dataclasses import dataclass

import aiohttp

from tests.running import TOKENS, eventually, running_bot
from tests.web.contract import check_response

API, ADMIN = TOKENS["api_token"], TOKENS["admin_token"]


@dataclass
class Response:
    status: int
    headers: dict
    content: bytes

    @property
    def json(self):
        return json.loads(self.content)

    @property
    def events(self):
        lines = self.content.decode().splitlines()
        return [json.loads(line[6:]) for line in lines if line.startswith("data: ")]


class Api:
    def __init__(self, running, http):
        self.bot, self.url, self.add = running.bot, running.url, running.add
        self._http = http

    def open(self, method, path, token=API, headers=(), **options):
        authorization = {"Authorization": f"Bearer {token}"} if token else {}
        headers = authorization | dict(headers)
        return self._http.request(method, self.url + path, headers=headers, **options)

    async def send(self, method, path, token=API, **options):
        async with self.open(method, path, token, **options) as opened:
            response = Response(opened.status, opened.headers, await opened.read())
        check_response(method, opened.url.raw_path, response)
        return response

    async def get(self, path, token=API, **query):
        return await self.send("GET", path, token, params=query)

    async def post(self, path, token=API, **body):
        return await self.send("POST", path, token, json=body)

    async def ask(self, query, token=API, **options):
        """The final event."""
        response = await self.post("/api/agent/ask", token, query=query, **options)
        assert response.status == 200, response.content
        return response.events[-1]

    async def upload(self, name, content, token=ADMIN, headers=(), quoted=False, **fields):
        form = aiohttp.FormData(fields, quote_fields=quoted)
        form.add_field("document_file", content, filename=name)
        return await self.send("POST", "/api/admin/document", token, headers=headers, data=form)

    async def attach(self, name, content, **fields):
        form = aiohttp.FormData(fields, quote_fields=False)
        form.add_field("document_file", content, filename=name)
        return await self.send("POST", "/api/agent/attachments", data=form)


async def next_event(opened):
    async for line in opened.content:
        if line.startswith(b"data: "):
            return json.loads(line[6:])
    return None


@asynccontextmanager
async def serving_api(settings, **overrides):
    async with running_bot(settings, **overrides) as running, aiohttp.ClientSession() as http:
        api = Api(running, http)

        async def is_ready():
            return (await api.get("/readyz")).status == 200

        await eventually(is_ready)
        yield api
