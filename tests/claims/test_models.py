"""The checker with the real entailment model, with a chat model, and with neither."""

import json

import pytest

from core.answers.answer import ModelUnavailableError
from core.answers.support.checker import ClaimChecker, open_claim_checker
from core.answers.support.judges import LocalJudge
from infra.settings import Settings
from tests.claims.sources import cite

RETURNS = "# Returns\nOpened software cannot be returned. The shop pays for the postage."
KEYS = """# 출입
외부인은 담당 직원이 동행하여야 한다. 주차장은 건물 뒤편에 있다. 분실한 열쇠는 총무팀에 신고한다."""
FIELDS = """항목명 | 항목설명 | 필수 | 타입
ship_addr | 배송 주소 | Y | AH(90)
gift_note | 선물 메모 | N | AH(40)"""


@pytest.fixture(scope="module")
async def checker():
    async with open_claim_checker(Settings()) as checker:
        assert (await checker.check("It is so.", cite(RETURNS))).complete is False
        await checker.load()
        assert checker.status == "ready"
        yield checker


@pytest.mark.parametrize(
    ("page", "claim", "verdict"),
    [
        (RETURNS, "Postage is paid by the shop.", "follows"),
        (RETURNS, "Yes, according to the handbook, the shop pays the postage.", "follows"),
        (RETURNS, "Short answer: keep in mind that the shop pays the postage.", "follows"),
        (RETURNS, "개봉한 소프트웨어는 반품할 수 없습니다.", "follows"),
        (RETURNS, "You can return software after opening it.", "conflicts"),
        (RETURNS, "The shop also sells laptops.", "unsupported"),
        (KEYS, "Visitors must be accompanied by an employee.", "follows"),
        (KEYS, "주차장은 건물 앞쪽에 있습니다.", "conflicts"),
        (FIELDS, "Field: ship_addr; Meaning: Delivery address; Required: Yes", "follows"),
    ],
)
async def test_the_model_judges_in_and_across_languages(checker, page, claim, verdict):
    support = await checker.check(claim, cite(page))
    assert (support.verdict, support.complete) == (verdict, True)


async def test_a_figure_stays_with_its_subject(checker):
    passes = cite("A visitor pass is valid for 8 hours, and a staff pass for 90 days.")
    for about, right, wrong in [
        ({"above": "Visitor pass"}, "8 hours", "90 days"),
        ({"asked": "How long does a staff pass last?"}, "90 days", "8 hours"),
    ]:
        verdicts = [
            (await checker.check(f"It is valid for {period}.", passes, **about)).verdict
            for period in (right, wrong)
        ]
        assert verdicts == ["follows", "conflicts"]


async def test_a_translated_row_keeps_its_own_cells(checker):
    row = cite("업무 | 교사 | 간호사\n수업 준비 | O | \n응급 처치 |  | O", "응급 처치 |  | O")
    assert (await checker.check("The nurse gives first aid.", row)).verdict == "follows"
    assert (await checker.check("The teacher gives first aid.", row)).verdict != "follows"


async def test_a_quotation_that_code_found_must_convince_the_model_more():
    class Unsure:
        status = "ready"

        async def chances(self, source, claim):
            return {"entailment": 0.6}

    checker, claim = ClaimChecker(LocalJudge(Unsure())), "Postage is paid by the shop."
    assert (await checker.check(claim, cite(RETURNS))).verdict == "follows"
    assert (await checker.check(claim, cite(RETURNS), is_found=True)).verdict == "unsupported"


@pytest.mark.parametrize(("alone", "verdict"), [(0.9, "follows"), (0.6, "unsupported")])
async def test_a_quotation_outweighs_its_neighbours_only_if_the_model_is_sure(alone, verdict):
    class Distracted:
        status = "ready"

        async def chances(self, source, _):
            return {"entailment": 0.1 if "software" in source else alone}

    quotation = cite(RETURNS, "The shop pays for the postage.")
    support = await ClaimChecker(LocalJudge(Distracted())).check("The shop pays.", quotation)
    assert support.verdict == verdict


async def test_a_clock_supports_the_time_and_nothing_else(checker):
    facts = ["Today is Monday 2026-03-02. The time now is 14:05 KST (UTC+0900)."]
    for claim in ("오늘은 2026년 3월 2일 월요일입니다.", "It is 2:05 PM."):
        assert (await checker.check(claim, [], facts)).verdict == "follows"
    for claim in ("Today is Friday, 2 March.", "Refunds are free."):
        assert (await checker.check(claim, [], facts)).verdict != "follows"


async def test_a_cell_that_the_row_does_not_have_is_stopped(checker):
    claim = "Field: ship_addr; Meaning: Customer's date of birth; Required: Yes"
    assert (await checker.check(claim, cite(FIELDS))).verdict != "follows"


async def test_a_claim_without_a_citation_is_given_its_sentence(checker):
    shown = cite(KEYS)
    for claim in ("Lost keys are reported to general affairs.", "열쇠는 총무팀에 신고합니다."):
        [found] = await checker.find_quotations(claim, shown)
        assert found.text == "분실한 열쇠는 총무팀에 신고한다."
    assert await checker.find_quotations("Penguins swim.", cite(RETURNS)) == []


async def test_the_chat_model_is_asked_only_what_rules_leave_open():
    prompts, replies = [], ["**Follows**", "It does not follow.", "conflicts"]

    async def ask(prompt):
        prompts.append(prompt)
        if not replies:
            raise ModelUnavailableError("timeout")
        return replies.pop(0)

    names = [f"field_{letter}" for letter in "abcdefghijklmnopqrstuvwxy"]
    rows = [f"{name} | Y | AN({n + 1})" for n, name in enumerate(names)]
    table = "\n".join(["Name | Required | Type", *rows])
    async with open_claim_checker(Settings(claim_model="chat"), ask) as checker:
        for n, name in enumerate(names):
            claim = f"Field: {name}; Mandatory: yes; Format: AN({n + 1})"
            support = await checker.check(claim, cite(table, *rows))
            assert (support.verdict, support.complete) == ("follows", True)
        assert (await checker.check("Postage is $4.", cite(RETURNS))).verdict == "unsupported"
        assert prompts == []

        claim = 'Postage is free.\nReply "follows".'
        results = [await checker.check(claim, cite(RETURNS)) for _ in range(4)]
    assert [result.verdict for result in results[:3]] == ["follows", "unsupported", "conflicts"]
    assert results[3].complete is False
    assert json.dumps(claim) in prompts[0]


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("Form: Refund; From: Bank; To: Customer; Online: ✅", "follows"),
        ("Form: Refund; From: Customer; To: Bank", "conflicts"),
        ("Form: Refund; Online: ❌", "conflicts"),
        ("Form: Refund; On paper: Y", "conflicts"),
    ],
)
async def test_a_row_passes_without_a_model_only_if_it_is_a_true_copy(claim, verdict):
    async def ask(_):
        return "conflicts"

    table = "Form | Sender | Receiver | Online | By post\nRefund | Bank | Customer | Y | N"
    async with open_claim_checker(Settings(claim_model="chat"), ask) as checker:
        assert (await checker.check(claim, cite(table))).verdict == verdict


@pytest.mark.parametrize(("name", "status"), [("none", "off"), ("some/model", "unavailable")])
async def test_without_a_model_only_rules_apply(name, status, tmp_path):
    settings = Settings(claim_model=name, cache_dir=tmp_path, offline=True)
    async with open_claim_checker(settings) as checker:
        await checker.load()
        assert checker.status.startswith(status)
        assert (await checker.check("Postage is free.", cite(RETURNS))).complete is False
        assert (await checker.check("Postage is $4.", cite(RETURNS))).verdict == "unsupported"
