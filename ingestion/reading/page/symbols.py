"""Ticks, boxes and signs in symbol fonts, which the text layer gives as letters or as nothing."""

from functools import lru_cache
from string import ascii_letters

from ingestion.reading.page.glyphs import RawLine, spans_of

# What each font draws for these codes. The first name that a font's own name holds decides.
_SYMBOLS = {
    "wingdings2": {"✓": "P", "✗": "O", "☑": "R", "☒": "QST", "☐": "£"},
    "wingdings3": {},
    "wingdings": {"✓": "ü", "✗": "û", "☑": "þ", "☒": "ýx", "☐": "¨o"},
    "webdings": {"✓": "a", "✗": "r"},
    "marlett": {"✓": "ab", "✗": "r"},
    "dingbats": {"✓": "34", "✗": "5678"},
    "monotypesorts": {"✓": "34", "✗": "5678"},
    "awesome": {"✓": "\uf00c\uf058\uf05d", "✗": "\uf00d\uf057\uf05c", "☑": "\uf046\uf14a"},
    "material": {"✓": "\ue5ca\ue876\ue86c", "✗": "\ue5cd\ue14c\ue5c9"},
}
# Symbol fonts often report their codes moved up by this much, into the private area.
_PRIVATE_OFFSET = 0xF000
# Wingdings is by far the commonest, so its ticks are assumed where a font has lost its name.
_UNNAMED = {"\uf0fc": "✓", "\uf0fb": "✗", "\uf0fe": "☑", "\uf0fd": "☒"}
# The font Symbol has Greek in the place of the alphabet.
_GREEK = dict(
    zip(ascii_letters, "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", strict=True)
)
_SIGNS = dict(zip("£³±´¸°¹»¥®¬Ö¢²", "≤≥±×÷°≠≈∞→←√′″", strict=True))
_SIGNS |= {sign: sign for sign in "0123456789!#%&()+,-./:;<=>?[]"}
_SYMBOL_FONTS = ("symbol", "symbolmt", "standardsymbolsps", "standardsyml")
# LibreOffice draws all symbol fonts with one of its own. These codes are seldom meant otherwise.
_OPEN_SYMBOL = {code: _SIGNS[code] for code in "³±´°-"} | {"P": "✓", "O": "✗", "R": "☑"}


def name_symbols(lines: list[RawLine]) -> None:
    for span in spans_of(lines):
        table = _table(span["font"])
        if table is not _UNNAMED or len(span["chars"]) <= 3:
            for glyph in span["chars"]:
                glyph["c"] = table.get(glyph["c"], glyph["c"])


def in_symbols(text: str, font: str) -> str:
    """What `text` shows when it is set in this font."""
    table = _table(font)
    return "".join(table.get(character, character) for character in text)


@lru_cache(maxsize=1000)
def _table(font: str) -> dict[str, str]:
    name = "".join(filter(str.isalnum, font.lower()))
    if name in _SYMBOL_FONTS:
        return _GREEK | _private(_GREEK | _SIGNS)
    if name.startswith("symbol"):
        return {}
    if name == "opensymbol":
        return _UNNAMED | _private(_OPEN_SYMBOL)
    symbols = next((_SYMBOLS[known] for known in _SYMBOLS if known in name), None)
    if symbols is None:
        return _UNNAMED
    table = {code: symbol for symbol, codes in symbols.items() for code in codes}
    return table | _private(table)


def _private(table: dict[str, str]) -> dict[str, str]:
    return {chr(_PRIVATE_OFFSET | ord(code)): table[code] for code in table if code <= "ÿ"}
