import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

import psutil
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from core.search import vectors
from core.search.reranker_scale import measure_scale
from core.search.reranking import Reranking
from infra.settings import Settings
from tests.readings import publish
from tests.search.looking import pages

DEFAULT_RERANKER = Settings.model_fields["rerank_model"].default
RULES = [
    "구내식당은 정오에 문을 연다.",
    "비밀번호는 석 달마다 바꾸어야 한다.",
    "방문객 차량은 지하 주차장에 세운다.",
]


async def test_the_local_models_answer_across_languages(search_with, publisher):
    edition = await publish(publisher, "rules.pdf", RULES)
    question = "How often must I change my password?"
    async with search_with(rerank_model=DEFAULT_RERANKER) as search:
        assert set(search.model_status().values()) == {"loading"}
        meanwhile = await search.find(["비밀번호"], [edition])
        assert (len(meanwhile.hits), meanwhile.missing) == (1, ("reranker", "vectors"))
        await search.load_models()
        if set(search.model_status().values()) != {"ready"}:
            pytest.skip(f"The models cannot be had: {search.model_status()}")
        quotes = await search.quote(question, [edition])
        assert (quotes.passages[0].text, quotes.confident, quotes.missing) == (RULES[1], True, ())
        assert not (await search.quote("Who won the World Cup?", [edition])).confident

        later = await publish(publisher, "later.pdf", ["회의실은 온라인으로 예약한다.", RULES[0]])
        await search.prepare([later])
        async with asyncio.timeout(60):
            while (await search.find([question], [later])).missing:
                await asyncio.sleep(0.05)
        assert (await pages(search, "How do I book a meeting room?", later))[0] == 1


async def test_a_growing_english_library_loses_vectors_by_degrees(database, publisher, monkeypatch):
    monkeypatch.setattr(vectors, "MAX_LOCAL_ENGLISH_PAGES", 3)
    monkeypatch.setattr(vectors, "OPENINGS_A_PAGE", 1)
    embedded = []

    async def embed_batch(texts):
        embedded.extend(texts)
        return [[1.0, 2.0] for _ in texts]

    async def newly_embedded(**page_counts):
        for word, count in page_counts.items():
            texts = [f"{word} p{page} " + "and on " * 60 + "end." for page in range(count)]
            await publish(publisher, f"{word}.pdf", texts)
        embedded.clear()
        await local.fill()
        return sorted((text.split()[0], text.endswith("end.")) for text in embedded)

    local = vectors.LocalVectors(database, SimpleNamespace(name="m", embed_batch=embed_batch))
    assert await newly_embedded(short=1, middling=3) == [("middling", False)] * 3 + [
        ("short", True)
    ]
    assert await newly_embedded(brief=1, long=2) == [("brief", False)] + [("long", False)] * 2
    await local.close()


async def test_local_vectors_wait_for_the_files_that_are_being_read(
    database, publisher, monkeypatch
):
    monkeypatch.setattr(vectors, "LULL_SECONDS", 0.02)
    model = SimpleNamespace(name="m", embed_batch=AsyncMock(return_value=[[1.0, 2.0]]))
    local = vectors.LocalVectors(database, model)
    await local.table()
    await publish(publisher, "rules.pdf", ["Tugs pay half."])
    with local.paused():
        filling = asyncio.create_task(local.fill())
        await asyncio.sleep(0.3)
        model.embed_batch.assert_not_called()
    await filling
    await local.close()
    model.embed_batch.assert_called_once_with(("Tugs pay half.",))


async def test_the_reranker_reads_one_of_the_pages_that_differ_only_in_unasked_figures(
    search, publisher
):
    read = []

    async def score(pairs):
        read.extend(passage for _, passage in pairs)
        return [-5.0] * len(pairs)

    model = SimpleNamespace(name="m", revisions={"m": ""}, is_ready=True, score=score)
    search._reranking = Reranking(model, 16)
    texts = [f"Sales in {year} were {year % 7}0 tonnes." for year in range(2015, 2025)]
    edition = await publish(publisher, "sales.pdf", texts)
    for question, years in (("What were sales?", 1), ("What were sales in 2019?", 2)):
        read.clear()
        quotes = await search.quote(question, [edition])
        assert len(read) == years
    assert quotes.passages[0].text == texts[4]


async def test_any_reranker_is_put_on_the_same_scale():
    async def verdict_of(stretch, shift):
        async def score(pairs):
            return [shift + stretch * len(passage) for _, passage in pairs]

        scale = await measure_scale(SimpleNamespace(name="other", revisions={}, score=score))
        return scale.to_default(shift + stretch * 50)

    assert await verdict_of(1, 0) == pytest.approx(await verdict_of(0.01, -7))


async def test_search_goes_on_without_models_that_cannot_be_had(search_with, publisher, tmp_path):
    edition = await publish(publisher, "rules.pdf", RULES)
    (broken := tmp_path / "broken").mkdir()
    (broken / "model.onnx").write_text("not a model")
    for name, reason in ((DEFAULT_RERANKER, "OFFLINE is set"), (str(broken), "Protobuf")):
        async with search_with(rerank_model=name, cache_dir=tmp_path, offline=True) as search:
            await search.load_models()
            status = search.model_status()[name]
            assert status.startswith("unavailable: ") and reason in status
            results = await search.find(["비밀번호"], [edition])
            assert (len(results.hits), results.missing) == (1, ("reranker", "vectors"))


async def test_cancelling_ends_a_download_and_leaves_no_model(search_with, tmp_path, monkeypatch):
    asked = asyncio.Event()

    async def hang(request):
        asked.set()
        await asyncio.Future()

    hub = web.Application()
    hub.add_routes([web.route("*", "/{path:.*}", hang)])
    async with TestServer(hub) as server:
        monkeypatch.setenv("HF_ENDPOINT", str(server.make_url("")))
        async with search_with(rerank_model="some/model", cache_dir=tmp_path) as search:
            loading = asyncio.create_task(search.load_models())
            await asked.wait()
            [child] = [c for c in psutil.Process().children() if "some/model" in c.cmdline()]
            loading.cancel()
            await asyncio.wait([loading])
    assert not child.is_running()
    assert not (tmp_path / "models/some--model").exists()


async def test_the_named_one_of_like_documents_comes_first(search_with, publisher):
    others = [await publish(publisher, f"memo {n}.pdf", [*RULES, f"메모 {n}"]) for n in range(4)]
    days = {"취업규칙": 15, "인턴운영지침": 11, "임원규정": 25}
    alike = {
        name: await publish(publisher, f"{name}.pdf", [f"연차 휴가는 {count}일로 한다."])
        for name, count in days.items()
    }
    async with search_with(rerank_model=DEFAULT_RERANKER) as search:
        await search.load_models()
        if set(search.model_status().values()) != {"ready"}:
            pytest.skip(f"The models cannot be had: {search.model_status()}")
        for name, edition in alike.items():
            question = f"{name}에서 연차 휴가는 며칠인가요?"
            quotes = await search.quote(question, [*others, *alike.values()])
            assert (quotes.passages[0].edition, quotes.confident) == (edition, True)
