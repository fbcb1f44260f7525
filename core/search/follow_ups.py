"""Whether a question leans on the one before it."""

import re

from core.search.terms import fold, korean_words, stems

_CHINESE_OR_JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]{2}")
# Words that point back, and openings that carry on.
_POINTS_BACK = re.compile(
    r"\b(?:it|its|they|them|their|those|these|that one|the same|instead)\b"
    r"|\b(?:this|that)\W*$|^(?:and|but|so|then|also|what about|how about|what if|why not)\b"
    r"|\b(?:is|does|was|did|do|can|about|for|of) (?:this|that)\b"
    r"|(?<![가-힣])(?:그럼|그러면|그렇다면|그런데|근데|그리고|그래서|그때|거기|방금|아까|해당"
    r"|[그이](?:거|건|걸|게|것|중|런)|그 )"
)
# A topic with nothing said about it: "해외 배송은요?"
_BARE_TOPIC = re.compile(r"(?:[은는도]|면)요?\W*$")


def leans_on_earlier(question: str, earlier: str) -> bool:
    """The more a question says by itself, the plainer it must point back."""
    text = fold(question)
    own = _topics(text)
    if len(own) == 2 and _BARE_TOPIC.search(text) and own & _topics(fold(earlier)):
        return True
    return len(own) <= (3 if _POINTS_BACK.search(text) else 1)


def _topics(folded: str) -> set[str]:
    return {*stems(folded), *korean_words(folded), *_CHINESE_OR_JAPANESE.findall(folded)}
