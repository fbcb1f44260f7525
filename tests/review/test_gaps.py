"""A policy against a document's duties, and a team's practice against the rules."""

import io
import json

import openpyxl
import pytest

from core.review.errors import NotReviewedError
from core.review.reviews import Request
from infra.spreadsheets import workbook_of
from tests.review.test_reviews import bot_with_a_rule, rows_of

RULES = """1. A provider must keep access logs for at least 1 year.

2. A provider must keep consent records for at least 3 years.

3. A provider must notify the customer of a leak.

4. A provider must notify the regulator of a leak.

5. A provider must train its couriers.

6. An auditor must sign the report."""
POLICY = """We keep access logs for 6 months.

We keep consent records for 5 years.

We notify the customer of a leak. Write to kim@example.com or 900101-1234567."""


async def reviewed(bot, name, content, **request):
    rule = (await bot.ingestor.add("act.txt", RULES.encode(), actor="test")).edition
    if name == "policy.txt":
        request["against"] = rule.id
    upload = await bot.ingestor.store(content)
    job = await bot.reviews.start(
        name, upload, Request(["default"], **request), actor="me", here=True
    )
    return await bot.reviews.finish(job, here=True)


async def test_each_duty_is_met_in_conflict_or_reported(settings):
    async with bot_with_a_rule(settings) as bot:
        result = await reviewed(bot, "policy.txt", POLICY.encode(), party="provider")
        _, logs, consent, customer, regulator, couriers = await rows_of(bot, result)
        assert logs[3] == "A provider must keep access logs for at least 1 year."
        assert logs[5:8] == (
            "conflicts",
            "The rule has 1 year, and you have 6 months.",
            "We keep access logs for 6 months.",
        )
        assert (consent[5], customer[5], couriers[5]) == ("met", "met", "missing")
        assert regulator[5] in ("missing", "needs a person") and "the customer" in regulator[7]
        with pytest.raises(NotReviewedError, match="courier"):
            await reviewed(bot, "policy.txt", POLICY.encode(), party="courier")


async def test_the_chat_model_is_believed_only_with_words_that_are_there(settings, model):
    def entry(number, verdict, words):
        return {"id": number, "verdict": verdict, "evidence": [{"source": "d0p1", "words": words}]}

    rows = [
        entry(1, "met", "We keep access logs"),
        entry(2, "conflicts", "for 5 years"),
        entry(3, "met", "notify the customer"),
        entry(4, "met", "We notify the regulator"),
        {"id": 5, "verdict": "missing", "reason": "=No training."},
        {"id": 6, "verdict": "met"},
    ]
    model.verdicts = [json.dumps({"rows": rows})]
    async with bot_with_a_rule(settings, **model.settings) as bot:
        _, *found = await rows_of(bot, await reviewed(bot, "policy.txt", POLICY.encode()))
    person = "needs a person"
    assert [row[5] for row in found] == [person, person, "met", person, "missing", person]
    assert found[2][7] == "We notify the customer of a leak."
    assert len(model.judged) == 1 and "1234567" not in str(model.judged)


async def test_a_column_of_the_teams_practice_is_held_against_the_rule(settings):
    questions = [
        ["How long are access logs kept?", "6 months"],
        ["How long are consent records kept?", "5 years"],
        ["Is the regulator told of a leak?", ""],
    ]
    async with bot_with_a_rule(settings) as bot:
        result = await reviewed(bot, "a.xlsx", workbook_of(["Question", "Our practice"], questions))
        content = (await bot.files.open(result.file.token)).content
    sheet = openpyxl.load_workbook(io.BytesIO(content)).worksheets[0]
    assert [cell.value for cell in sheet["I"]] == ["Your practice", "conflicts", "met", None]
    assert "at least 1 year" in sheet["K2"].value and sheet["I2"].fill.fill_type == "solid"
    assert result.summary.practice == {"conflicts": 1, "met": 1}


async def test_keeping_to_the_loosest_of_like_rules_is_not_met(settings):
    rules = b"""Partner access tokens must expire within 90 days.

Access tokens must expire within 12 months."""
    workbook = workbook_of(["Question", "Our practice"], [["Do access tokens expire?", "6 months"]])
    async with bot_with_a_rule(settings) as bot:
        await bot.ingestor.add("tokens.txt", rules, actor="test")
        assert (await reviewed(bot, "a.xlsx", workbook)).summary.practice == {"needs_person": 1}


async def test_a_rule_about_another_thing_is_not_met(settings):
    rules = """Partner access tokens must expire within 1 year.

Passwords for printers must be changed every 12 months.

지원용 인증서의 유효기간은 1년 이내로 설정하여야 한다.

출입기록은 3년 이상 보관하여야 한다."""
    practices = {
        ("Do access tokens expire?", "90 days"): False,
        ("Do partner access tokens expire?", "90 days"): True,
        ("Are passwords changed?", "Every 6 months"): False,
        ("인증서 유효기간은 얼마로 설정하는가?", "90일"): False,
        ("지원용 인증서 유효기간은 얼마로 설정하는가?", "90일"): True,
        ("출입카드는 보관하는가?", "5년"): False,
        ("출입기록은 보관하는가?", "5년"): True,
    }
    workbook = workbook_of(["Question", "Our practice"], [*map(list, practices)])
    policy = "We keep visitor access logs for 2 years.\n\nWe keep consent records for 5 years."
    async with bot_with_a_rule(settings) as bot:
        await bot.ingestor.add("tokens.txt", rules.encode(), actor="test")
        _, *rows = await rows_of(bot, await reviewed(bot, "a.xlsx", workbook, language="en"))
        assert {row[:2]: "met" in row for row in rows} == practices
        _, logs, consent, *_ = await rows_of(
            bot, await reviewed(bot, "policy.txt", policy.encode())
        )
        assert (logs[5], consent[5]) == ("needs a person", "met")
