"""A module's tests share one server, since starting its child processes takes the most time."""

import os
import shutil
from pathlib import Path
from uuid import uuid4

import pytest
from playwright.async_api import async_playwright
from psycopg.conninfo import make_conninfo

from infra.settings import Settings
from tests.web.client import serving_api

# Without a graphics card, a turning spinner keeps a core busy.
STILL = {"reduced_motion": "reduce"}


@pytest.fixture(scope="module")
async def module_settings(postgres, tmp_path_factory):
    name = f"web_{uuid4().hex}"
    await postgres.execute(f"CREATE DATABASE {name}")
    yield Settings(
        database_url=make_conninfo(postgres.dsn, dbname=name),
        data_dir=tmp_path_factory.mktemp("data"),
        rerank_model="none",
        claim_model="none",
        max_pdf_mb=1,
        takeover_seconds=3,
        api_requests_per_minute=100_000,
    )
    await postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="module")
async def api(module_settings):
    async with serving_api(module_settings) as served:
        yield served


@pytest.fixture(scope="module")
async def browser():
    async with async_playwright() as playwright:
        names = (
            "chromium",
            "chromium-browser",
            "google-chrome",
            playwright.chromium.executable_path,
        )
        program = next(filter(None, map(shutil.which, names)), None)
        if program is None:
            reason = "no Chromium: install it, or run `playwright install chromium`"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        flags = ["--disable-gpu", "--disable-quic"]
        async with await playwright.chromium.launch(
            executable_path=Path(program), args=flags
        ) as one:
            yield one


@pytest.fixture
async def visit(browser, api):
    """Opens the page. A script error, or a request that holds a token or leaves, fails the test.

    `beside` opens a second tab at the address of that one.
    """
    problems = []

    def watch(request):
        at_home = request.url.removeprefix("blob:").startswith("http://127.0.0.1:")
        if not at_home or "token" in request.url.partition("#")[0].partition("?")[2]:
            problems.append(request.url)

    async def open_page(token, url=api.url, beside=None, **options):
        context = beside.context if beside else await browser.new_context(**STILL, **options)
        page = await context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda line: "Content Security" in line.text and problems.append(line))
        page.on("request", watch)
        await page.goto(beside.url if beside else f"{url}/#token={token}")
        return page

    yield open_page
    for context in browser.contexts:
        await context.close()
    assert problems == []
