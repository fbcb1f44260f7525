"""What a provision depends on, in Slack and Teams, and in what is kept of an answer."""

import pymupdf

from tests.conversation.conftest import chat, office, open_office  # noqa: F401
from tests.provisions.rules import ACT, DECREE
from tests.readings import publish


async def test_an_approved_answer_does_not_outlive_the_decree_that_it_lists(office):  # noqa: F811
    publisher, question = office.bot.publisher, "승강기법 제3조 제1항"
    await publish(publisher, "승강기법.pdf", ACT)
    decree = await publish(publisher, "승강기법 시행령.pdf", DECREE)
    thread = office.chat.thread()
    assert "승강기법 시행령.pdf 제2조 제1항, " in await office.reply(question, thread)
    assert "승인된 답변" in await office.reply("approve", thread, user="admin")
    assert "7명" in await office.reply(question)

    await publisher.remove(decree, actor="test")
    assert "7명" not in await office.reply(question)


async def test_a_changed_decree_outdates_an_answer_and_is_in_its_export(office):  # noqa: F811
    await office.running.add("승강기법.pdf", ACT)
    await office.running.add("승강기법 시행령.pdf", DECREE)
    thread = await office.ask("Show 승강기법 제3조 제1항")
    await office.running.add("승강기법 시행령.pdf", [DECREE[0].replace("7명", "3명")])
    audit = office.bot.audit
    await audit.notices.post(await audit.outdated.find(await office.bot.audiences.operator()))
    await office.running.settled()
    assert "제2조 제1항" in (notice := thread.messages[-1].text) and "**3" in notice

    await office.ask("export this thread", thread)
    [content] = (await office.chat.received_files(thread)).values()
    with pymupdf.open(stream=content) as pdf:
        pictured = " ".join(" ".join(s.get_text() for s in pdf if s.get_images()).split())
    assert "승강기법 시행령.pdf" in pictured and "제5조" in pictured
