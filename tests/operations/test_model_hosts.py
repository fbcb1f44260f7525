"""What some model hosts want beyond OpenAI's API."""

import pytest
from aiohttp import web

from core.agent.model_replies import _usage_of
from core.answers.answer import Usage
from core.records.usage import COMMAND_LINE, Ledger
from infra.models.chat_model import build_chat_model
from infra.models.embeddings import HostedEmbedder
from infra.settings import Settings
from tests.standins.loopback import serving


async def test_embeddings_are_sent_in_batches_that_the_server_takes():
    sizes = []

    async def ten_at_most(request):
        texts = (await request.json())["input"]
        sizes.append(len(texts))
        if len(texts) > 10:
            return web.json_response({"error": {"message": "batch size is invalid"}}, status=400)
        data = [{"index": n, "embedding": [float(text), 1.0]} for n, text in enumerate(texts)]
        return web.json_response({"data": data})

    app = web.Application()
    app.router.add_post("/embeddings", ten_at_most)
    async with serving(app) as url:
        embedder = HostedEmbedder(Settings(openai_base_url=url), "model")
        vectors = await embedder.embed_batch([str(number) for number in range(64)])
    assert [vector[0] for vector in vectors] == list(range(64))
    assert sizes == [64, 32, 16, *[8] * 8]


async def test_azure_is_sent_a_managed_identitys_token(model, monkeypatch):
    async def token(request):
        assert request.query["resource"] == "https://cognitiveservices.azure.com"
        assert request.headers["X-IDENTITY-HEADER"] == "secret"
        return web.json_response(
            {
                "access_token": "from-entra",
                "expires_on": "4102444800",
                "token_type": "Bearer",
                "resource": request.query["resource"],
            }
        )

    app = web.Application()
    app.router.add_get("/msi/token", token)
    async with serving(app) as url:
        monkeypatch.setenv("IDENTITY_ENDPOINT", f"{url}/msi/token")
        monkeypatch.setenv("IDENTITY_HEADER", "secret")
        # Even if those were ignored, nothing would leave this machine.
        monkeypatch.setenv("AZURE_POD_IDENTITY_AUTHORITY_HOST", url)
        model.script = ["OK"]
        settings = Settings(**model.settings, azure_managed_identity=True)
        await build_chat_model(settings, settings.chat_model).ainvoke("Say OK.")
    assert "from-entra" in model.keys[-1]


async def test_cached_tokens_have_their_own_price(database):
    prices = {"input_token_price": 2, "cached_token_price": 0.5, "output_token_price": 8}
    ledger = Ledger(Settings(**prices), database)
    usage = Usage(tokens=1100, input_tokens=1000, cached_tokens=600, output_tokens=100)
    await ledger.record(COMMAND_LINE, ["default"], usage)
    [line] = await ledger.lines()
    assert line.cost == (400 * 2 + 600 * 0.5 + 100 * 8) / 1e6


@pytest.mark.parametrize("tier", ["default", "priority"])
async def test_cached_tokens_are_counted_in_any_service_tier(tier):
    async def complete(request):
        usage = {"prompt_tokens": 90, "completion_tokens": 10, "total_tokens": 100}
        usage["prompt_tokens_details"] = {"cached_tokens": 60}
        choice = {"message": {"role": "assistant", "content": "OK"}, "finish_reason": "stop"}
        return web.json_response({"choices": [choice], "usage": usage, "service_tier": tier})

    app = web.Application()
    app.router.add_post("/chat/completions", complete)
    async with serving(app) as url:
        reply = await build_chat_model(Settings(openai_base_url=url), "any").ainvoke("Say OK.")
    assert _usage_of(reply).cached_tokens == 60
