"""Which words differ between the two versions of a passage."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from os.path import commonprefix

from rapidfuzz.distance import Indel

from core.changes.numbering import LIST_ITEM, NAMED_PART
from core.changes.text import GAP, Text, Word
from core.library.pages import CELL_SEPARATOR

NEARBY = 24
"""Characters around a number that show whether it is a reference."""

_NUMBER_FIRST = re.compile(r"\(?(\d+(?:\.\d+)*)(.*)")
_LIST_ITEM = re.compile(LIST_ITEM)
_REFERENCE = re.compile(
    rf"{NAMED_PART}|\b[Ss]ee \d[\d.]*|\d[\d.]*(?:[장절]|.{{0,16}}(?:참조|참고))|\(?\d\d?\)|\[\d+\]"
)


@dataclass(frozen=True)
class Run:
    """`words[start:end]`, which may be none, of a passage in one edition."""

    text: Text
    words: Sequence[Word]
    start: int
    end: int

    @property
    def changed(self) -> Sequence[Word]:
        return self.words[self.start : self.end]

    @property
    def bare(self) -> str:
        return "".join(word.bare for word in self.changed)

    @property
    def place(self) -> int:
        """Where the first word is printed, or the nearest one if there is none."""
        return self.words[min(self.start, len(self.words) - 1)].start

    @property
    def page(self) -> int:
        return self.text.sheet_at(self.place)[0].number


Swap = tuple[Run, Run]
"""Old words, and the new ones that stand in their place."""


def shared_runs(old: Sequence[Word], new: Sequence[Word]) -> list[tuple[int, int, int]]:
    """Where each run of equal words starts on either side, and its length. The last is empty."""
    opcodes = Indel.opcodes([word.bare for word in old], [word.bare for word in new])
    return [(run.a, run.b, run.size) for run in opcodes.as_matching_blocks()]


def swaps(
    old: Text, new: Text, old_words: Sequence[Word], new_words: Sequence[Word]
) -> Iterator[Swap]:
    olds, news = [word.bare for word in old_words], [word.bare for word in new_words]
    if "".join(olds) == "".join(news):
        return
    i = j = 0
    for a, b, length in shared_runs(old_words, new_words):
        # A line break can split a word or join two, so letters have the last say.
        old_head, new_head = _spelt_alike(olds[i:a], news[j:b])
        i, j = i + old_head, j + new_head
        old_tail, new_tail = _spelt_alike(_backwards(olds[i:a]), _backwards(news[j:b]))
        was, now = Run(old, old_words, i, a - old_tail), Run(new, new_words, j, b - new_tail)
        if was.bare != now.bare and not _is_layout(was, now):
            yield was, now
        i, j = a + length, b + length


def _backwards(words: list[str]) -> list[str]:
    return [word[::-1] for word in reversed(words)]


def _spelt_alike(old: list[str], new: list[str]) -> tuple[int, int]:
    """How many of the first words on either side spell the same."""
    shared = len(commonprefix(["".join(old), "".join(new)]))  # noqa: RUF071 (these are not paths)
    old_ends, new_ends = (list(accumulate(map(len, side), initial=0)) for side in (old, new))
    end = max(end for end in set(old_ends) & set(new_ends) if end <= shared)
    return old_ends.index(end), new_ends.index(end)


def _is_layout(was: Run, now: Run) -> bool:
    if not (was.bare + now.bare).strip(GAP):
        # A value that changed columns; but a table may also be read with a column more or less.
        cells = {run.text.line_at(run.place).count(CELL_SEPARATOR) for run in (was, now)}
        return len(cells) > 1 or cells == {0}
    return (
        _is_numbering(was, now)
        or _is_numbering(now, was)
        or all(_is_list_item(run) and _opens_sentence(run) for run in (was, now))
        or _follows_renumbering(was, now)
    )


def _is_numbering(inside: Run, leading: Run) -> bool:
    """Numbering is left out where it starts a line, which it may do in one edition only."""
    extra = inside.bare.removeprefix(leading.bare)
    extra = inside.bare.removesuffix(leading.bare) if extra == inside.bare else extra
    if not extra or len(extra) + len(leading.bare) != len(inside.bare):
        return False
    around = leading.words[max(leading.start - 1, 0) : leading.end + 1]
    edges = [edge for word in around for edge in (word.start, word.end)]
    left_out = {leading.text.left_out_at(edge) for edge in edges} - {""}
    letters = "".join(filter(str.isalnum, extra))
    if letters and any(numbering.startswith(letters) for numbering in left_out):
        return True
    return bool(left_out) and not leading.changed and _is_list_item(inside)  # and renumbered


def _is_list_item(run: Run) -> bool:
    words = [word for word in run.changed if word.bare != GAP]
    return bool(words and _LIST_ITEM.fullmatch(run.text.printed, words[0].start, words[-1].end + 1))


def _opens_sentence(run: Run) -> bool:
    before = run.text.printed[max(run.place - 4, 0) : run.place]
    return run.text.kind_at(run.place) == "text" and bool(re.search(r"[.:;] \(?$", before))


def _follows_renumbering(was: Run, now: Run) -> bool:
    """Whether this is a reference that still points to the same part, under its new number."""
    old, new = _NUMBER_FIRST.fullmatch(was.bare), _NUMBER_FIRST.fullmatch(now.bare)
    return (
        old is not None
        and new is not None
        and old[2] == new[2]
        and _is_reference(was)
        and _is_reference(now)
        and not was.text.titles.get(old[1], set()).isdisjoint(now.text.titles.get(new[1], ()))
    )


def _is_reference(run: Run) -> bool:
    found = _REFERENCE.finditer(run.text.printed, max(run.place - NEARBY, 0), run.place + NEARBY)
    return any(match.start() <= run.place < match.end() for match in found)
