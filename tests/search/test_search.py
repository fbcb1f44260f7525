"""What keyword search finds, with no model loaded."""

import unicodedata

import pytest

from core.library.pages import Block, Page
from infra.errors import UserError
from tests.readings import publish
from tests.search.looking import documents, headed, pages

HANDBOOK = [
    "출장비는 귀국 후 일주일 안에 정산한다.",
    "연차휴\n가는 하루 전까지 신청한다.",
    "Parcels are shipped on Mondays by the oﬃce.",
    "주문-001 answers with order_id and a total.",
    "주문-002 answers with an order and its id.",
    "差旅费用报销流程",
]


async def test_a_page_is_found_however_its_words_are_written(search, publisher):
    edition = await publish(publisher, "handbook.pdf", HANDBOOK)
    for question, page in {
        "출장비를 언제까지 정산해야 하나요?": 1,
        unicodedata.normalize("NFD", "출장비 정산"): 1,
        "연차 휴가": 2,
        "shipping a parcel": 3,
        "OFFICE": 3,
        "order_id": 4,
        "주문-002의 응답": 5,
        "주문\u2011002": 5,
        "报销": 6,
    }.items():
        assert (await pages(search, question, edition))[:1] == [page], question


async def test_any_text_is_just_text(search, publisher):
    edition = await publish(publisher, "handbook.pdf", HANDBOOK)
    for noise in ('" OR file:* (', "'; DROP TABLE pages; --", "\x00\ud800", "[a-", "%s {0}", "🙂"):
        assert await pages(search, f"{noise} parcels", edition) == [3]
    for nothing in ("", "  ", "?!", "the", "zzz " * 50_000, "가" * 50_000, "1." * 50_000):
        assert await pages(search, nothing, edition) == []
    assert await pages(search, "parcels") == []


async def test_every_phrasing_contributes(search, publisher):
    edition = await publish(publisher, "handbook.pdf", HANDBOOK)
    results = await search.find(["parcels", "출장비", "parcels"], [edition])
    assert sorted(hit.passage.page.number for hit in results.hits) == [1, 3]


async def test_a_broad_phrasing_does_not_drown_the_precise_ones(search, publisher):
    book = ["Token: a secret.", "A token expires after ninety days.", "Tokens, tokens, tokens."]
    edition = await publish(publisher, "api.pdf", book)
    results = await search.find(["when a token expires", "token", "token expiry days"], [edition])
    assert results.hits[0].passage.page.number == 2


async def test_a_limited_search_fills_its_results(search, publisher):
    loud = await publish(publisher, "loud.pdf", [f"budget budget {n}" for n in range(150)])
    quiet = await publish(publisher, "quiet.pdf", [f"A budget for team {n}" for n in range(60)])
    await search.prepare([loud, quiet])
    hits = (await search.find(["budget"], [quiet], 50)).hits
    assert len({hit.passage.page.number for hit in hits}) == 50
    assert {hit.passage.edition for hit in hits} == {quiet}
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    assert len(await pages(search, "budget", loud, quiet)) == 5


async def test_an_old_edition_is_searched_only_when_given(search, publisher):
    old = await publish(publisher, "rules.pdf", ["Lunch is at noon."])
    new = await publish(publisher, "rules.pdf", ["Welcome.", "Lunch is at one."])
    assert await pages(search, "lunch", old) == [1]
    assert await pages(search, "lunch", new) == [2]


async def test_the_rule_comes_before_its_mention_in_contents_or_history(search, publisher):
    mention = (Block("text", "Password length"),)
    rule = "The length of a password is twelve characters or more, and it is never reused."
    book = [Page(1, mention, role="contents"), Page(2, mention, role="history"), rule]
    edition = await publish(publisher, "rules.pdf", book)
    assert (await pages(search, "password length", edition))[0] == 3


async def test_a_page_is_known_by_a_heading_on_an_earlier_one(search, publisher):
    book = [
        headed(1, "Cancel an order", "The request has no body."),
        headed(2, "Cancel an order", "status 03 means too late", continued=True),
        headed(3, "Track a parcel", "The request has no body."),
        headed(4, "Track a parcel", "status 03 means lost", continued=True),
    ]
    edition = await publish(publisher, "api.pdf", book)
    assert (await pages(search, "status 03 when tracking a parcel", edition))[0] == 4


async def test_a_question_can_name_its_document(search, publisher):
    names = ["BLUERIVER_2021.pdf", "BLUERIVER_2022.pdf", "Smith_Wesley_2022.pdf", "zenithlabs.pdf"]
    editions = [
        await publish(publisher, name, [f"Revenue was {n} million."])
        for n, name in enumerate(names)
    ]
    for question, name in {
        "What was Blue River's revenue in FY2021?": names[0],
        "blue river revenue from FY21 to FY22": names[1],
        "S&W revenue": names[2],
        "What is the revenue of Zenith?": names[3],
    }.items():
        found = await documents(search, question, *editions)
        assert found[0] == name, question
        assert len(found) == len(names)


@pytest.mark.parametrize(
    ("definition", "questions"),
    [
        ("SKU | Code of one article", ["What is an SKU?", "규격 중 SKU는 무슨 뜻인가요?", "SKU"]),
        ("• (SKU) 상품 하나를 가리키는 번호", ["SKU가 뭐예요?", "SKU에 대해 알려주세요."]),
        ('"SKU" means the code of one article.', ["What does SKU stand for?", "SKU란?"]),
    ],
)
async def test_what_is_x_finds_the_definition(search, publisher, definition, questions):
    uses = [f"Send the SKU {n} times; each SKU must be a valid SKU." for n in range(30)]
    edition = await publish(publisher, "api.pdf", [*uses, f"Other matters.\n{definition}"])
    for question in questions:
        assert (await pages(search, question, edition))[0] == 31, question


async def test_case_tells_two_defined_terms_apart(search, publisher):
    edition = await publish(publisher, "units.pdf", ["MB | megabyte", "Mb | megabit"])
    assert (await pages(search, "What is Mb?", edition))[0] == 2
    assert (await pages(search, "What is MB?", edition))[0] == 1


@pytest.mark.parametrize(
    "saved",
    [
        "PTO = 연차휴가, leave\n여비 = 출장비".encode(),
        "\ufeff# ours\r\n\r\n pto=연차휴가 ,leave,\r\n출장비 ＝ 여비\r\n".encode(),
        '“PTO” = ‘연차휴가’， leave  # laptop\n여비 = "여비, 국내"、출장비#laptop'.encode(),
        unicodedata.normalize("NFD", "연차휴가 = PTO\n여비 = 출장비\n").encode(),
    ],
)
async def test_the_glossary_adds_synonyms(search, search_with, publisher, tmp_path, saved):
    edition = await publish(publisher, "handbook.pdf", HANDBOOK)
    (path := tmp_path / "glossary.txt").write_bytes(saved)
    assert await pages(search, "여비", edition) == []
    async with search_with(glossary_file=path) as taught:
        assert (await pages(taught, "여비", edition))[0] == 1
        assert await pages(taught, "my PTO", edition) == [2]
        assert await pages(taught, "laptop", edition) == []


async def test_a_bad_glossary_is_refused_with_the_cause(search_with, tmp_path):
    path = tmp_path / "glossary.txt"
    for saved, cause in (
        (None, "Cannot read GLOSSARY_FILE"),
        (b"a = b\n\njust words", "line 3"),
        ("a = b\nc = “d".encode(), "line 2"),
        ("여비 = 출장비".encode("cp949"), "save it as UTF-8"),
    ):
        if saved:
            path.write_bytes(saved)
        with pytest.raises(UserError, match=cause):
            async with search_with(glossary_file=path):
                pass


async def test_a_name_counts_in_any_script_folder_or_format(search, publisher):
    names = ["임원규정.hwp", "직원규정.pdf", "계약직 규정.docx", "hr/policy.pdf", "it/policy.pdf"]
    names += ["出張規程.pdf", "Положение.xlsx"]
    text = "연차 휴가는 {}일이다. 임원규정과 직원규정을 따른다. Leave is set by HR. 日当 отпуск"
    editions = [await publish(publisher, name, [text.format(n)]) for n, name in enumerate(names)]
    questions = ["임원규정에서 연차 휴가는 며칠인가요?", "직원 규정의 연차 휴가"]
    questions += [unicodedata.normalize("NFD", "계약직은 연차가 며칠?"), "leave in the hr policy"]
    questions += ["leave in the IT policy", "出張規程の日当は？", "Положение: отпуск"]
    found = [(await documents(search, question, *editions))[0] for question in questions]
    assert found == names


async def test_one_word_of_a_long_name_does_not_hide_the_other_documents(search, publisher):
    texts = {f"memo {n}.pdf": f"Parking rule {n}." for n in range(20)}
    texts["물가는 앞으로 어떻게 변할까 - 소비 동향과 전망.pdf"] = "물가는 오른다. 수당도 오른다."
    texts["급여.pdf"] = "야간 수당은 통상임금의 절반으로 계산한다."
    editions = [await publish(publisher, name, [text]) for name, text in texts.items()]
    assert (await documents(search, "야간 수당은 어떻게 계산하나요?", *editions))[0] == "급여.pdf"
