"""Finding the tree of provisions in a reading's pages."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from core.library.pages import Block, Page
from core.library.provisions.heads import MAX_GAP, own_heads
from core.library.provisions.numbers import (
    CIRCLED,
    KOREAN_LETTERS,
    Head,
    Mark,
    follows,
    head_of,
    marks_of,
)
from core.library.provisions.terms import DEFINES, term_of
from core.library.provisions.tree import Kind, Provision, Span

MAX_TITLE = 100
# Lists are nested no deeper than this, however a file's marks go on.
MAX_DEPTH = 12

# Where a provision may begin inside a block, since paragraphs and items are often run together.
_RUN_IN = re.compile(
    rf"(?<=다\.|[\d.]>) ?(?=[{CIRCLED}]|제[\d-]+조(?:의\d+)?\([^()]+\) )"
    rf"| (?<!\d\. )(?=(?:\d{{1,2}}(?:의\d+)?|[{KOREAN_LETTERS}])\. [^A-Za-z])"
    r"| (?:(?<=[:;—.] )|(?<=; or )|(?<=; and ))(?=\((?:\d{1,2}|[a-z]|[ivx]+)\) )"
    r"| (?<=; )(?=“[^”]{2,60}” (?:means|has the|includes))"
)
_CONTENTS_LINE = re.compile(r"[.·…]{4} ?\d+$")
_DELETED = re.compile(
    r"[\[<(]? ?(?:삭 ?제|(?i:deleted|repealed|revoked|omitted|reserved|not in use))"
    r"(?: ?[<\[(].*|[\]>). ]*)"
)
_AMENDED = re.compile(r" ?<[^<>]*\d\.?>")
_RANKS = ("편", "Title", "Part", "장", "Chapter", "절", "Section", "관")
_KOREAN_LEVELS = {"①": "제{}항", "1.": "제{}호", "가.": "{}목"}


@dataclass(frozen=True)
class _Line:
    at: Span
    text: str
    block: Block
    goes_on: bool
    """It is the rest of a paragraph, unless it begins with just the number that is due."""


@dataclass(eq=False)
class _Node:
    label: str
    kind: Kind
    parent: "_Node | None"
    head: Head | None = None
    mark: Mark | None = None
    title: str = ""
    own: list[Span] = field(default_factory=list)
    loose: list[Span] = field(default_factory=list)
    """Unnumbered lines below it. Below a list's last item, they are the list's closing words."""
    lists: set[str] = field(default_factory=set)
    words: str = ""
    is_heading: bool = False
    is_term: bool = False
    """An unnumbered entry in a list of definitions, which is cited by its term."""
    is_cited: bool = True
    """False in a second list that counts as the first did, whose labels would be ambiguous."""


def find_provisions(pages: Sequence[Page]) -> tuple[Provision, ...]:
    lines = [line for page in pages if page.role == "content" for line in _lines(page)]
    candidates = {
        number: head
        for number, line in enumerate(lines)
        if not line.goes_on or line.text.startswith("제")
        if (head := head_of(line.text)) and not _CONTENTS_LINE.search(line.text)
        if head.scheme != "plain" or line.block.kind != "row"  # a table counts its rows
    }
    heads = own_heads(candidates, len(lines))
    builder = _Builder(dict(_entries(lines, heads)))
    for number, line in enumerate(lines if heads else ()):
        builder.add(line, heads.get(number), lines[number + 1 : number + 2])
    return builder.finish()


def _entries(lines: Sequence[_Line], heads: Collection[int]) -> Iterator[tuple[Span, str]]:
    """The unnumbered definitions and their terms. One that stands alone is just its provision."""
    for first, last in pairwise([*sorted(heads), len(lines)]):
        found = [
            (x.at, term_of(m)) for x in lines[first + 1 : last] if (m := DEFINES.match(x.text))
        ]
        yield from found if len(found) > 1 else ()


def _lines(page: Page) -> Iterator[_Line]:
    for offset, block in page.blocks_in(0, len(page.text)):
        if block.aside:
            continue
        cuts = [match.span() for match in _RUN_IN.finditer(block.text)]
        starts, ends = [0, *(end for _, end in cuts)], [*(s for s, _ in cuts), len(block.text)]
        for start, end in zip(starts, ends, strict=True):
            at = Span(page.number, offset + start, offset + end)
            yield _Line(at, block.text[start:end], block, block.carries_on or start > 0)


class _Builder:
    def __init__(self, terms: Mapping[Span, str]) -> None:
        self._terms = terms
        self._defining: _Node | None = None
        """The provision whose entries the latest definitions were."""
        self._nodes: list[_Node] = []
        self._open: list[_Node] = []
        self._annex = ""
        self._last_of_body: Head | None = None
        self._is_interrupted = False
        """A heading without a number has come, and what follows it is in no provision."""

    def add(self, line: _Line, head: Head | None, following: Sequence[_Line]) -> None:
        start, count = 0, len(self._nodes)
        if head:
            self._begin(head, line)
            start, self._is_interrupted = head.end, False
        begun = 0
        while self._open and len(self._open) < MAX_DEPTH:
            marks, end = marks_of(line.text, start)
            above = self._open[-1]
            if not marks or not self._place(marks, line, following, is_inner=start > 0):
                break
            self._open[-1].is_heading = line.block.kind == "heading"
            if start:
                above.own.append(_part(line, begun, start))
            begun, start = start, end
        if start or len(self._nodes) > count:
            self._is_interrupted = False
            self._open[-1].own.append(_part(line, begun, len(line.text)))
            self._open[-1].words += line.text[start:]
        elif self._open and not (self._open[-1].words and _heads_the_next(line, following)):
            self._add_unnumbered(line)

    def finish(self) -> tuple[Provision, ...]:
        self._close(0)
        cited = [node for node in self._nodes if node.is_cited]
        numbers = {node: number for number, node in enumerate(cited)}
        leading = {node.parent for node in cited}
        return tuple(
            Provision(
                number,
                node.label,
                node.kind,
                _merged([*node.own, *node.loose]),
                numbers[node.parent] if node.parent else None,
                node.title,
                is_deleted=node not in leading
                and bool(_DELETED.fullmatch(node.words or node.title)),
                is_history=node.label.startswith("부칙"),
            )
            for node, number in numbers.items()
        )

    def _add_unnumbered(self, line: _Line) -> None:
        node, block = self._open[-1], line.block
        if node.head and not node.words and not node.title and _is_title(line.text):
            node.title = line.text  # "Article 5", and its title on the next line
            node.own.append(line.at)
        elif block.kind == "heading" and self._in_annex:
            self._close(1 + max(n for n, o in enumerate(self._open) if o.kind == "division"))
            self._open[-1].own.append(line.at)
        elif block.kind == "heading" and not (node.head and _is_under(block, node.title)):
            self._is_interrupted = True
        elif not self._is_interrupted:
            node = self._entry_for(line)
            goes_on = line.goes_on and not node.loose
            (node.own if goes_on or not node.mark or self._is_korean else node.loose).append(
                line.at
            )
            node.words += line.text[:MAX_TITLE] if len(node.words) < MAX_TITLE else ""

    def _entry_for(self, line: _Line) -> _Node:
        """A definition begins an entry, and any other new sentence ends one."""
        term = self._terms.get(line.at)
        entry = next((n for n, node in enumerate(self._open) if node.is_term), None)
        if term and self._defining in self._open:
            self._close(self._open.index(self._defining) + 1)
        elif entry and line.text[:1].isupper() and not line.goes_on:
            self._close(entry)
        parent = self._open[-1]
        if term and not self._is_korean and (parent is self._defining or parent.kind != "item"):
            self._defining = parent
            self._push(f"{parent.label} “{term}”", "item").is_term = True
        return self._open[-1]

    @property
    def _is_korean(self) -> bool:
        heads = (node.head for node in self._open if node.head)
        return any(head.scheme == "korean" or head.label[0] in "별부" for head in heads)

    @property
    def _in_annex(self) -> bool:
        """In an annex that has no articles of its own, whose paragraphs are a plain list."""
        schemes = [node.head.scheme for node in self._open if node.head]
        return schemes[:1] == ["annex"] and set(schemes) <= {"annex", "division"}

    def _begin(self, head: Head, line: _Line) -> None:
        words = _AMENDED.sub("", line.text[head.end :]).strip()
        title = head.title or (words if _is_title(words) and not head.marks else "")
        if head.scheme in ("annex", "division"):
            self._begin_division(head, title)
            return
        last = self._last_of_body
        if head.annex or (self._annex and (last is None or follows(last, head, 0))):
            # The body goes on, so that annex was only mentioned, as in a list of contents.
            if self._annex != head.annex:
                self._close(0)
            self._annex = head.annex
        if not self._annex:
            self._last_of_body = head
        is_lettered = head.label[0].isupper() and head.scheme == "decimal"  # A1.2 names its annex
        label = head.label if is_lettered else f"{self._annex} {head.label}".strip()
        steps: list[tuple[str, Kind]] = [(label, "article")]
        for sign in head.marks:
            steps.append((steps[-1][0] + sign, "item" if steps[1:] else "paragraph"))
        if head.note:
            steps.append((f"{steps[-1][0]} {head.note}", "note"))
        depth = next((n for n, o in enumerate(self._open) if not _holds(o, head)), len(self._open))
        for at, (label, kind) in enumerate(steps):
            is_last = at == len(steps) - 1
            if is_last or [node.label for node in self._open[depth : depth + 1]] != [label]:
                self._close(depth)
                node = self._push(label, kind)
                node.head, node.title = None if at else head, title if is_last else ""
                if kind in ("paragraph", "item"):
                    node.mark = next(iter(marks_of(head.marks[at - 1], 0)[0]), None)
            depth += 1

    def _begin_division(self, head: Head, title: str) -> None:
        if head.scheme == "annex":
            self._annex, label, depth = head.label, head.label, 0
        else:
            label = f"{head.annex or self._annex} {head.label}".strip()
            outer = (
                n.head and n.kind == "division" and _rank(n.head) < _rank(head) for n in self._open
            )
            depth = next((n for n, is_outer in enumerate(outer) if not is_outer), len(self._open))
        self._close(depth)
        # Their numbers begin again in each division above them.
        if self._open and head.label.rstrip("0123456789의 ").endswith(
            ("절", "관", "Chapter", "Section")
        ):
            label = f"{self._open[-1].label} {head.label}"
        node = self._push(label, "division")
        node.head, node.title = head, title

    def _place(
        self, marks: Sequence[Mark], line: _Line, following: Sequence[_Line], *, is_inner: bool
    ) -> bool:
        """Opens a provision for the mark, if it goes on with an open list or begins one."""
        first = next((mark for mark in marks if mark.ordinal == 1 and not mark.branch), None)
        is_roman = first and any(
            m.sign.lower() == "ii" for f in following for m in marks_of(f.text, 0)[0]
        )
        if line.block.kind == "heading" and not is_inner and not self._is_korean:
            # A heading is never under an item of the prose above it.
            prose = (n for n, node in enumerate(self._open) if node.mark and not node.is_heading)
            self._close(next(prose, len(self._open)))
        if not is_inner and not is_roman and self._go_on(marks, gap=0):
            return True
        if first is None:
            is_next = not (is_inner or line.goes_on or self._open[-1].loose)
            return is_next and self._go_on(marks, MAX_GAP)
        if self._is_interrupted or (self._open[-1].kind == "division" and not self._in_annex):
            return False
        # A list does not begin inside another of its own style, but after it.
        styles = [node.mark.style if node.mark else "" for node in self._open]
        if first.style in styles and not is_inner and not self._open[-1].is_term:
            self._close(styles.index(first.style))
        parent = self._open[-1]
        self._push_marked(first, is_cited=first.style not in parent.lists)
        parent.lists.add(first.style)
        return True

    def _go_on(self, marks: Sequence[Mark], gap: int) -> bool:
        for depth, node in reversed(list(enumerate(self._open))):
            for mark in marks:
                if node.mark is None or node.mark.style != mark.style:
                    continue
                step = mark.ordinal - node.mark.ordinal
                if (
                    step == 0
                    and not mark.branch
                    and node.label.rstrip("의0123456789").endswith("호")
                ):
                    # Lists in Markdown and HTML cannot say 1의2, and repeat the number.
                    mark = replace(mark, branch=f"의{int(node.mark.branch[1:] or 1) + 1}")
                if 0 < step <= gap + 1 or (step == 0 and mark.branch not in ("", node.mark.branch)):
                    self._close(depth + 1)
                    node.own += node.loose
                    node.loose = []
                    self._close(depth)
                    self._push_marked(mark, is_cited=node.is_cited)
                    return True
        return False

    def _push_marked(self, mark: Mark, *, is_cited: bool) -> None:
        parent = self._open[-1]
        is_paragraph = parent.kind == "article" and mark.style in ("①", "(1)", "1.")
        if self._is_korean:
            form = "{})" if parent.label.endswith("목") else _KOREAN_LEVELS.get(mark.style, "{})")
            label = f"{parent.label} {form.format(mark.sign)}{mark.branch}"
            is_paragraph = mark.style == "①"
        elif parent.kind == "division" and mark.style == "1.":
            label = f"{parent.label} §{mark.sign}"
        elif mark.style == "①":
            label = parent.label + CIRCLED[mark.ordinal - 1]
        else:
            label = f"{parent.label}({mark.sign}{mark.branch})"
        kind: Kind = "paragraph" if is_paragraph else "item"
        node = self._push(label, "article" if parent.kind == "division" else kind)
        node.mark, node.is_cited = mark, is_cited and node.is_cited

    def _push(self, label: str, kind: Kind) -> _Node:
        parent = self._open[-1] if self._open else None
        node = _Node(label, kind, parent, is_cited=parent is None or parent.is_cited)
        self._nodes.append(node)
        self._open.append(node)
        return node

    def _close(self, depth: int) -> None:
        while len(self._open) > depth:
            node = self._open.pop()
            if node.parent and (node.mark or not node.is_cited):
                node.parent.loose += node.loose if node.is_cited else [*node.own, *node.loose]
                node.loose = []


def _holds(node: _Node, head: Head) -> bool:
    """Whether a provision with this head belongs under the node."""
    if node.kind == "division":
        return True
    if node.head is None or "korean" in (head.scheme, node.head.scheme):
        return False
    above = node.head.order
    return len(above) < len(head.order) and head.order[: len(above)] == above


def _rank(head: Head) -> int:
    return next((n for n, word in enumerate(_RANKS) if word in head.label), -1)


def _is_under(heading: Block, title: str) -> bool:
    return bool(title) and any(title in above for above in heading.section)


def _heads_the_next(line: _Line, following: Sequence[_Line]) -> bool:
    """British rules print a provision's title above its number."""
    is_title = line.block.kind == "text" and not line.goes_on and line.text[:1].isupper()
    heads = (head_of(each.text) for each in following if is_title and _is_title(line.text))
    return any(head and head.scheme == "plain" for head in heads)


def _is_title(words: str) -> bool:
    if not 0 < len(words) <= MAX_TITLE or marks_of(words, 0)[0]:
        return False
    return words[-1] not in ".:;,—–-" and not words.startswith("삭제")


def _part(line: _Line, start: int, end: int) -> Span:
    end = len(line.text[:end].rstrip())
    return Span(line.at.page, line.at.start + start, line.at.start + end)


def _merged(spans: Sequence[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and merged[-1].page == span.page and span.start <= merged[-1].end + 1:
            span = span._replace(start=merged.pop().start)
        merged.append(span)
    return tuple(merged)
