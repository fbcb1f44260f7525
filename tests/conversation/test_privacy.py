"""What was said in private stays there, personal data is masked, and the budget holds."""

from tests.running import eventually

QUESTION = "How often must passwords be changed?"


async def everything_stored(office):
    query = "SELECT schema_to_xml('public', true, false, '')::text AS text"
    return (await office.bot.database.row(query))["text"]


async def test_private_questions_stay_out_of_gaps_and_a_shared_name_is_asked_about(office):
    chat = office.chat
    await office.ask("Where do penguins nest?", chat.thread(direct=True))
    await office.ask("Why do walruses sing?", chat.thread("general"))
    gaps = await office.reply("gaps", chat.thread("general"), user="admin")
    assert "walruses" in gaps and "penguins" not in gaps

    await office.running.add("handbook.pdf", ["Salaries are secret."], collection="hr")
    await office.ask("bind default, hr", chat.thread("people"), user="admin")
    thread = await office.ask("remove handbook.pdf", chat.thread("people"), user="admin")
    assert len((await office.bot.library.shelf(["default", "hr"])).current) == 3
    assert "Removed" in await office.press(thread, "hr: handbook.pdf", user="admin")
    assert await office.bot.library.collections() == ["default"]


async def test_masking_the_budget_and_erasing(open_office, model):
    office = await open_office(**model.settings, monthly_token_budget=1, input_token_price=2)
    reply = await office.reply(f"Customer 900101-1234567 asks: {QUESTION}")
    assert "masked personal data" in reply and "90 days" in reply
    assert "1234567" not in str(model.requests) + await everything_stored(office)

    calls = len(model.requests)
    reply = await office.reply(QUESTION)
    assert "budget" in reply and "90 days" in reply and len(model.requests) == calls
    [line] = await office.bot.ledger.lines()
    assert (line.questions, line.cost) == (2, line.input_tokens * 2 / 1e6) and line.cost > 0

    async def notices():
        return await office.bot.database.rows("SELECT sender FROM turns WHERE key ~ 'budget'")

    told = [row["sender"] for row in await eventually(notices)]
    assert told.count(office.chat.users["admin"]) == 1

    thread = await office.ask("erase", user="admin", mentions=["member"])
    assert "Erased 2 messages" in await office.press(thread, "Erase", user="admin")
    assert "Customer" not in await everything_stored(office)
    assert await office.bot.database.rows("TABLE checkpoints") == []
