"""Asking about rules, as a user would."""

import json

import pytest

from bots.api import open_mydata_bot
from infra.settings import Settings
from tests.provisions.rules import ACT, DECREE, RULEBOOK
from tests.readings import publish

DUTY = "승강기법 제3조 제1항"


@pytest.fixture
async def bot(settings, publisher):
    await publish(publisher, "승강기법.pdf", ACT)
    await publish(publisher, "LIFT_v2.pdf", RULEBOOK)
    async with open_mydata_bot(settings) as opened:
        yield opened


def related(answer):
    return [(each["relation"], each["provision"]) for each in answer["related"]]


async def test_a_provision_is_asked_for_and_cited_by_its_number(bot):
    for question, provision in {
        "승강기법 제3조 제2항": "제3조 제2항",
        "제3조제2항 보여줘": "제3조 제2항",
        "승강기 안전에 관한 법률 3조 1항 1호의 내용은?": "제3조 제1항 제1호",
        "제3조의2는 뭐야?": "제3조의2",
        "What does Rule 2.1.1(1)(b) say?": "2.1.1(1)(b)",
        "show LIFT 2.1.2": "2.1.2",
    }.items():
        answer = await bot.ask(question)
        assert [c["provision"] for c in answer["citations"]] == [provision], question
        assert answer["grounded"]
        assert f" {provision}, " in answer["answer"].replace("\\", "")


async def test_a_number_that_is_not_there_is_not_answered_by_another(bot):
    for question in ("승강기법 제3조 제9항", "민법 제3조 제2항", "section 2.1.2 of the Ships Act"):
        assert not (await bot.ask(question))["grounded"], question


async def test_a_provision_comes_with_what_it_depends_on(bot, publisher):
    await publish(publisher, "시행령 전문.pdf", DECREE)
    answer = await bot.ask(DUTY)
    assert related(answer) == [
        ("exception", "제5조"),
        ("detail", "제2조 제1항"),
        ("definition", "제2조 제1호"),
    ]
    assert "7명 이상" in answer["answer"]
    assert "재난 기본법 제7조" in answer["body"]

    assert related(await bot.ask("Rule 2.1.1(1)(a)")) == [
        ("lead_in", "2.1.1(1)"),
        ("lead_in", "2.1.1(1)"),
        ("exception", "2.2.1"),
        ("exception", "2.1.1(2)"),
    ]


async def test_a_rule_that_is_printed_only_in_its_parts_can_be_referred_to(bot, publisher):
    parts = "\n".join(f"8.1.1.({n}) {'Keep the shaft clear. ' * 40}" for n in (1, 2))
    await publish(publisher, "shafts.pdf", [f"{parts}\n8.1.2 See Rule 8.1.1.\n8.1.3 End."])
    assert related(await bot.ask("Rule 8.1.2")) == [("reference", "8.1.1(1)")]


async def test_sub_items_in_markdown_keep_the_numbers_that_were_written(bot, tmp_path):
    file = tmp_path / "주차규정.md"
    file.write_text(
        "# 제7조 (요금)\n\n1\\. 차\n가\\. 승용\n\n1) 경차\n2) 대형\n나\\. 화물\n\n1) 트럭\n"
    )
    await bot.add(file)
    [citation] = (await bot.ask("주차규정 제7조제1호나목1)"))["citations"]
    assert (citation["provision"], citation["quote"]) == ("제7조 제1호 나목 1)", "1) 트럭")


async def test_the_prose_of_a_manuals_section_is_no_lead_in(bot, publisher):
    manual = "7.1 Ropes\nRopes wear out.\n(a) Oil the pulley.\n(b) Sweep.\n7.2 Doors\n7.3 Lights"
    await publish(publisher, "manual.pdf", [manual])
    answer = await bot.ask("section 7.1(a)")
    assert (answer["citations"][0]["quote"], answer["related"]) == ("(a) Oil the pulley.", [])


async def test_no_reference_leads_off_the_askers_shelf(bot, publisher):
    await publish(publisher, "시행령 전문.pdf", DECREE, collection="legal")
    assert "7명" not in json.dumps(await bot.ask(DUTY), ensure_ascii=False)
    answer = await bot.ask("제2조 제1항", collection="legal")
    assert not answer["related"]
    assert "승강기 안전에 관한 법률 제3조 제1항" in answer["body"]


async def test_the_model_and_the_judge_are_shown_the_decree(settings, publisher, model):
    act = await publish(publisher, "승강기법.pdf", ACT)
    await publish(publisher, "시행령 전문.pdf", DECREE)
    words = "관리주체는 대통령령으로 정하는 규모의 사고가 나면 다음 각 호의 사항을 신고하여야 한다."
    model.script = [f'{words} [[d{act.id}p1: "{words}"]]']
    async with open_mydata_bot(Settings(**settings.model_dump() | model.settings)) as bot:
        answer = await bot.ask("사고가 나면 신고해야 하나요?")
    assert answer["citations"][0]["provision"] == "제3조 제1항"
    assert ("detail", "제2조 제1항") in related(answer)
    for request in (model.requests[0], model.judged[0]):
        assert all(w in str(request) for w in ("7명 이상", "군사시설", "재난 기본법"))


async def test_the_local_judge_does_not_vouch_for_a_rule_without_its_exception(
    settings, publisher, model
):
    rule, exception = "Each lift is inspected yearly.", "Rule 1.1 does not apply to a ship's hoist."
    pages = [f"1.1 {rule}\n1.2 The shop pays for the postage.", f"1.3 {exception}"]
    book = (await publish(publisher, "lifts.pdf", pages)).id
    told = f'{rule} [[d{book}p1: "{rule}"]]'
    with_exception = f'{told}\n\n{exception} [[d{book}p2: "{exception}"]]'
    overrides = model.settings | {"claim_model": "local"}
    async with open_mydata_bot(Settings(**settings.model_dump() | overrides)) as bot:
        for draft, status in ((told, "unchecked"), (with_exception, "checked")):
            model.script = [draft, draft]
            answer = await bot.ask("How often is a lift inspected?")
            assert answer["claims"][0]["status"] == status
