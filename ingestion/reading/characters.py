"""Characters as a person would type them."""

import re
import unicodedata

from ingestion.reading.layout import RAISED

TO_RAISED = str.maketrans("0123456789+-=()abcdefghijklmnoprstuvwxyz−–", RAISED + "⁻⁻")
TO_LOWERED = str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")

# Ligatures, radicals that stand in for ideographs, and the forms of vertical and Arabic print.
_PRINTED_FORMS = re.compile("[\u2f00-\u2fd5\ufb00-\ufdff\ufe10-\ufe18\ufe35-\ufe48\ufe70-\ufefc]")
PLAIN_TICKS = str.maketrans("✔✅🗸✘❌❎🗴🗶", "✓✓✓✗✗✗✗✗")
# These are also signs of multiplication, unless they stand alone.
_CROSSES = ("✕", "✖")
_STRUCK_LETTER = re.compile(".[\u0335\u0336]")
# Controls, invisible marks, halves of surrogate pairs, and glyphs that name no character.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufe0e\ufe0f\ufeff\ufffd-\uffff]"
)
# Symbol fonts put their bullets here.
_PRIVATE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")


def clean(text: str) -> str:
    """One line, with single spaces, composed Hangul and no ligatures."""
    if not (text.isascii() and text.isprintable()):
        text = text.strip()
        if text.endswith("\xad"):
            text += "-"
        if _PRIVATE.match(text):
            text = "• " + text
        text = _PRIVATE.sub(" ", _UNPRINTABLE.sub("", text))
        text = _PRINTED_FORMS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        text = unicodedata.normalize("NFC", _STRUCK_LETTER.sub("", text)).translate(PLAIN_TICKS)
        text = "✗" if text in _CROSSES else text
    return " ".join(text.split())


def squeezed(text: str) -> str:
    """Only the letters and digits, for comparing titles."""
    return re.sub(r"[\W_]+", "", text).casefold()
