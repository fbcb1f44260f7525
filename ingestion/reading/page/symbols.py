"""Ticks, crosses and boxes in symbol fonts, which the text layer gives as letters or as nothing."""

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


def name_symbols(lines: list[RawLine]) -> None:
    tables: dict[str, dict[str, str]] = {}
    for span in spans_of(lines):
        if span["font"] not in tables:
            tables[span["font"]] = _table(span["font"])
        table = tables[span["font"]]
        if table is not _UNNAMED or len(span["chars"]) <= 3:
            for glyph in span["chars"]:
                glyph["c"] = table.get(glyph["c"], glyph["c"])


def _table(font: str) -> dict[str, str]:
    name = "".join(filter(str.isalnum, font.lower()))
    if name.startswith("symbol"):
        return {}
    symbols = next((_SYMBOLS[known] for known in _SYMBOLS if known in name), None)
    if symbols is None:
        return _UNNAMED
    table = {code: symbol for symbol, codes in symbols.items() for code in codes}
    return table | {chr(_PRIVATE_OFFSET | ord(code)): table[code] for code in table if code <= "ÿ"}
