"""A file for one conversation alone."""

from core.library.audit import latest_actions
from tests.pdfs import make_pdf

DRAFT = make_pdf(["Our draft\nPasswords must be changed every 400 days.\nThe mascot is an okapi."])


async def test_an_attachment_is_seen_in_its_thread_alone_until_that_is_reset(office):
    thread = await office.ask("Which animal is the mascot?", files={"handbook.pdf": DRAFT})
    assert "okapi" in thread.messages[-1].text and "your file" in thread.messages[-1].text
    assert len(thread.images) == 1
    both = await office.reply("How often must passwords be changed?", thread)
    assert both.index("90 days") < both.index("400 days"), "the rule comes before the draft"

    elsewhere = office.chat.thread("general")
    for text in ("Which animal is the mascot?", "docs", "show page 1 of attached handbook.pdf"):
        reply = await office.reply(text, elsewhere, user="admin")
        assert "okapi" not in reply and "attached" not in reply
    assert await office.bot.library.collections() == ["default"]
    assert len(await latest_actions(office.bot.database)) == 2

    assert "have not read memo.pdf" in await office.reply("", thread, files={"memo.pdf": b"text"})
    await office.bot.attachments.expire(1)
    assert len(await office.bot.database.rows("SELECT FROM files")) == 3
    await office.ask("reset", thread)
    assert len(await office.bot.database.rows("SELECT FROM files")) == 2
