"""What a person does on the page."""

import asyncio
from pathlib import Path

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from tests.pdfs import make_pdf

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}
_DROP = """async (target, [name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    for (const type of ["dragover", "drop"]) {
        target.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true }));
    }
}"""

expect.set_options(timeout=30_000)


def pdf(name, pages, **options):
    return {"name": name, "mimeType": "application/pdf", "buffer": make_pdf(pages, **options)}


async def ask(page, question):
    await page.fill("#question", question)
    await page.press("#question", "Enter")


async def press(place, name):
    """The first button or link with this name."""
    button, link = (place.get_by_role(role, name=name) for role in ("button", "link"))
    await button.or_(link).first.click()


async def confirm(page, action, saying=""):
    dialog = page.get_by_role("dialog")
    await expect(dialog).to_contain_text(saying)
    await dialog.get_by_role("button", name=action).click()
    await expect(dialog).to_have_count(0)


async def drop(page, selector, name, content):
    await page.locator(selector).evaluate(_DROP, [name, list(content)])


async def download(page, button):
    async with page.expect_download() as started:
        await press(page, button)
    return await asyncio.to_thread(Path(await (await started.value).path()).read_bytes)


async def assert_accessible(page):
    """axe finds no serious fault, and nothing makes the page itself scroll sideways."""
    violations = (await Axe().run(page)).response["violations"]
    serious = [found for found in violations if found["impact"] in ("serious", "critical")]
    assert [(found["id"], found["nodes"][0]["html"]) for found in serious] == []
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
