import unicodedata

from core.search.small_talk import is_small_talk


def test_thanks_and_greetings_are_small_talk():
    said = ["Thanks a lot!", "ok, got it :+1:", "Hi there", "hello?", "That helps, thank you", "👍"]
    said += ["고마워요", "네 감사합니다~", "안녕하세요?", "ㅇㅋ", "알려주셔서 정말 감사해요 ㅎㅎ"]
    said += [unicodedata.normalize("NFD", "수고하셨습니다")]
    assert [text for text in said if not is_small_talk(text)] == []


def test_a_question_is_not_small_talk_however_politely_it_begins():
    asked = ["Thanks! And the fee?", "Hi, what is PTO?", "Is that ok?", "help", "the answer", ""]
    asked += [
        "감사 보고서",
        "감사?",
        "감사는 언제 하나요",
        "감사위원회",
        "안녕하세요, 연차는요?",
        "?",
    ]
    asked += ["최고한도", "최고금리", "수고비"]
    assert [text for text in asked if is_small_talk(text)] == []
