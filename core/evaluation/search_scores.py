"""Scoring search on questions whose right pages are known. docs/library.md has the format."""

import statistics
import time
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from core.library.shelf import Edition
from core.search.search import Search
from infra.errors import UserError

# A right page further down than this adds nothing to the MRR.
DEPTH = 10
NO_KIND = "other"

Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True),
    AfterValidator(lambda text: unicodedata.normalize("NFC", text)),
]
_NULL_IS_EMPTY = BeforeValidator(lambda value: () if value is None else value)
Pages = Annotated[tuple[Annotated[int, Field(ge=1)], ...], _NULL_IS_EMPTY]


class Source(BaseModel, frozen=True):
    document: Text
    pages: Pages


class Question(BaseModel, frozen=True):
    question: Annotated[Text, Field(min_length=1)]
    document: Text | None = None
    pages: Pages
    """Empty when the documents do not answer the question."""
    also: Annotated[tuple[Source, ...], _NULL_IS_EMPTY] = ()
    kind: Text | None = None
    evidence: Text | None = None
    """The words on the page that answer it."""

    @model_validator(mode="after")
    def _pages_need_a_document(self) -> Self:
        if self.pages and not self.document:
            raise ValueError("`pages` needs a `document`")
        return self

    @property
    def sources(self) -> list[Source]:
        named = (Source(document=self.document or "", pages=self.pages), *self.also)
        return [source for source in named if source.pages]

    @property
    def is_answerable(self) -> bool:
        return bool(self.sources)

    def is_right(self, document: str, page: int) -> bool:
        return any(s.document == document and page in s.pages for s in self.sources)


@dataclass(frozen=True)
class Outcome:
    question: Question
    found: Sequence[tuple[str, int]]
    """Documents and pages, best first."""
    seconds: float

    @property
    def rank(self) -> int | None:
        ranked = enumerate(self.found[:DEPTH], 1)
        return next((rank for rank, place in ranked if self.question.is_right(*place)), None)


def load_questions(path: Path | str) -> list[Question]:
    path = Path(path)
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise UserError(f"{path.name} is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}") from None
    questions = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            questions.append(Question.model_validate_json(line))
        except ValidationError as error:
            raise UserError(f"{path.name}, line {number}: {_first_fault(error)}") from None
    if not questions:
        raise UserError(f"{path.name} holds no questions")
    return questions


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    if fault["type"] in ("json_invalid", "model_type"):
        return "each line must be one whole JSON object"
    field = f"`{fault['loc'][0]}`: " if fault["loc"] else ""
    return field + fault["msg"].removeprefix("Value error, ")


def accuracy(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    ranks = [rank for outcome in outcomes if (rank := outcome.rank)]

    def share(total: float) -> float:
        return round(total / max(len(outcomes), 1), 3)

    return {
        "questions": len(outcomes),
        "hit@1": share(sum(rank == 1 for rank in ranks)),
        "hit@5": share(sum(rank <= 5 for rank in ranks)),
        "mrr": share(sum(1 / rank for rank in ranks)),
    }


def _timings(outcomes: Sequence[Outcome]) -> dict[str, float]:
    times = sorted(1000 * outcome.seconds for outcome in outcomes) or [0.0]
    return {
        "median_ms": round(statistics.median(times), 1),
        "p95_ms": round(times[int(0.95 * len(times))], 1),
    }


async def evaluate_search(
    search: Search,
    editions: Sequence[Edition],
    questions: Sequence[Question],
    *,
    within_document: bool = False,
) -> dict[str, Any]:
    """Only answerable questions are scored. A miss has no right page among its first five.

    With `within_document`, each question is asked of its own document alone.
    """
    await search.prepare(editions)
    outcomes = []
    missing: set[str] = set()
    for question in questions:
        if question.is_answerable:
            started = time.perf_counter()
            searched = editions_for(question, editions) if within_document else editions
            results = await search.find([question.question], searched, DEPTH)
            found = [(h.passage.edition.document, h.passage.page.number) for h in results.hits]
            outcomes.append(Outcome(question, found, time.perf_counter() - started))
            missing.update(results.missing)
    kinds: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        kinds.setdefault(outcome.question.kind or NO_KIND, []).append(outcome)
    named = {source.document for question in questions for source in question.sources}
    return {
        **accuracy(outcomes),
        **_timings(outcomes),
        "unanswerable": len(questions) - len(outcomes),
        "unknown_documents": sorted(named - {edition.document for edition in editions}),
        "missing": sorted(missing),
        "by_kind": {kind: accuracy(kinds[kind]) | _timings(kinds[kind]) for kind in sorted(kinds)},
        "misses": [_miss(outcome) for outcome in outcomes if (outcome.rank or DEPTH) > 5],
    }


def editions_for(question: Question, editions: Sequence[Edition]) -> list[Edition]:
    return [edition for edition in editions if edition.document == question.document]


def _miss(outcome: Outcome) -> dict[str, Any]:
    return {
        **outcome.question.model_dump(
            mode="json", include={"question", "kind", "document", "pages"}
        ),
        "rank": outcome.rank,
        "found": [{"document": document, "page": page} for document, page in outcome.found[:5]],
    }
