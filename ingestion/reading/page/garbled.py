"""Noticing a text layer that does not say what its glyphs show.

This only raises a doubt. Tesseract then reads the page, and the two readings are compared.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from ingestion.reading.layout import DoubtKind
from ingestion.reading.page.glyphs import RawLine, RawSpan, spans_of

MIN_WORDS = 6
# Prose, code and tables have far fewer odd words than this, and a wrong character map far more.
ODD_SHARE = 0.4
SIGN_SHARE = 0.15
# Enough of a font's text to judge it by.
SAMPLED_CHARACTERS = 400

# A nameless glyph on its own is nearly always a bullet.
_NAMELESS = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffd]{2}|[\ue000-\uf8ff]{4}|\ufffd(?<=\w.)\w"
)
_ADDRESS = re.compile(r"\(?(?:https?://|www\.|[\w.-]+@[\w-]+\.[a-z])")
_WORD = re.compile(r"[^\s/,.:;()_-]{3,}")
_ODD_LATIN = re.compile(
    r"^[^aeiouyAEIOUY\W\d]*[b-df-hj-np-tv-xz]{3}[^aeiouyAEIOUY\W\d]*$"  # no vowel
    r"|[b-df-hj-np-tv-xz]{5}|q[^u\W]|[jq]$|[A-Z]{2}[a-z]+[A-Z]|[a-z][A-Z]+[a-z]?[A-Z]|[a-z][A-Z]$"
    r"|[A-Za-z][\\^`|\[\]{}<>~#£°¥§¤!?$%@=]+[A-Za-z]|[\\^`¤¦]|[¡-ʯ]{3}"
    r"|^[B-DF-HJ-NP-TV-XZ]{4,}$|[B-DF-HJ-NP-TV-XZ]{5}|^\d[A-Z]{3}",
    re.ASCII,
)
# A subset font numbers its glyphs as they are first used, so the commonest letters become these.
_SIGNS = re.compile("[!\"#$%&'*+]")
_IDEOGRAPH = re.compile("[\u3400-\u9fff가-힣]")
_CHARSETS = ("euc_kr", "shift_jis", "gb2312", "big5")


def doubtful_spans(lines: list[RawLine]) -> Iterator[tuple[RawSpan, DoubtKind]]:
    """A character map belongs to a font, so each font's text is judged as a whole."""
    by_font: dict[str, list[RawSpan]] = defaultdict(list)
    for span in spans_of(lines):
        by_font[span["font"]].append(span)
    for spans in by_font.values():
        texts = [span["text"] for span in spans]
        is_garbled = _is_garbled(" ".join(texts)[:SAMPLED_CHARACTERS])
        for span, text in zip(spans, texts, strict=True):
            if not (text.isascii() and text.isprintable()) and _NAMELESS.search(text):
                yield span, "nameless"
            elif is_garbled or "unseen" in span:
                yield span, "garbled" if is_garbled else "unseen"


def _is_garbled(text: str) -> bool:
    text = " ".join(word for word in text.split() if not _ADDRESS.match(word))
    if len(set(signs := _SIGNS.findall(text))) > 5 and len(signs) > SIGN_SHARE * len(text):
        return True
    words = {word for word in _WORD.findall(text) if not word.isdigit()}
    return sum(map(_is_odd, words)) > ODD_SHARE * max(MIN_WORDS, len(words))


@lru_cache(maxsize=20_000)
def _is_odd(word: str) -> bool:
    return bool(_ODD_LATIN.search(word)) or _has_rare_letters(word)


def _has_rare_letters(word: str) -> bool:
    """The national character sets hold the syllables and ideographs that are in real use."""
    return any(
        not any(len(letter.encode(charset, "ignore")) == 2 for charset in _CHARSETS)
        for letter in _IDEOGRAPH.findall(word)
    )
