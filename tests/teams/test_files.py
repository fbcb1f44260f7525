import pytest
from aiohttp import web

from bots.teams.credentials import open_session
from bots.teams.files import Files
from infra.errors import UserError
from tests.standins.loopback import serving


async def download(address, origins, max_bytes=2**20):
    async with open_session() as session:
        return await Files(session, origins).download(address, max_bytes)


def attach(chat, content):
    return chat.compose(chat.thread(direct=True), "", files={"a.pdf": content})["attachments"][-1]


def answering(handler):
    app = web.Application()
    app.router.add_get("/", handler)
    return serving(app)


async def test_a_redirected_download_survives_a_hiccup(standin):
    async def hiccup(call):
        standin.fault = None
        return 503

    standin.fault = hiccup
    address = attach(standin, b"%PDF-")["content"]["downloadUrl"]
    assert await download(address, ["HTTP://127.0.0.*/"]) == b"%PDF-"


async def test_every_hop_must_be_an_allowed_origin(standin):
    address = attach(standin, b"%PDF-")["content"]["downloadUrl"]

    async def redirect(request):
        raise web.HTTPFound(address)

    async with answering(redirect) as allowed:
        for start in (address, allowed):
            with pytest.raises(UserError, match="TEAMS_FILE_ORIGINS") as refusal:
                await download(start, [allowed])
            assert "tempauth" not in str(refusal.value)
    assert standin.calls["download"] == 0


async def test_a_file_past_the_limit_is_refused_even_without_a_length(standin):
    async def endless(request):
        response = web.StreamResponse()
        await response.prepare(request)
        while True:
            await response.write(b"x" * 2**16)

    stated = attach(standin, b"x" * (2**20 + 1))["content"]["downloadUrl"]
    async with answering(endless) as unstated:
        for address in (stated, unstated):
            with pytest.raises(UserError, match="limit of 1 MB"):
                await download(address, [standin.url, unstated])


async def test_a_refused_or_missing_link_says_what_to_do(standin):
    with pytest.raises(UserError, match="send it again"):
        await download(attach(standin, b"")["contentUrl"], [standin.url])
    with pytest.raises(UserError, match="upload it from your device"):
        await download("", [standin.url])
