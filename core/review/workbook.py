"""What a review adds to the workbook, and how it is summed up."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from core.review.findings import Finding
from core.review.intake import Intake
from core.review.sheets import AddedRow, Addition
from core.review.verdicts.points import Point
from core.text.escaping import literal
from core.text.wording import Phrases

# The columns that are added: the phrase that heads each, what it shows, and its width.
Layout = Sequence[tuple[str, str, int]]
_SOURCE = (("document", "document", 28), ("edition", "edition", 8), ("page", "place", 14))
_STATUS, _QUOTATION = ("status", "status", 18), ("quotation", "quotation", 60)
_LAYOUTS: dict[str, Layout] = {
    "questionnaire": (("answer", "answer", 50), _STATUS, _QUOTATION, *_SOURCE),
    "draft": (("reason", "answer", 36), _STATUS, _QUOTATION, *_SOURCE),
    "gaps": (
        ("status", "status", 14),
        ("reason", "answer", 30),
        ("own_words", "quotation", 60),
        ("page_in_file", "place", 16),
    ),
}
_DUTY: Layout = (("topic", "", 18), ("party", "", 16), ("duty", "", 60), ("rule_page", "", 9))
_PRACTICE: Layout = (
    ("practice", "status", 18),
    ("reason", "answer", 30),
    ("rule", "quotation", 60),
    *_SOURCE,
)


@dataclass(frozen=True)
class Summary:
    kind: str
    rows: int
    doubtful: int
    counts: dict[str, int]
    """By status."""
    left_out: Sequence[str] = ()
    practice: dict[str, int] = field(default_factory=dict)
    """By status, where the file tells the team's own practice."""

    def lines(self, say: Phrases) -> list[tuple[str, str | int]]:
        counts, practice = Counter(self.counts).most_common(), Counter(self.practice).most_common()
        return [
            *((say(f"review_{status}"), count) for status, count in counts),
            *((f"{say('review_practice')} · {say(f'review_{s}')}", n) for s, n in practice),
            *((say("review_sheet_left_out"), name) for name in self.left_out),
        ]

    def describe(self, say: Phrases) -> str:
        """In Markdown."""
        lines = [f"- {label}: {literal(str(value))}" for label, value in self.lines(say)]
        opening = "reviewed_duties" if self.kind == "gaps" else "reviewed"
        return "\n".join([say(opening, rows=self.rows, doubtful=self.doubtful), *lines])


def summary_of(intake: Intake, findings: Mapping[Point, Finding]) -> Summary:
    def counted(points: Sequence[Point]) -> dict[str, int]:
        return dict(Counter(str(findings[point].status) for point in points).most_common())

    doubtful = sum(
        any(findings[each].is_doubtful for each in (point, practices.get(number, point)))
        for column in intake.columns
        for practices in [intake.practices_in(column)]
        for number, point in intake.points_in(column).items()
    )
    points, practice = intake.points, counted(intake.practices)
    return Summary(intake.kind, len(points), doubtful, counted(points), intake.left_out, practice)


def additions(intake: Intake, findings: Mapping[Point, Finding], say: Phrases) -> list[Addition]:
    """A finding beside each row, and a last sheet that counts them."""
    added = []
    for column in intake.columns:
        own, practices = _LAYOUTS[intake.kind], intake.practices_in(column)
        layout = [*(_DUTY if intake.duties else ()), *own, *(_PRACTICE if practices else ())]
        rows = {}
        for number, point in intake.points_in(column).items():
            practice = [(_PRACTICE, findings[practices[number]])] if number in practices else []
            rows[number] = _row(
                _duty_cells(intake, number), [(own, findings[point]), *practice], say
            )
        if header_row := column.header_row or min(rows) - 1:
            rows[header_row] = AddedRow([say(f"review_{n}") for n, _, _ in layout], is_header=True)
        added.append(Addition(column.sheet, [width for _, _, width in layout], rows))
    return [*added, _summary_sheet(intake, summary_of(intake, findings), say)]


def _summary_sheet(intake: Intake, summary: Summary, say: Phrases) -> Addition:
    rows = [
        AddedRow([say("review_summary")], is_header=True),
        *(AddedRow([say(phrase), value]) for phrase, value in intake.about.items()),
        AddedRow([say("review_rows"), summary.rows]),
        AddedRow([say("review_doubtful"), summary.doubtful]),
        *map(AddedRow, summary.lines(say)),
    ]
    return Addition(say("review_summary"), (45, 32), dict(enumerate(rows, 1)))


def _duty_cells(intake: Intake, row: int) -> list[str]:
    if (duty := intake.duties.get(row)) is None:
        return []
    words = "\n".join([duty.in_full, *intake.warnings.get(row, ())])
    return [duty.topic, duty.terms.who, words, str(duty.page)]


def _row(cells: Sequence[str], parts: Sequence[tuple[Layout, Finding]], say: Phrases) -> AddedRow:
    shown = [(finding, name) for layout, finding in parts for _, name, _ in layout]
    marked = [
        n for n, (f, name) in enumerate(shown, len(cells)) if name == "status" and f.is_doubtful
    ]
    return AddedRow(
        [*cells, *(_cell(finding, name, say) for finding, name in shown)], marked=marked
    )


def _cell(finding: Finding, name: str, say: Phrases) -> str:
    """Several sources take a line each, in the order of the answer's marks."""
    if name in ("answer", "status"):
        return finding.answer if name == "answer" else say(f"review_{finding.status}")
    values = [str(getattr(source, name)) for source in finding.sources]
    if len(values) == 1 or (name != "quotation" and len(set(values)) == 1):
        return values[0]
    return "\n".join(f"[{number}] {value}" for number, value in enumerate(values, 1))
