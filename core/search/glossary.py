"""The operator's own synonyms, from GLOSSARY_FILE. docs/library.md has the format."""

import re
from pathlib import Path

from core.search.terms import clean
from infra.errors import UserError

# A "#" directly after a Latin letter is part of a name, as in "C#".
_COMMENT = re.compile(r"(?:(?<![A-Za-z])#|(?<!\S)//).*")
# A name in quotation marks, which may hold a comma, or else a bare one.
_NAME = re.compile(r"""\s*(?:["“”'‘’「『]([^="“”]+?)["“”'‘’」』]\s*(?=[=,、;]|$)|([^=,、;]+))""")
_UNPAIRED_QUOTE = re.compile(r"""["“”「」『』]|^['‘’]""")
# As lists are typed: a bullet or number before the line, and a full stop after it.
_LIST_MARKS = re.compile(r"^(?:[-*•·]|\d+[.)]) +|\.$")
_OTHER_SEPARATOR = re.compile(r"=>| / ")


class Glossary:
    def __init__(self, path: Path | None) -> None:
        self._entries = [
            [(name, _pattern(name)) for name in names] for names in (_read(path) if path else [])
        ]

    def expand(self, question: str) -> str:
        """The question, with the other names of each term in brackets after it."""
        insertions = []
        for entry in self._entries:
            found = {name: match for name, pattern in entry if (match := pattern.search(question))}
            if found and (others := [name for name, _ in entry if name not in found]):
                insertions.append((max(match.end() for match in found.values()), others))
        for position, others in sorted(insertions, reverse=True):
            question = f"{question[:position]}({', '.join(others)}){question[position:]}"
        return question


def _pattern(name: str) -> re.Pattern[str]:
    """A whole word in any case and spacing, which a Korean particle may follow."""
    spelled = " ?".join(map(re.escape, name.replace(" ", "")))
    return re.compile(rf"(?<!\w){spelled}(?![a-z0-9])", re.IGNORECASE)


def _read(path: Path) -> list[list[str]]:
    try:
        lines = clean(path.read_text(encoding="utf-8-sig")).splitlines()
    except UnicodeDecodeError:
        raise UserError("GLOSSARY_FILE is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise UserError(f"Cannot read GLOSSARY_FILE {path}: {error.strerror}") from None
    bare_lines = (_COMMENT.sub("", line).strip() for line in lines)
    return [_names(line, number) for number, line in enumerate(bare_lines, 1) if line]


def _names(line: str, number: int) -> list[str]:
    plain = _OTHER_SEPARATOR.sub("=", _LIST_MARKS.sub("", line))
    written = (quoted or bare for quoted, bare in _NAME.findall(plain))
    names = [" ".join(name.split()) for name in written if name.strip()]
    if "=" not in line or len(names) < 2:
        raise UserError(f"GLOSSARY_FILE, line {number}: write it as `term = other name`")
    if any(map(_UNPAIRED_QUOTE.search, names)):
        raise UserError(f"GLOSSARY_FILE, line {number}: put quotation marks around a whole name")
    if any(name.count("(") != name.count(")") for name in names):
        raise UserError(f"GLOSSARY_FILE, line {number}: put a remark after #, not in brackets")
    return names
