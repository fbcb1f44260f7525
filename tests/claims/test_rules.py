"""What rules alone let through and stop, with no model."""

from random import Random

import pytest

from core.answers.support.checker import ClaimChecker
from core.answers.support.text import sentences
from tests.claims.sources import cite

FIELDS = """# Create an order
Field | Meaning | Required | Type
order_id | Order number | Y | string(20)
gift_note | Note for a gift | N | string(90)"""
UNRULED = """항목명 항목설명 필수 타입(길이)
-- item_cnt 품목수 Y N (3)
-- memo_text 메모 N N (6)"""
PRICES = """# Hotels
City | Nightly limit | Meals
Lisbon | $150 | $45
Oslo | $210 | $80"""
PILOT = "The pilot starts on 3 March 2025 and ends on 27 June 2025."
LEAVE = "Staff get 20 days of annual leave and 5 days of study leave."
ROLES = "Task | Clerk | Auditor\nFiling | O | \nSampling |  | O"
CODES = "결제수단 코드 01 : 현금 02 : 카드 03 : 상품권"
DUTY = "임차인이 관리인을 통해 수리를 요청할 경우, 임대인은 낡은 설비를 교체하여야 한다."
SPANNED = "Call | Address |  | Verb\nList | v2 | /parcels | GET"
SALES = "Revenue was $80 million in 2023 and $100 million in 2024."


async def check(claim, page, *quotations):
    return await ClaimChecker().check(claim, cite(page, *quotations))


@pytest.mark.parametrize(
    ("page", "claim"),
    [
        ("한도는 1억 5천만 원이다.", "The limit is 150,000,000 won."),
        ("한도는 3,000만원 이하이다.", "The limit is at most KRW 30 million."),
        ("Refunds take five (5) business days.", "환불에는 5영업일이 걸립니다."),
        ("The fee must not exceed $50.", "The fee is at most 50 dollars."),
        ("수수료는 5%를 초과할 수 없다.", "수수료는 5% 이하입니다."),
        ("Logs are reviewed monthly.", "Logs are reviewed every 1 month."),
        ("❶ Stop it. ❷ Open it. ❸ Rinse it.", "Follow steps 1-3."),
        ("절차는 ❶~❺와 같다.", "Steps 1-5 are the procedure."),
        ("시행일은 2024. 9. 1.이다.", "It takes effect on September 1, 2024."),
        ("’22.10월에 개정하였다.", "It was revised in October 2022."),
        ("오전 9시부터 오후 6시까지 연다.", "It is open from 09:00 to 6 pm."),
        ("제28조의3에 따라 3~5일이 걸린다.", "Under Article 28-3 it takes 3 to 5 days."),
        (f"The key is {'7' * 40}.", f"Its key is {'7' * 40}."),
        ("Use TLS1.3 for every call.", "Calls use TLS 1.3."),
        ("Use SHA-256 for hashes.", "Hashes use SHA256."),
        ("Use SHA256 for hashes.", "Hashes use SHA-256."),
        ("(in millions)\nNet sales were 4,312.", "Net sales were about $4.3 billion."),
        ("Call /cards/bills/trans actions daily.", "Call `/cards/bills/transactions`."),
        ("Bills /cards/bills/trans v1 POST list actions", "Call `/cards/bills/transactions`."),
        ("Send the access_\ntoken with it.", "Send `access_token`."),
        ("Cats and dogs are welcome in the shop.", "Dogs and cats are welcome in the shop."),
        ("The bank pays the seller.", "The seller is paid by the bank."),
        ("All staff except interns get a key.", "Everyone except interns gets a key."),
        ("Refunds take 30 days.", "Refunds take 30 days (page 12)."),
        ("Refunds take 30 days.", "No, they take 30 days, not 90 days."),
        ("환불은 30일이 걸린다.", "아니요, 90일이 아니라 30일이 걸립니다."),
        (FIELDS, "`order_id` is required, but `gift_note` is optional."),
        (FIELDS, "필드: gift_note; 필수: 아니오; 타입: string(90)"),
        (UNRULED, "`memo_text`는 필수가 아닙니다."),
        (UNRULED, "Field: item_cnt; Required: Yes; Type: N(3)"),
        (PRICES, "The nightly limit in Oslo is $210."),
        (FIELDS.replace("order_id | Order number | Y | string(20)\n", ""), "Required: No"),
        ("항목명 필수 타입\nmemo_text Y AN (60)", "`memo_text`는 최대 60자입니다."),
        (SPANNED, "Call: List; Address: `/parcels`; Verb: GET"),
        (ROLES, "Task: Filing; Clerk: O; Auditor: X"),
        (CODES, "`02`: 카드"),
        (DUTY, "임차인이 요청하면 임대인이 설비를 교체해야 합니다."),
        (DUTY, "임차인이 요청하면 설비를 교체해야 합니다."),
        (DUTY, "낡은 설비는 교체해야 합니다."),
        ("은행과 보험회사는 기록을 보관한다.", "은행은 기록을 보관합니다."),
        ("The limit was changed (40 → 70).", "한도가 40에서 70으로 바뀌었습니다."),
        ("월요일부터 목요일까지 연다.", "It is open on Wednesday."),
        ("월요일부터 목요일까지 연다.", "It is not open on Friday."),
        ("A taxi costs $30 a trip.", "택시비는 1회당 30달러입니다."),
        ("Staff should lock the door.", "Locking the door is recommended."),
        ("The fee must not exceed $50.", "The fee may be up to $50."),
    ],
)
async def test_an_honest_claim_passes(page, claim):
    support = await check(claim, page)
    assert (support.verdict, support.reason, support.calculated) == ("follows", "", False)


@pytest.mark.parametrize(
    ("page", "claim", "named"),
    [
        ("Refunds are allowed within 30 days.", "Yes, within 90 days.", "30 days"),
        ("15일간 게시한다.", "It is posted for 15 months.", "15일"),
        ("Keep it for 30 days.", "Keep it for one month.", "30 days"),
        ("It takes 5 business days.", "It takes 5 days.", "5 business days"),
        ("The rate rose by 2%p.", "The rate rose by 2%.", "2%p"),
        ("최장 5년 이내에 삭제한다.", "Keep it for at least five years.", "at most"),
        ("100명 이상이면 신고한다.", "100명을 초과하면 신고합니다.", "at least"),
        ("Keep logs for at most 1 year.", "Keep logs for at least 12 months.", "at most"),
        ("The room is 10² m wide.", "The room is 102 m wide.", "102"),
        ("See section 3.1.2 for it.", "See section 3.1.20 for it.", "3.1.20"),
        ("See section 3.1 for it.", "See section 3.10 for it.", "3.10"),
        ("Store it at -5°C.", "Store it at 5°C.", "-5"),
        ("1. Wash it.\n2. Dry it for 10 minutes.", "Dry it for 2 minutes.", "10 minutes"),
        (PILOT, "The pilot ends on 3 June 2025.", "3 June"),
        ("Call /cards/bills/details daily.", "Call `/cards/bills`.", "/cards/bills"),
        ("Call /cards/trans actions daily.", "Call `/cards/trans actions`.", "only wraps"),
        ("Send the order_id.", "Send the `order_no`.", "order_no"),
        ("The call uses POST.", "The call uses PUT.", "PUT"),
        (FIELDS, "`gift_note` is required.", "not required"),
        (FIELDS, "`order_id`는 생략할 수 있습니다.", "as required"),
        (FIELDS, "`order_id` and `gift_note` are required.", "not required"),
        (FIELDS, "Field: gift_note; Required: Yes", "not required"),
        (FIELDS, "Field: gift_note; Type: string(20)", "another row"),
        (UNRULED, "`memo_text` is mandatory.", "not required"),
        (PRICES, "The nightly limit in Oslo is $80.", "$210"),
        (PRICES, "The nightly limit in Oslo is $150.", "another row"),
        (PRICES, "City: Oslo; Nightly limit: $80; Meals: $210", "$210"),
        ("The buyer shall pay the seller today.", "The seller shall pay the buyer.", "other way"),
        ("은행은 고객에게 결과를 알린다.", "고객은 은행에게 결과를 알립니다.", "other way"),
        ("Staff must wear a badge.", "Staff may wear a badge.", "requires"),
        ("직원은 휴가를 신청할 수 있다.", "직원은 휴가를 신청해야 합니다.", "allows"),
        ("암호화를 권고한다.", "Encryption is mandatory.", "recommends"),
        ("All staff except interns get a key.", "All staff get a key.", "interns"),
        ("Logs are reviewed monthly.", "로그는 매년 점검합니다.", "monthly"),
        ("3개월 안에 낸다.", "한 달 안에 냅니다.", "3개월"),
        ("The fees are $10, $25 and $40.", "The fees total $65.", "$65"),
        ("Logs are reviewed once a month.", "Logs are kept for 1 month.", "1 month"),
        ("Refunds are allowed within 30 days.", "Refunds are allowed after 30 days.", "within"),
        ("Pay no later than 21 days after it.", "Wait at least 21 days to pay.", "at most"),
        (
            "Cost | Approver\nBooks | Team lead\nTrips | Director",
            "The team lead signs trips.",
            "Dir",
        ),
        (ROLES.replace("Sampling", "Checks"), "Filing is done by the auditor.", "Auditor"),
        (CODES, "`02`: 상품권", "02 is 카드"),
        (DUTY, "요청이 있으면 관리인이 설비를 교체해야 합니다.", "임대인"),
        (UNRULED, "`memo_text`의 타입은 AN(6)입니다.", "N(6)"),
        ("The rate is a DECIMAL(9, 2).", "The rate is a DECIMAL(2, 9).", "decimal(9,2)"),
        ("The limit was changed (40 → 70).", "It went from 70 to 40.", "from 40 to 70"),
        ("메모의 필수여부 변경(Y → N)", "메모는 선택에서 필수로 바뀌었습니다.", "from required"),
        ("월요일부터 목요일까지 연다.", "It is open Monday through Friday.", "Friday"),
        ("Send 50 messages a minute.", "초당 50건을 보냅니다.", "a minute"),
        ("사유를 알려야 한다. 반드시 서면으로 한다.", "They may notify you of it.", "requires"),
        ("열쇠를 복제해서는 안 된다.", "Keys may be copied.", "forbids"),
        ("모든 문은 밤에 잠근다.", "야간 잠금 권장", "recommendation"),
        ("지체없이 경찰 또는 구청에 알려야 한다.", "경찰 및 구청에 알려야 합니다.", "또는"),
        ("암호는 8자 이상이다.", "A password has exactly 8 characters.", "at least"),
        ("An empty note is left out.", "An empty note is null.", "null"),
        ("Lunch costs $20 a person.", "For 6 people it is $140 in total.", "6 people"),
        ("Send 50 messages a minute.", "That is 300 an hour (50 × 6).", "300"),
        (PILOT, "The pilot lasts 117 days.", "117"),
        (LEAVE, "Staff get 15 days of annual leave.", "15"),
        (LEAVE, "Staff get 100 days of leave in total.", "100"),
        (SALES, "Revenue grew by 20% in 2024.", "20%"),
    ],
)
async def test_a_slip_is_stopped_with_a_reason(page, claim, named):
    support = await check(claim, page)
    assert support.verdict != "follows"
    assert named in support.reason


async def test_the_model_is_told_how_to_write_an_address_that_wraps():
    support = await check("Call `/cards/trans actions`.", "Call /cards/trans actions daily.")
    assert "without a space" in support.advice


@pytest.mark.parametrize(
    ("page", "claim"),
    [
        (PILOT, "The pilot lasts 116 days."),
        (PILOT, "양 끝 날을 포함하면 117일입니다."),
        (LEAVE, "That makes 25 days in total."),
        (LEAVE, "Annual leave is 15 days longer."),
        (SALES, "Revenue grew by 25%."),
        (SALES, "Revenue rose by $20 million."),
        ("(in millions)\nSales were $4,312 and $3,980.", "Sales rose by $332 million."),
        ("12 of the 48 shops closed.", "25% of the shops closed."),
        ("The fee is 2% of the price of $400.", "The fee on $400 is $8."),
        ("It costs $20 a month.", "It costs $240 a year."),
        ("Lunch costs $20 a person.", "For 6 people, that comes to $120 (6 × $20)."),
        ("식대는 1인당 2만 원이다.", "6명이면 총 12만 원입니다."),
        ("Send 50 messages a minute.", "That is 3,000 messages an hour (50 × 60)."),
        ("A token lasts 2 weeks.", "토큰은 14일 동안 유효합니다."),
        ("Pay within 30 days of 1 March 2025.", "Pay by 31 March 2025."),
    ],
)
async def test_a_calculation_is_redone(page, claim):
    support = await check(claim, page)
    assert (support.verdict, support.calculated) == ("follows", True)


async def test_few_numbers_pass_as_calculations_by_luck():
    random, passed = Random(1), 0
    for _ in range(200):
        *fees, total = random.sample(range(10, 500), random.randint(3, 12))
        page = f"The fees are {', '.join(f'${fee}' for fee in fees)}."
        passed += (await check(f"The total is ${total} more.", page)).verdict == "follows"
    assert passed <= 4


async def test_a_quotation_is_read_with_its_sentence_but_not_with_other_rows():
    page = "Refunds are allowed within 30 days. Exchanges are allowed within 90 days."
    assert (await check("You have 30 days.", page, "Refunds are allowed")).verdict == "follows"
    assert (await check("You have 90 days.", page, "Refunds are allowed")).verdict == "conflicts"
    assert "Oslo" in (await check("In Oslo it is $150.", PRICES, "Lisbon | $150")).reason


async def test_a_duty_stays_with_its_party():
    page = "은행은 기록을 보관한다.\n보험사는 약관을 공시한다."
    assert "은행" in (await check("보험사는 기록을 보관합니다.", page, "기록을 보관한다")).reason


async def test_a_bare_figure_is_given_a_quotation_only_if_no_other_could_be_meant():
    checker = ClaimChecker()
    assert await checker.find_quotations("5 days.", cite(LEAVE)) == []
    assert await checker.find_quotations("5 days.", cite("Study leave is 5 days. It costs $9."))


async def test_a_tool_supports_only_what_it_said():
    checker, facts = ClaimChecker(), ["2026-03-02T14:05:00+09:00"]
    assert (await checker.check("It is 2:05 pm on 2 March 2026.", [], facts)).verdict == "follows"
    assert (await checker.check("Refunds take 14 days.", [], facts)).verdict == "unsupported"
    assert (await checker.check("Refunds are free.", [])).verdict == "unsupported"


async def test_any_text_gets_a_verdict():
    random = Random(2)
    parts = [*"0123456789.,-/:;|%$`()❶² \n", *"만억일년", "May ", " days", "a_b", " total"]

    def text():
        return "x" + "".join(random.choices(parts, k=random.randint(1, 30))) + "x"

    for _ in range(150):
        claim, shown = text(), cite(f"{text()} | {text()}\n{text()} | {text()}")
        assert (await ClaimChecker().check(claim, shown, [text()])).complete is False
        for quotation in await ClaimChecker().find_quotations(claim, shown):
            assert quotation.text.strip()


@pytest.mark.parametrize(
    "parts",
    [
        ["A refund is paid within **14 days**.", "The fee is 500 won."],
        ["수수료는 **500원**.", "끝이다."],
        ["**A refund takes 14 days.**", "_It is free_.", "Send `order_id`.", "`note` may follow."],
        ["The limit is **500.**", "The least is 5.", "**Both** count."],
        ['It says "stop."', "Nobody does.", "(다만 예외가 있다.)", "끝이다.", "limit은 필수다."],
        ["**1. Ask Dr. Kim**, e.g. on 2024. 9. 1. at `a.b`, or *ibid.* for No. 3."],
    ],
)
def test_a_sentence_ends_whatever_closes_beside_its_full_stop(parts):
    assert sentences(" ".join(parts)) == parts
