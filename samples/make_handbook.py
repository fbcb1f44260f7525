"""Makes handbook.pdf, the sample for a first try. The team and all its rules are invented.

python samples/make_handbook.py
"""

from pathlib import Path

import pymupdf

TITLE = "Lantern Team Handbook"
NAVY, GREY = (0.09, 0.2, 0.36), (0.45, 0.48, 0.53)
STYLE = """
* { font-family: sans-serif; }
body { font-size: 11pt; line-height: 1.55; color: #20252d; }
h1 { font-size: 20pt; color: #17335c; margin: 0 0 10pt; }
h2 { font-size: 14pt; color: #1f6f8b; margin: 20pt 0 6pt; }
p { margin: 0 0 9pt; }
table { border-collapse: collapse; width: 100%; margin: 4pt 0 12pt; }
th, td { border: 0.6pt solid #9fb0c3; padding: 5pt 9pt; font-size: 10pt; text-align: left; }
th { background-color: #e4edf5; color: #17335c; }
"""
COVER = f"""
<p style="font-size: 32pt; color: white"><b>{TITLE}</b></p>
<p style="font-size: 18pt; color: #c9dcf0">랜턴 팀 업무 안내서</p>
<p style="color: #c9dcf0">An invented team's rules, for trying mydata-bot.</p>
"""


def table(*rows):
    header, *body = (row.split(" | ") for row in rows)
    lines = ["".join(f"<th>{cell}</th>" for cell in header)]
    lines += ["".join(f"<td>{cell}</td>" for cell in cells) for cells in body]
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


PAGES = [
    f"""<h1>1. Working together</h1>
    <h2>1.1 Hours and remote work</h2>
    <p>Core hours are 10:00 to 16:00, Seoul time. Outside them, work when it suits you. You may
    work remotely up to three days a week; everyone comes to the office on Tuesday.</p>
    <h2>1.2 Leave</h2>
    <p>Everyone has 20 days of paid annual leave a year. Up to five unused days carry over to the
    next year and expire on 31 March. Ask for leave of more than three days two weeks ahead.</p>
    <h2>1.3 Expenses</h2>
    <p>Submit each receipt within 30 days. Approved expenses are paid with the next salary.</p>
    {
        table(
            "Expense | Limit | Approved by",
            "Books and courses | 1,200,000 won a year | No approval needed",
            "Home office equipment | 800,000 won every two years | Team lead",
            "Conference travel | 3,000,000 won a trip | Head of engineering",
            "Team meals | 40,000 won a person | Team lead",
        )
    }""",
    f"""<h1>2. 배포와 장애 대응</h1>
    <h2>2.1 배포 원칙</h2>
    <p>운영 배포는 월요일부터 목요일까지, 오전 10시에서 오후 4시 사이에 한다. 금요일과 공휴일
    전날에는 긴급 수정만 배포할 수 있다. 모든 변경은 동료 한 명 이상의 코드 리뷰를 거친다.</p>
    <p>배포 후 오류율이 2%를 넘으면 원인을 찾기 전에 먼저 이전 버전으로 되돌린다.</p>
    <h2>2.2 장애 등급</h2>
    <p>당직자는 알림을 받으면 아래 기준으로 등급을 정하고 장애 채널에 알린다.</p>
    {
        table(
            "등급 | 기준 | 첫 응답 | 보고 대상",
            "1등급 | 서비스 전체 중단 또는 정보 유출 | 15분 이내 | 기술 책임자",
            "2등급 | 주요 기능 일부 중단 | 1시간 이내 | 팀장",
            "3등급 | 우회할 수 있는 오류 | 다음 근무일 | 담당자",
        )
    }
    <h2>2.3 회고</h2>
    <p>1등급과 2등급 장애는 복구 후 5영업일 이내에 회고 문서를 작성한다. 회고에서는 사람을
    탓하지 않고, 같은 일이 되풀이되지 않게 할 방법을 찾는다.</p>""",
    f"""<h1>3. The Orders API</h1>
    <h2>3.1 Authentication</h2>
    <p>Send an access token with every request. An access token is valid for 60 minutes, and a
    refresh token for 14 days. Each client may make 600 requests a minute.</p>
    <h2>3.2 Creating an order</h2>
    <p>POST /v1/orders takes these fields:</p>
    {
        table(
            "Field | Type | Required | Meaning",
            "customer_id | string | Yes | The customer who pays",
            "total_amount | integer | Yes | In won, tax included",
            "coupon_code | string | No | At most one for each order",
            "request_key | string | Yes | Makes a retry safe for 24 hours",
        )
    }
    <h2>3.3 Errors</h2>
    {
        table(
            "Status | Code | What to do",
            "401 | token_expired | Refresh the token and try again",
            "409 | duplicate_order | Use the order in the response",
            "429 | rate_limited | Wait for the seconds given in Retry-After",
        )
    }""",
    f"""<h1>4. 보안과 데이터</h1>
    <h2>4.1 계정 관리</h2>
    <p>모든 업무 계정에는 2단계 인증을 켠다. 비밀번호는 14자 이상으로 만들고 비밀번호 관리
    도구에 보관한다. API 키는 90일마다 교체한다.</p>
    <p>노트북을 잃어버리면 1시간 이내에 보안 담당자에게 알려 원격으로 잠근다.</p>
    <h2>4.2 보관 기간</h2>
    <p>서버 로그는 180일, 데이터베이스 백업은 35일 동안 보관한 뒤 삭제한다. 탈퇴한 고객의
    정보는 7일 이내에 지운다.</p>
    <h2>4.3 역할별 책임</h2>
    {
        table(
            "업무 | 개발자 | 당직자 | 보안 담당자",
            "코드 리뷰 | O |  | ",
            "장애 첫 응답 |  | O | ",
            "백업 복구 훈련 | O | O | ",
            "접근 권한 점검 |  |  | O",
        )
    }""",
]


def make():
    document = pymupdf.open()
    cover = document.new_page()
    cover.draw_rect(cover.rect, color=None, fill=NAVY)
    cover.insert_htmlbox((64, 280, 540, 520), COVER, css=STYLE)
    for number, html in enumerate(PAGES, 1):
        page = document.new_page()
        page.draw_rect((0, 0, page.rect.width, 10), color=None, fill=NAVY)
        page.insert_text((64, 48), TITLE, fontsize=8, color=GREY)
        page.insert_htmlbox((64, 84, 531, 780), " ".join(html.split()), css=STYLE)
        page.insert_text((295, 808), str(number), fontsize=9, color=GREY)
    document.set_metadata({"title": TITLE})
    document.subset_fonts()
    return document.tobytes(garbage=4, deflate=True, use_objstms=True, no_new_id=True)


if __name__ == "__main__":
    Path(__file__).with_name("handbook.pdf").write_bytes(make())
