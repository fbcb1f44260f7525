"""The page in a real Chromium."""

import asyncio
import os
import random
import shutil
import string
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from bots.conversation.replies.escaping import literal
from tests.pdfs import make_pdf
from tests.standins.chat_model import cite, passages, search_then_cite
from tests.web.client import ADMIN, API, serving_api

MARKUP = "<img src=x onerror=alert(1)>"
RULES = [
    f"# Refunds\nA refund is paid within 14 days. {MARKUP}",
    "# Badges\nWho | Badge\nVisitors | Orange\nStaff | Blue",
    "# 주차\n주차 요금은 하루 3000원이다.",
]
RENDER = """async (texts) => {
    const { renderMarkdown } = await import("./static/markdown.js");
    return texts.map((text) => {
        const holder = document.createElement("div");
        holder.append(...renderMarkdown(text));
        return { html: holder.innerHTML, text: holder.textContent };
    });
}"""

expect.set_options(timeout=30_000)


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
    """Opens the page. A script error, or a request that holds a token or leaves, fails the test."""
    problems = []

    def watch(request):
        at_home = request.url.removeprefix("blob:").startswith("http://127.0.0.1:")
        if not at_home or "token" in request.url.partition("#")[0].partition("?")[2]:
            problems.append(request.url)

    async def open_page(token, url=api.url, **options):
        page = await browser.new_page(**options)
        page.on("pageerror", problems.append)
        page.on("console", lambda line: "Content Security" in line.text and problems.append(line))
        page.on("request", watch)
        await page.goto(f"{url}/#token={token}")
        return page

    yield open_page
    for context in browser.contexts:
        await context.close()
    assert problems == []


def pdf(name, pages, **options):
    return {"name": name, "mimeType": "application/pdf", "buffer": make_pdf(pages, **options)}


async def ask(page, question):
    await page.fill("#question", question)
    await page.press("#question", "Enter")


async def test_upload_ask_follow_up_and_open_the_highlighted_page(visit, api):
    page = await visit(ADMIN)
    await page.get_by_role("button", name="Library").click()
    assert page.url == f"{api.url}/"
    await page.set_input_files("#files", pdf(f"{MARKUP}.pdf", RULES))
    await expect(page.locator(".upload")).to_contain_text("Added · 3 pages · 1 table")
    await expect(page.locator("#documents .name")).to_have_text(f"{MARKUP}.pdf")

    await page.get_by_role("button", name="New conversation").click()
    await ask(page, "When is a refund paid?")
    refund = page.locator(".turn").first.locator(".citation").first
    await expect(refund.locator("blockquote")).to_contain_text(f"14 days. {MARKUP}")
    await ask(page, "And which badge do visitors get?")
    await expect(page.locator(".turn").nth(1).get_by_role("cell", name="Orange")).to_be_visible()
    await page.get_by_role("button", name="Not helpful").last.click()
    await expect(page.locator("#toast")).to_have_text("Thank you, noted.")

    await page.reload()
    await expect(page.locator(".answer")).to_have_count(2)
    async with page.expect_response(
        lambda r: "/agent/document/" in r.url and "highlight=" in r.url
    ):
        await refund.get_by_role("button").press("Enter")
    image = page.locator("#page-image")
    await expect(image).to_have_attribute("alt", f"{MARKUP}.pdf, p. 1")
    await expect(page.locator("#sheet")).to_have_attribute("aria-busy", "false")
    assert await image.evaluate("image => image.naturalWidth") > 500
    width = (await image.bounding_box())["width"]
    await page.keyboard.press("+")
    assert (await image.bounding_box())["width"] > width
    await page.keyboard.press("ArrowRight")
    await expect(image).to_have_attribute("alt", f"{MARKUP}.pdf, p. 2")
    await page.keyboard.press("Escape")
    await expect(refund.get_by_role("button")).to_be_focused()
    await expect(page.locator("main img")).to_have_count(0)

    await page.get_by_role("button", name="New conversation").click()
    await expect(page.locator(".turn")).to_have_count(0)


async def test_an_admin_unlocks_replaces_compares_rolls_back_and_removes(visit):
    text = "# Leave\nEveryone has {} days of paid leave a year.\n" + "\n".join(
        f"Rule {word}: ask the {word} desk before you book, and tell your team in good time."
        for word in ("travel", "study", "family", "health", "moving", "jury")
    )
    page = await visit(ADMIN)
    await page.get_by_role("button", name="Library").click()
    await page.fill("#into", "staff")
    files = [pdf("old.pdf", [text.format(20)]), pdf("new.pdf", [text.format(25)], password="p")]
    await page.set_input_files("#files", files)
    await page.get_by_label("The PDF's password").fill("p")
    await page.keyboard.press("Enter")
    await page.get_by_role("button", name="Replace").click()
    await page.get_by_role("button", name="What changed?").click()
    await expect(page.locator("del, ins")).to_contain_text(["20", "25"])
    await expect(page.locator("#collection")).to_have_value("staff")
    await page.get_by_role("button", name="Was").click()
    await expect(page.locator("#viewer-notes")).to_contain_text("not the current one")
    await page.get_by_role("button", name="Make current").click()
    await expect(page.locator("#documents .name")).to_have_text("old.pdf")
    await page.get_by_role("button", name="Remove").click()
    await page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    await expect(page.locator("#collection-picker")).to_be_hidden()


async def test_in_korean_on_a_phone_enter_waits_for_the_syllable(visit, api):
    await api.add("안내.pdf", ["# 식대\n식대는 하루 12000원이다."])
    page = await visit("wrong", locale="ko-KR", viewport={"width": 360, "height": 700})
    await expect(page.get_by_role("alert")).to_have_text("올바른 토큰이 아닙니다.")
    await page.fill("#token", API)
    await page.keyboard.press("Enter")
    await page.fill("#question", "식대는 얼")
    keyboard = await page.context.new_cdp_session(page)
    await keyboard.send(
        "Input.imeSetComposition", {"text": "마", "selectionStart": 1, "selectionEnd": 1}
    )
    await keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    await keyboard.send("Input.insertText", {"text": "마"})
    await expect(page.locator("#question")).to_have_value("식대는 얼마")
    await expect(page.locator(".turn")).to_have_count(0)
    await page.keyboard.press("Enter")
    await page.locator(".citation", has_text="12000원").click()
    await expect(page.locator("#page-image")).to_have_attribute("alt", "안내.pdf, 1쪽")
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    await page.get_by_role("button", name="닫기").click()
    await page.get_by_role("button", name="메뉴").click()
    await page.get_by_role("button", name="문서함").click()
    await expect(page.locator("#adding")).to_be_hidden()


async def test_a_models_answer_follows_its_steps_across_a_reload(visit, settings, model):
    reloaded = asyncio.Event()

    async def answer(messages):
        await reloaded.wait()
        return f"Within **14 days** <b>or so</b>. {cite(passages(messages)[0])}"

    model.script = [search_then_cite, answer]
    async with serving_api(settings, **model.settings) as served:
        await served.add("rules.pdf", ["A refund is paid within 14 days."])
        page = await visit(API, served.url)
        await ask(page, "When is a refund paid?")
        await expect(page.locator(".steps")).to_contain_text("Searching")
        await page.reload()
        await expect(page.locator(".steps")).to_contain_text("Searching")
        reloaded.set()
        await expect(page.locator(".prose")).to_contain_text("Within 14 days <b>or so</b>.")
        await expect(page.locator(".note")).to_contain_text("Written by AI")
        await page.locator(".prose").get_by_role("button", name="rules.pdf, p. 1").click()
        await expect(page.locator("#viewer")).to_be_focused()


async def test_a_broken_stream_is_taken_up_again(visit):
    async def cut_after_one_event(route):
        whole = await (await route.fetch()).text()
        await route.fulfill(body=whole.partition("\n\n")[0] + "\n\n")

    page = await visit(API)
    await page.route("**/api/agent/ask", cut_after_one_event)
    await ask(page, "help")
    await expect(page.locator(".answer")).to_contain_text("Ask me about")


async def test_markdown_becomes_only_harmless_elements(visit):
    cases = {
        "**a** _b_ *c* `d`": "<p><strong>a</strong> <em>b</em> <em>c</em> <code>d</code></p>",
        "**원문**을 snake_case_name 2*3*4": "<p><strong>원문</strong>을 snake_case_name 2*3*4</p>",
        "**a *b* c**": "<p><strong>a <em>b</em> c</strong></p>",
        "[a](/b) ![c](/d) <b>e</b>": "<p>[a](/b) ![c](/d) &lt;b&gt;e&lt;/b&gt;</p>",
        "````\n```\n**a**\n````": '<pre tabindex="0"><code>```\n**a**</code></pre>',
        "> a  \n> b": "<blockquote><p>a<br>b</p></blockquote>",
        "3. a\n   - b\n\n4. c": (
            '<ol start="3"><li><p>a</p><ul><li><p>b</p></li></ul></li><li><p>c</p></li></ol>'
        ),
        "| a | b |\n|---|:-:|\n| c\\|d | |": (
            '<div class="table"><table><tr><th>a</th><th>b</th></tr>'
            "<tr><td>c|d</td><td></td></tr></table></div>"
        ),
    }
    page = await visit(API)
    assert [r["html"] for r in await page.evaluate(RENDER, list(cases))] == list(cases.values())

    # Whatever the server escapes comes out as it went in, and nothing stalls the parser.
    generator = random.Random(1)
    alphabet = "\\`*_~#>=+-&;<|[]!a가 "
    texts = [" ".join("".join(generator.choices(alphabet, k=12)).split()) for _ in range(1000)]
    rendered = await page.evaluate(RENDER, [literal(text) for text in texts])
    assert [r["text"] for r in rendered] == texts
    noise = ["".join(generator.choices(string.punctuation + "1 \n" * 9, k=300)) for _ in range(200)]
    assert len(await page.evaluate(RENDER, [*noise, ">" * 5000, "- " * 5000])) == 202
