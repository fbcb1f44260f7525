"""The day of force, as askers, watchers and admins meet it."""

import aiohttp

from tests.conversation.conftest import plain
from tests.pdfs import make_pdf
from tests.readings import publish
from tests.running import TOKENS, eventually

FEE = "What is the parking fee?"


def rules(fee, day=None):
    return [
        f"Car park rules\nEffective date: {day}" if day else "Car park rules",
        f"Fees\nThe parking fee is {fee} euros a month.",
        "Bicycles\nBicycles are kept in the yard behind the building.",
    ]


async def ingest(office, command, pages):
    return await office.reply(command, user="admin", files={"parking.pdf": make_pdf(pages)})


async def test_a_coming_edition_is_announced_and_answers_from_its_day(office, go_to):
    channel = office.chat.top_level()
    added = await ingest(office, "ingest in force 1 May 2020", rules(10))
    assert "2020-05-01, as an admin gave it" in added
    await office.ask("watch parking.pdf")
    before = await office.ask(FEE)
    await office.ask("approve", before, user="admin")

    added = await ingest(office, "ingest", rules(25, "9 March 2091"))
    assert "2091-03-09, as the document states" in added
    await eventually(lambda: channel.messages and "is going to change" in channel.messages[-1].text)
    again = await office.reply(FEE)
    assert "Approved" in again
    assert "This changes on 2091-03-09" in again
    assert "10 euros a month" in again
    assert "From 2091-03-09" in again and "Was," not in again
    assert "2091" not in await office.reply("Where are bicycles kept?")
    assert "edition 2 takes force on 2091-03-09" in await office.reply("docs")
    assert "**25" in await office.reply("what changed?")
    await office.ask(f"{FEE} in edition 2")
    assert "No earlier answer" in await office.reply("outdated", user="admin")

    past = await office.ask(f"As of March 2024, {FEE}")
    text = plain(past.messages[-1].text)
    assert "As of March 2024" in text
    assert "Approved" not in text
    assert "25 euros a month" in await office.reply("And as of 2092?", past)
    assert "2091-03-09" in await office.reply(f"{FEE} as of March 2091")
    assert "2024-03-04 or 2024-04-03" in await office.reply(f"{FEE} as of 03/04/2024")
    assert "Not in force on that day" in await office.reply(f"{FEE} as of 2019-01-01")

    go_to("2091-03-09")
    await eventually(lambda: "is in force since" in channel.messages[-1].text)
    now = await office.reply(FEE)
    assert "25 euros a month" in now
    assert "Approved" not in now
    await office.bot.audit.notices.post(
        await office.bot.audit.outdated.find(await office.bot.audiences.operator())
    )
    await office.running.settled()
    assert any("may be out of date" in message.text for message in before.messages)
    assert not any("may be out of date" in message.text for message in past.messages)
    assert len(channel.messages) == 2


async def test_a_rule_that_is_not_in_force_is_never_quoted_without_a_word(office, go_to):
    channel = office.chat.top_level()
    assert "not one clear day" in await ingest(office, "ingest in force 03/04/2091", rules(10))
    assert "Which day is that?" in await ingest(office, "ingest", rules(10, "03/04/2091"))
    assert "Only admins" in await office.reply("in-force parking.pdf 2091-04-03")
    assert "as an admin" in await office.reply("in-force parking.pdf 2091-04-03", user="admin")
    await office.ask("watch parking.pdf")
    thread = await office.ask(FEE)
    assert "Not yet in force" in thread.messages[-1].text
    await office.ask("approve", thread, user="admin")
    assert (await office.reply(FEE)).count("Not yet in force") == 1
    assert "Not yet in force" in await office.reply("show page 2 of parking.pdf")

    headers = {"Authorization": f"Bearer {TOKENS['admin_token']}"}
    async with aiohttp.ClientSession(office.running.url, headers=headers) as http:
        found = await (await http.get("/api/search", params={"q": FEE})).json()
        assert "[In force only from 2091-04-03]" in found["results"][0]["context"]
        asked = await http.post("/api/agent/ask", json={"query": FEE, "as_of": "2091-04-03"})
        assert "As of 2091-04-03" in (stream := await asked.text())
        assert "force on" not in stream
        asked = await http.post("/api/agent/ask", json={"query": FEE, "as_of": "soon"})
        assert asked.status == 400
        path = "/api/admin/document/parking.pdf/in-force"
        dated = await (await http.post(path, json={"in_force": "2091-05-01"})).json()
        assert (dated["in_force"], dated["in_force_source"]) == ("2091-05-01", "admin")

    go_to("2091-05-01")
    await eventually(lambda: channel.messages and "is in force since" in channel.messages[-1].text)
    again = await office.reply(FEE)
    assert "Approved" in again
    assert "Not yet" not in again


async def test_a_later_clause_says_so_and_a_reports_own_date_is_its_subject(office):
    act = [
        "주차장법\n제1조(목적) 이 법은 주차장의 운영을 정한다.\n"
        "제2조(요금) 주차 요금은 월 3만 원으로 한다.",
        "제3조(자전거) 자전거는 뒤뜰에 세워 둔다.",
        "부칙 <제1호, 2020.1.5>\n이 법은 공포한 날부터 시행한다. "
        "다만, 제2조의 개정규정은 2091년 7월 1일부터 시행한다.",
    ]
    await publish(office.bot.publisher, "주차장법.pdf", act)
    assert "제2조의 이 문구는 2091-07-01부터" in await office.reply("주차 요금은 얼마인가요?")
    assert "2091" not in await office.reply("자전거는 어디에 세워 두나요?")
    later = await office.reply("2092년 1월 기준 주차 요금은 얼마인가요?")
    assert "2092년 1월 기준" in later
    assert "2091" not in later

    await publish(office.bot.publisher, "report.pdf", ["Total debt as of June 2019 was 4 euros."])
    text = await office.reply("What was the total debt as of June 2019?")
    assert "4 euros" in text
    assert "force" not in text
