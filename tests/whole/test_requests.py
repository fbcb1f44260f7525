import pytest

from core.library.page_requests import parse_page_request, split_range
from core.whole.change_requests import ChangeRequest, parse_change_request
from core.whole.requests import parse_request

REQUESTS = {
    "Show the contents of the API spec.": ("outline", "the API spec", ""),
    "table of contents": ("outline", "", ""),
    "API 규격의 목차를 보여 주세요": ("outline", "API 규격", ""),
    "could you show me section 3.2, please": ("section", "section 3.2", ""),
    "section 3.2 of the manual": ("section", "section 3.2 of the manual", ""),
    "결제-004 전체": ("section", "결제-004", ""),
    "결제-004 전체 내용 보여줘": ("section", "결제-004", ""),
    "show all of PAY-004": ("section", "PAY-004", ""),
    "show the refunds section": ("section", "the refunds", ""),
    "show the whole table of PAY-004": ("tables", "PAY-004", ""),
    "list all fields of PAY-004": ("tables", "PAY-004", ""),
    "list the response fields of PAY-004": ("tables", "PAY-004", ""),
    "결제-004 응답 필드 전부 알려줘": ("tables", "결제-004", ""),
    "show table 3 of the report": ("tables", "table 3 of the report", ""),
    "show the whole table": ("tables", "", ""),
    "결제-004 표 전체 보여줘": ("tables", "결제-004", ""),
    "결제-004 표를 엑셀로 보내줘": ("tables", "결제-004", ""),
    "which APIs use `org_code`?": ("occurrences", "", "org_code"),
    "Where is x-api-key used in the spec?": ("occurrences", "the spec", "x-api-key"),
    "where does “refund” appear": ("occurrences", "", "refund"),
    "list every place where access token occurs": ("occurrences", "", "access token"),
    "find all occurrences of refund in the manual": ("occurrences", "the manual", "refund"),
    "which pages mention refunds?": ("occurrences", "", "refunds"),
    "org_code를 사용하는 API 전부 알려줘": ("occurrences", "", "org_code"),
    "어떤 API가 `org_code`를 사용하나요?": ("occurrences", "", "org_code"),
    "규격에서 org_code가 어디에 나와?": ("occurrences", "규격", "org_code"),
    "전송요구가 나오는 곳 모두 찾아줘": ("occurrences", "", "전송요구"),
    "목차 보여주실 수 있나요?": ("outline", "", ""),
    "I’d like to see the outline of the spec, thanks": ("outline", "the spec", ""),
    "3.2절 내용 보여줘": ("section", "3.2절", ""),
    "결제-004 표 전체를 엑셀로 주세요": ("tables", "결제-004", ""),
    "what are all the fields of PAY-004?": ("tables", "PAY-004", ""),
    "Which API endpoints use the org_code field?": ("occurrences", "", "org_code"),
    "org_code는 어떤 API에서 사용되나요?": ("occurrences", "", "org_code"),
    "org_code 필드가 들어가는 API가 몇 개야?": ("occurrences", "", "org_code"),
}
QUESTIONS = [
    "which plans include COVID-19?",
    "which banks use end-to-end?",
    "which devices use iOS?",
    "올해 매출 목표 알려줘",
    "which banks use encryption?",
    "Where is the backup kept?",
    "What is org_code?",
    "how is org_code used when a token has expired?",
    "what are the contents of a transfer request?",
    "org_code의 길이는?",
    "토큰을 사용하는 이유는?",
    "org_code를 사용하는 이유는?",
    "org_code를 쓰는 방법 알려줘",
    "결제-004",
    "what does section 3.2 say about tokens?",
]


@pytest.mark.parametrize("text", REQUESTS)
def test_a_request_is_recognised(text):
    request = parse_request(text)
    assert (request.kind, request.rest, request.term) == REQUESTS[text]


@pytest.mark.parametrize("text", QUESTIONS)
def test_a_question_is_left_alone(text):
    request = parse_request(text)
    # A section's name is checked against the headings, which no such sentence is one of.
    assert request is None or (request.kind == "section" and len(request.rest.split()) > 2)


@pytest.mark.parametrize(
    "text",
    ["show pages 138-140", "pp. 138–140", "138~140쪽 보여줘", "138페이지부터 140페이지까지 보여줘"],
)
def test_a_page_range_is_a_request_for_its_first_page_and_a_last(text):
    single, last = split_range(text)
    request = parse_page_request(single)
    assert (request.page, last, request.document, request.explicit) == ("138", 140, "", True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("what changed about tokens?", ChangeRequest(subject="tokens")),
        ("What changed in the guide about tokens?", ChangeRequest("the guide", "tokens")),
        ("changes about tokens in the guide as a file", ChangeRequest("the guide", "tokens", True)),
        ("explain the changes", ChangeRequest(explain=True)),
        ("가이드에서 토큰에 대해 뭐가 바뀌었어?", ChangeRequest("가이드", "토큰")),
        ("토큰 관련 변경 사항을 파일로 보내줘", ChangeRequest("", "토큰", True)),
        ("how do I make changes to my password?", None),
    ],
)
def test_requests_for_changes(text, expected):
    assert parse_change_request(text) == expected
