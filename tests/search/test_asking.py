"""Questions as people ask them: by number, by code, about two things, or after a log."""

from core.library.pages import Block, Page
from tests.readings import publish
from tests.search.looking import headed, pages

HEADER = "Code | Meaning"


def table(number, *rows):
    return Page(number, tuple(Block("row", row, table_header=HEADER) for row in (HEADER, *rows)))


async def test_a_part_is_found_by_its_number(search, publisher):
    book = [
        headed(1, "제5조(근무)", f"① {'하루 여덟 시간 일한다. ' * 30}", "② 점심은 한 시간이다."),
        headed(2, "제5조의2(당직)", "당직은 돌아가며 선다."),
        headed(3, "제52조(벌칙)", "제5조의2를 어기면 경고한다. 제5조 제2항도 같다."),
        "As Figure 2 and section 4.1.2 show, Figure 2 is on page 6.",
        "Figure 2: Visitors by month\n4.2.1 C# tools\nWe use Rider.",
        "4.1.2 C++ tools\nWe use CLion.",
        Page(7, (Block("text", "Nothing else."),), label="30"),
    ]
    edition = await publish(publisher, "rules.pdf", book)
    for question, page in {
        "제5조의2 내용이 뭐예요?": 2,
        "5조 2항": 1,
        "What does figure 2 show?": 5,
        "What does section 4.1.2 say?": 6,
        "C++ tools": 6,
        "C# tools": 5,
        "What is on page 30?": 7,
        "2쪽 내용 알려줘": 2,
    }.items():
        assert (await pages(search, question, edition))[0] == page, question
    quotes = await search.quote("제5조 제2항은?", [edition])
    assert (quotes.passages[0].text, quotes.confident) == ("② 점심은 한 시간이다.", True)


async def test_codes_lead_to_their_meanings_and_their_sections(search, publisher):
    book = [
        "status_code is one of 71001 71002 71003 71004",
        table(2, "71001 | Card expired", "71002 | Over the daily limit", "71003 | Shop unknown"),
        "Index\n주문-001 생성\n주문-002 취소\n주문-003 조회\n주문-001 주문-002 차이",
        headed(4, "생성 (주문-001)", "새로 만든다."),
        headed(5, "취소 (주문-002)", "없던 일로 한다."),
    ]
    edition = await publish(publisher, "api.pdf", book)
    quotes = await search.quote("We get status_code 71002, what does it mean?", [edition])
    row = quotes.passages[0]
    assert (row.text, row.context) == ("71002 | Over the daily limit", HEADER)
    assert sorted((await pages(search, "주문-001과 주문-002의 차이는?", edition))[:2]) == [4, 5]


async def test_a_pasted_log_does_not_drown_the_question(search, publisher):
    book = ["A failed upload is retried three times.", "The worker_id and the status are logged."]
    edition = await publish(publisher, "ops.pdf", book)
    log = "\n".join(f"12:00:{n:02} ERROR worker_id={n} status=503 disk_full" for n in range(60))
    for pasted in (f"I see this:\n```\n{log}\n```", log):
        quotes = await search.quote(f"{pasted}\nHow often is a failed upload retried?", [edition])
        assert (quotes.passages[0].page.number, quotes.confident) == (1, True)


async def test_a_changed_subject_never_gets_the_old_answer_as_sure(search, publisher):
    book = ["An access token lasts ninety days.", "Staff park downstairs.", "CI 값은 88자이다."]
    edition = await publish(publisher, "rules.pdf", book)
    earlier = "How long does an access token last?"
    for question in (
        "What about dental insurance for staff?",
        "Is it encrypted?",
        "CI란?",
        "식대는?",
    ):
        quotes = await search.quote(question, [edition], earlier)
        assert not (quotes.confident and quotes.passages[0].page.number == 1), question
    assert (await search.find(["CI란?"], [edition], earlier=earlier)).hits[
        0
    ].passage.page.number == 3


async def test_a_comment_is_found_but_never_quoted_with_the_rule(search, publisher):
    blocks = (Block("text", "The deposit is"), Block("text", "deposit too high?", aside="comment"))
    edition = await publish(publisher, "lease.pdf", [Page(1, blocks)])
    assert await pages(search, "too high", edition) == [1]
    passages = (await search.quote("deposit", [edition])).passages
    assert sorted(passage.text for passage in passages) == sorted(block.text for block in blocks)
