"""A table's row, read with its header."""

import re
from dataclasses import dataclass

from core.answers.support.text import is_korean, plain
from core.library.pages import CELL_SEPARATOR, Block, Page

REQUIRED_COLUMN = re.compile(r"필수|\b(?:required|mandatory|req)\b", re.IGNORECASE)
_FLAGS = {
    **dict.fromkeys(("y", "yes", "true", "m", "required", "mandatory", "예", "네", "필수"), True),
    **dict.fromkeys(("○", "●", "✓", "✔", "✅"), True),
    **dict.fromkeys(("n", "no", "false", "optional", "not required", "x", "×", "❌"), False),
    **dict.fromkeys(("아니오", "아니요", "선택", "필수 아님"), False),
}
# Where a table has no rulings its cells run together. An N before a bracket is a type: N (3).
_LONE_FLAG = re.compile(r"(?<!\S)(?:Y|N(?! ?\(\d))(?!\S)")
_FIELD_NAME = re.compile(r"[A-Za-z]\w*[_-][A-Za-z]")


@dataclass(frozen=True)
class Cell:
    column: str
    text: str


@dataclass(frozen=True)
class Row:
    text: str
    cells: tuple[Cell, ...]
    """Empty if the cells could not be told apart."""
    is_required: bool | None
    """What the row's required flag says, if it has one."""

    @property
    def in_words(self) -> str:
        if self.cells:
            named = (f"{c.column}: {c.text}" if c.column else c.text for c in self.cells if c.text)
            text = ", ".join(named) + "."
        else:
            text = f"{self.text}."
        if self.is_required is None:
            return text
        if is_korean(text):
            return f"{text} 이 항목은 {'필수이다' if self.is_required else '필수가 아닌 선택이다'}."
        return f"{text} It is {'required' if self.is_required else 'optional, not required'}."


def row_of(block: Block, text: str, page: Page) -> Row | None:
    """`text` is the part of `block` that is cited."""
    if block.kind != "row":
        is_stray_row = _FIELD_NAME.search(text) and REQUIRED_COLUMN.search(page.text)
        flag = _lone_flag(text) if is_stray_row else None
        return None if flag is None else Row(text, (), flag)
    texts = [plain(cell) for cell in block.text.split(CELL_SEPARATOR)]
    columns = [plain(cell) for cell in block.table_header.split(CELL_SEPARATOR)]
    if len(texts) == 1 or text != plain(block.text):
        return Row(text, (), _lone_flag(text) if REQUIRED_COLUMN.search(block.context) else None)
    if len(columns) != len(texts) or columns == texts:
        flag = _lone_flag(text) if REQUIRED_COLUMN.search(block.context) else None
        return Row(text, tuple(Cell("", text) for text in texts), flag)
    cells = tuple(map(Cell, columns, texts))
    flags = [flag_of(cell.text) for cell in cells if REQUIRED_COLUMN.search(cell.column)]
    return Row(text, cells, flags[0] if len(flags) == 1 else None)


def flag_of(cell: str) -> bool | None:
    """Y, "optional" and "N (선택)" are flags. "Y (if a card is used)" says more than a flag."""
    flags = {
        _FLAGS.get(part.strip(" .`").lower()) for part in re.split(r"[()]", cell) if part.strip()
    }
    return flags.pop() if len(flags) == 1 else None


def _lone_flag(text: str) -> bool | None:
    flag = _LONE_FLAG.search(text)
    return flag[0] == "Y" if flag else None
