"""The cache of local models, with a model that is only a line of text."""

from typing import ClassVar

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from infra.models.checksums import CHECKSUMS
from infra.models.local_models import LocalModel
from infra.settings import Settings

COMMIT = "a" * 40


class TextModel(LocalModel):
    kind = "text model"
    converter = "tests.search.test_model_cache:convert"
    checkpoint_files = ("weights.txt",)
    revisions: ClassVar = {"some/model": COMMIT}

    def _open(self, folder):
        return (folder / "model.txt").read_text()


def convert(checkpoint, target):
    (target / "model.txt").write_text((checkpoint / "weights.txt").read_text().upper())


@pytest.fixture
async def hub(monkeypatch, request):
    """Hugging Face, with only the pinned revision."""

    async def about(_):
        files = [{"rfilename": "weights.txt"}]
        return web.json_response({"id": "some/model", "sha": COMMIT, "siblings": files})

    async def tree(_):
        return web.json_response([{"type": "file", "path": "weights.txt", "size": 7, "oid": "1"}])

    async def weights(_):
        return web.Response(text="weights", headers={"X-Repo-Commit": COMMIT, "ETag": "1"})

    app = web.Application()
    app.router.add_get(f"/api/models/some/model/revision/{COMMIT}", about)
    app.router.add_get(f"/api/models/some/model/tree/{COMMIT}", tree)
    app.router.add_get(f"/some/model/resolve/{COMMIT}/weights.txt", weights)
    async with TestServer(app) as server:
        monkeypatch.setenv("HF_ENDPOINT", str(server.make_url("")))
        monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))
        yield


async def test_a_pinned_model_is_fetched_and_fetched_again_when_damaged(hub, tmp_path):
    async def load(offline):
        model = TextModel(
            Settings.model_construct(cache_dir=tmp_path, offline=offline), "some/model"
        )
        await model.load()
        model.close()
        return model.session or model.status

    folder = tmp_path / "models/some--model"
    folder.mkdir(parents=True)
    assert "damaged in CACHE_DIR" in await load(offline=True)
    assert await load(offline=False) == "WEIGHTS"

    (folder / ".DS_Store").touch()
    assert await load(offline=True) == "WEIGHTS"
    (folder / "model.txt").write_text("WEIGHTZ")
    assert "damaged in CACHE_DIR" in await load(offline=True)
    assert await load(offline=False) == "WEIGHTS"

    (folder / CHECKSUMS).unlink()  # as the first release left its folders
    assert await load(offline=True) == "WEIGHTS"
