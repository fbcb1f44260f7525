"""Telling thanks, greetings and the like from questions, so that they are not searched for."""

import re

from core.search.terms import fold

MAX_LENGTH = 80

_THANKS = (
    r"thanks?|thank ?you|thx|ty|cheers|appreciated?|(?:고마[워웠운]|고맙|감사[합해했하드])[가-힣]*"
    r"|감사요?|감[사솨]링|땡큐|ㄱㅅ|(?:수고|고생)(?:하|했|해|많|요)[가-힣]*|수고"
)
_GREETING = (
    r"hi|hello|hey|good (?:morning|afternoon|evening|night)|how are you|(?:good)?bye|see you"
    r"|have a (?:good|nice|great) (?:day|one|weekend)|안녕[가-힣]*|반[가갑][워습][가-힣]*|하이|ㅎㅇ"
    r"|좋은 (?:아침|하루|주말)[가-힣]*"
)
_AGREEMENT = (
    r"ok(?:ay)?|got it|i see|understood|noted|great|perfect|nice|cool|awesome|excellent|sounds good"
    r"|makes sense|help(?:s|ed|ful)|never ?mind|no problem|[네넵넹예응]+|오케이|ㅇㅋ|ㅇㅇ|굿"
    r"|알[겠았][가-힣]*|(?:확인|이해|해결) ?(?:했|됐|되었)(?:습니다|어요?|네요)|그렇[군구][요나]?"
    r"|좋[아네습][요니다]*|최고(?:예요|에요|입니다|네요|야)?"
    r"|도움이? ?(?:많이 )?(?:됐|되었|되네|돼)[가-힣]*|[ㅋㅎ]{2,}"
)
# Words that may stand beside those, but are not small talk by themselves.
_PADDING = (
    r"a|lot|so|very|much|many|really|again|all|you|your|for|the|that|this|it|is|was|s|i|and|oh|ah"
    r"|there|everyone|team|bot|help|answer|quick|info|today|정말|진짜|너무|많이|아|오|와|덕분에|항상"
    r"|답변|설명|친절한|빠른|알려 ?[주줘][가-힣]*|도와[주줘][가-힣]*|여러분|봇|[보계가되][내세]+요"
)
# Folding turns the letters of "ㅇㅋ" into others, so the pattern is folded as the text is.
_SMALL_TALK = re.compile(rf"\b(?:{fold(f'{_THANKS}|{_GREETING}|{_AGREEMENT}')})\b")
_REST = re.compile(rf"\b(?:{_PADDING})\b")
_EMOJI_NAME = re.compile(r":[a-z0-9_+-]+:")


def is_small_talk(text: str) -> bool:
    """True for "Thanks a lot!" and "안녕하세요", and false once anything is asked as well."""
    if len(text) > MAX_LENGTH:
        return False
    words = " ".join(re.findall(r"\w+", _EMOJI_NAME.sub(" ", fold(text))))
    if not words:
        return bool(text.strip()) and "?" not in text  # only emoji
    rest, count = _SMALL_TALK.subn("", words)
    is_asking = "?" in fold(text) and not re.match(rf"(?:{_GREETING})\b", words)
    return count > 0 and not is_asking and not _REST.sub("", rest).strip()
