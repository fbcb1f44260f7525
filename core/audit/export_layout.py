"""What an export says, as HTML for the typesetter. Nothing in it can link to or load anything."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from html import escape
from zoneinfo import ZoneInfo

from markdown_it import MarkdownIt

from core.audit.approval import Approval
from core.audit.export_selection import Selection
from core.audit.outdated import OutdatedAnswer, name_as_related
from core.changes.describing import describe_change
from core.library.places import page_name
from core.library.shelf import Edition
from core.records.messages import Citation, PageReference, Reply
from core.records.turns import Turn
from core.text.escaping import paragraphs
from core.text.wording import Phrases

# In characters.
LONGEST_ROW = 500
WIDEST_ROW = 70

STYLE = """
body { font-family: sans-serif; font-size: 10pt; line-height: 1.4; margin: 0 }
p, li, pre, td, th { overflow-wrap: break-word; word-break: keep-all }
h1 { font-size: 18pt; margin: 0 0 6pt }
h2 { font-size: 12pt; margin: 0 0 2pt }
h3, h4, h5, h6 { font-size: 10pt }
p, ul, ol, table { margin: 5pt 0 }
blockquote { margin: 5pt 0; padding-left: 8pt; border-left: 2pt solid #eb7800 }
pre { white-space: pre-wrap }
td, th { border: 0.5pt solid #999; padding: 2pt 4pt }
table { border-collapse: collapse }
.about { color: #555; font-size: 9pt; margin: 1pt 0 }
.question { background-color: #eef1f5; padding: 6pt; white-space: pre-wrap; font-size: 11pt }
.warning { background-color: #fff1cc; padding: 2pt 6pt }
.cover { margin-bottom: 18pt }
"""


@dataclass(frozen=True)
class CitedPage:
    source: PageReference
    """With all that one answer quoted from the page."""
    marks: tuple[int, ...] = ()
    related: tuple[Citation, ...] = ()


@dataclass(frozen=True)
class Entry:
    turn: Turn
    approval: Approval | None
    is_withdrawn: bool
    """It was approved, or repeated an approved answer, and that no longer stands."""
    outdated: OutdatedAnswer | None
    cited: Sequence[Edition | None]
    """The editions that it quotes, with None for those that have been removed."""


def cited_pages(reply: Reply) -> list[CitedPage]:
    """Every page that the answer cites, shows or depends on, which may be more than chat had room
    for. A term's definition gets no page of its own."""
    found = [
        *(CitedPage(each.source, (mark,)) for mark, each in enumerate(reply.citations, 1)),
        *map(CitedPage, reply.pictures),
        *(CitedPage(r.source, related=(r,)) for r in reply.related if r.relation != "definition"),
    ]
    pages: dict[tuple[int, int], CitedPage] = {}
    for new in found:
        key = new.source.edition_id, new.source.page
        page = pages.get(key, CitedPage(new.source))
        source = replace(page.source, spans=tuple(sorted({*page.source.spans, *new.source.spans})))
        pages[key] = CitedPage(source, page.marks + new.marks, page.related + new.related)
    return list(pages.values())


class Layout:
    def __init__(self, say: Phrases, zone: ZoneInfo | None) -> None:
        self._zone = zone
        self._say = say
        self._markdown = _markdown().enable("table")
        self._without_tables = _markdown()

    def cover(
        self, selection: Selection, thread: str, count: int, left_out: int, made_at: datetime
    ) -> str:
        say = self._say
        scope = {
            "thread": selection.thread and thread,
            "channel": selection.channel,
            "since": selection.since and self._time(selection.since),
            "until": selection.until and self._time(selection.until),
            "collections": ", ".join(selection.collections),
            "made": self._time(made_at),
            "count": count,
            "left_out": left_out,
        }
        lines = [say(f"export_{name}", value=value) for name, value in scope.items() if value]
        return f'<div class="cover"><h1>{escape(say("export_title"))}</h1>{_about(lines)}</div>'

    def entry(self, number: int, entry: Entry) -> str:
        say, message, reply = self._say, entry.turn.message, entry.turn.reply
        assert reply
        origin = message.origin
        names = (origin.name, origin.signed_in_as)
        name = ", ".join(each for each in names if each and each != origin.shown_sender)
        who = f"{name} ({origin.shown_sender})" if name else origin.shown_sender
        where = " · ".join(dict.fromkeys([origin.platform, origin.channel]))
        asked = say("export_asked", who=who, time=self._time(entry.turn.received_at), where=where)
        question = message.text or (message.choice.label if message.choice else "")
        html = (
            f"<h2>{escape(say('export_question', number=number))}</h2>{_about([asked])}"
            f'<p class="question">{escape(question)}</p>'
            f"{self._warnings(entry)}{self._render(reply.text)}"
        )
        if approval := entry.approval:
            html += f"<hr>{self._render(approval.describe(say))}"
        return html

    def caption(self, number: int, page: CitedPage, edition: Edition | None, *notes: str) -> str:
        """`edition` is None once the document has been removed."""
        say, source = self._say, page.source
        marks = "".join(f"[{mark}]" for mark in page.marks)
        title = say(
            "export_page",
            document=source.document,
            edition=edition.number if edition else source.edition,
            page=source.place or page_name(say, source.page, source.label),
        )
        if edition is None:
            lines = [say("export_removed")]
        else:
            lines = [f"SHA-256 {edition.sha256}"]
            lines += [] if edition.is_current else [say("export_superseded")]
        lines += dict.fromkeys(name_as_related(say, each) for each in page.related)
        heading = escape(f"{say('export_question', number=number)} {marks} · {title}")
        return f"<p><b>{heading}</b></p>{_about([*lines, *notes])}"

    def _warnings(self, entry: Entry) -> str:
        """They stand above the answer, so that it is never read without them."""
        say, lines = self._say, []
        if entry.is_withdrawn:
            lines.append(f"**{say('export_withdrawn')}**")
        if None in entry.cited:
            lines.append(f"**{say('export_source_removed')}**")
        if entry.outdated:
            lines.append(f"**{say('export_outdated')}**")
            for each in entry.outdated.quotations:
                lines.append(
                    "\n".join(describe_change(say, each.changes[0], each.cited, each.current))
                )
        elif any(edition and not edition.is_current for edition in entry.cited):
            lines.append(say("export_earlier_edition"))
        return f'<div class="warning">{self._render(paragraphs(*lines))}</div>' if lines else ""

    def _time(self, moment: datetime) -> str:
        return moment.astimezone(self._zone).isoformat(" ", "seconds")

    def _render(self, markdown: str) -> str:
        """The typesetter cuts off a table that is wider or a row that is taller than the sheet."""
        rows = re.findall(r"^.*\|.*$", markdown, re.MULTILINE)
        rows = [row for row in rows if not row.startswith(">")]
        fits = all(len(row) <= LONGEST_ROW and _least_width(row) <= WIDEST_ROW for row in rows)
        return str((self._markdown if fits else self._without_tables).render(markdown))


def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    return parser.disable(["link", "image", "autolink", "reference"])


def _least_width(row: str) -> int:
    """Each cell's longest word, and its padding."""
    return sum(2 + max(map(len, cell.split()), default=0) for cell in row.split("|"))


def _about(lines: Sequence[str]) -> str:
    return "".join(f'<p class="about">{escape(line)}</p>' for line in lines)
