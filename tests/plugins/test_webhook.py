import asyncio
import base64
import gzip
import ssl

import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from structlog.testing import capture_logs

from core.plugins.plugin import PluginError, PluginReply
from infra.settings import Settings
from tests.standins.plugins import plugin_server

SECRET = "s3cret-value"


def raw(body, **options):
    async def handler(request):
        return web.Response(body=body, **options)

    return handler


async def call_once(declare, entry, command="7"):
    async with declare(entry) as plugins:
        return await plugins.tools[0].call({"command": command})


async def test_only_the_command_is_sent(declare, server):
    server.handle("stock", raw(b'{"msg": "x"}', headers={"Set-Cookie": "asker=1"}))
    command = '볼트 "M8"\n${HOME}'
    async with declare(server.entry("stock")) as plugins:
        for _ in range(2):
            await plugins.tools[0].call({"command": command})
    assert [call.body for call in server.calls] == [{"command": command}] * 2
    assert not {"Authorization", "Cookie"} & server.calls[1].headers.keys()


@pytest.mark.parametrize(
    ("body", "status", "reply"),
    [
        ('{"msg": "열림", "wrapper": true, "more": 1}', 200, PluginReply("열림")),
        ('{"msg": "done", "wrapper": false}', 200, PluginReply("done", ends_turn=True)),
        ('{"msg": "done"}', 200, PluginReply("done", ends_turn=True)),
        ('\ufeff{"Msg": "open", "WRAPPER": true}', 200, PluginReply("open")),
        ('{"msg": "failed", "wrapper": false}', 500, PluginReply("failed", ends_turn=True)),
        ('{"msg": "", "wrapper": true}', 200, PluginReply("")),
        (r'{"msg": "a\u0000b\ud800", "wrapper": true}', 200, PluginReply("a\ufffdb\ufffd")),
    ],
)
async def test_replies_are_read_as_the_original_reads_them(declare, server, body, status, reply):
    server.handle("stock", raw(body.encode(), status=status))
    assert await call_once(declare, server.entry("stock")) == reply


async def endless(request):
    response = web.StreamResponse()
    await response.prepare(request)
    while True:
        await response.write(b" " * (10_000 if request.path == "/flood" else 1))
        await asyncio.sleep(0.005)


async def hang_up(request):
    request.transport.close()
    return web.Response()


@pytest.mark.parametrize(
    ("name", "handler", "reason"),
    [
        ("html", raw(b"<html>"), "is not of the form"),
        ("list", raw(b'["msg"]'), "is not of the form"),
        ("deep", raw(b"[" * 50_000), "is not of the form"),
        ("number", raw(b'{"msg": 7}'), "is not of the form"),
        ("vague", raw(b'{"msg": "x", "wrapper": "false"}'), "is not of the form"),
        ("blank", raw(b'{"msg": " "}'), "is empty"),
        ("fastapi", raw(b'{"detail": []}', status=422), "HTTP status 422"),
        ("moved", raw(b"", status=307, headers={"Location": "/other"}), "redirect"),
        ("packed", raw(gzip.compress(b"{}"), headers={"Content-Encoding": "gzip"}), "compressed"),
        ("flood", endless, "larger than 65,536 bytes"),
        ("drip", endless, "did not answer within 0.3 s"),
        ("rude", hang_up, "connection to it broke"),
    ],
)
async def test_a_bad_plugin_costs_one_call(declare, server, name, handler, reason):
    server.handle(name, handler)
    async with declare(server.entry(name, Timeout=0.3 if name == "drip" else 20)) as plugins:
        with pytest.raises(PluginError, match=reason):
            await plugins.tools[0].call({"command": "1"})
        assert [call.name for call in server.calls] == [name]
        if name != "drip":
            server.reply(name, "mended")
            assert (await plugins.tools[0].call({"command": "2"})).text == "mended"


async def test_a_dead_plugin_is_reported_without_its_address(declare):
    async with plugin_server() as gone:
        url = gone.url.replace("//", f"//me:{SECRET}@")
    with pytest.raises(PluginError, match=r"^it could not be reached$"):
        await call_once(declare, gone.entry("stock", API={"URL": url}))


@pytest.mark.parametrize("arguments", [{}, {"command": 7}, {"command": "a", "force": True}])
async def test_wrong_arguments_are_not_sent(declare, server, arguments):
    async with declare(server.entry("stock")) as plugins:
        with pytest.raises(PluginError, match="a string named command"):
            await plugins.tools[0].call(arguments)
    assert not server.calls


@pytest.mark.parametrize(
    ("auth", "header", "value"),
    [
        ({"Type": "Bearer", "Token": "${KEY}"}, "Authorization", f"Bearer {SECRET}"),
        ({"Type": "header", "Header": "X-Key", "Token": "${KEY}"}, "X-Key", SECRET),
        (
            {"Type": "basic", "Username": "bot", "Password": "${KEY}"},
            "Authorization",
            "Basic " + base64.b64encode(f"bot:{SECRET}".encode()).decode(),
        ),
    ],
)
async def test_secrets_go_to_their_plugin_alone(declare, server, monkeypatch, auth, header, value):
    monkeypatch.setenv("KEY", SECRET)
    server.reply("stock", f"you sent {value}")
    with capture_logs() as logs:
        async with declare(server.entry("stock", Auth=auth), server.entry("other")) as plugins:
            replies = [await tool.call({"command": "private words"}) for tool in plugins.tools]
    assert [call.headers.get(header) for call in server.calls] == [value, None]
    assert replies[0].text.endswith("[hidden]")
    assert SECRET not in f"{logs} {plugins}" and "private words" not in str(logs)


async def test_secrets_are_read_from_dotenv(declare, server, monkeypatch, tmp_path):
    (tmp_path / ".env").write_bytes(b'\xef\xbb\xbfSAVED="saved"\r\nBOTH=saved\r\n')
    monkeypatch.setitem(Settings.model_config, "env_file", tmp_path / ".env")
    monkeypatch.setenv("BOTH", "exported")
    auth = {"Type": "bearer", "Token": "${SAVED}.${BOTH}"}
    await call_once(declare, server.entry("stock", Auth=auth))
    assert server.calls[0].headers["Authorization"] == "Bearer saved.exported"


async def test_the_proxy_variable_is_honoured(declare, server, monkeypatch):
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    async with plugin_server() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        await call_once(declare, server.entry("stock"))
    assert (proxy.commands("stock"), server.calls) == (["7"], [])


async def test_the_ca_variable_is_honoured(declare, server, monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    app = web.Application()
    app.router.add_post("/{name}", server.receive)
    secure = Server(app)
    await secure.start_server(ssl=context)
    async with secure:
        entry = server.entry("stock", API={"URL": str(secure.make_url("/stock"))})
        with pytest.raises(PluginError, match="certificate is not trusted"):
            await call_once(declare, entry)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        assert (await call_once(declare, entry)).text == "stock got 7"
