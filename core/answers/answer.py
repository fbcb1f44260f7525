"""A question and its answer, before that is put into words for a platform."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import astuple, dataclass, field
from typing import Any, Literal

from core.answers.handouts import Handout
from core.library.pages import Block, Page
from core.library.provisions.tree import Span
from core.library.shelf import Edition, Shelf

Mode = Literal["model", "quote"]
Status = Literal["checked", "doubted", "unchecked"]
# A detail is what a decree fills in.
Relation = Literal["lead_in", "exception", "detail", "reference", "definition"]

_CUT_IN_ENGLISH = ("[Continued from the page before]", "[Continues overleaf]")
_CUT_IN_KOREAN = ("[앞쪽에서 이어짐]", "[뒤쪽으로 이어짐]")
_COMING_IN_ENGLISH = "[In force only from {}]"
_COMING_IN_KOREAN = "[{}부터 시행]"


class ModelUnavailableError(Exception):
    """Its message names the kind of failure, and holds nothing that was sent."""


@dataclass(frozen=True)
class Passage:
    """A stretch of a stored page. Its text can only be the page's own words."""

    edition: Edition
    page: Page
    start: int
    end: int
    provision: str = field(default="", compare=False)
    """What it is cited by, such as 3.2.1(a), once `provisions.related.with_labels` has seen it."""

    @property
    def span(self) -> Span:
        return Span(self.page.number, self.start, self.end)

    @property
    def id(self) -> str:
        """What a model cites its page by. It is the same in every turn."""
        return f"d{self.edition.id}p{self.page.number}"

    def overlaps(self, other: "Passage") -> bool:
        return self.id == other.id and self.start < other.end and other.start < self.end

    def holds(self, other: "Passage") -> bool:
        return self.id == other.id and self.start <= other.start and other.end <= self.end

    @property
    def text(self) -> str:
        return self.page.text[self.start : self.end]

    @property
    def blocks(self) -> list[Block]:
        """The headings, paragraphs and table rows that it touches."""
        return [block for _, block in self.page.blocks_in(self.start, self.end)]

    @property
    def context(self) -> str:
        """The headings and table header that apply where it begins, and whether a page cuts it."""
        is_korean = any("가" <= letter <= "힣" for letter in self.text)
        before, after = _CUT_IN_KOREAN if is_korean else _CUT_IN_ENGLISH
        coming = _COMING_IN_KOREAN if is_korean else _COMING_IN_ENGLISH
        lines = (
            coming.format(self.edition.force_as_shown) * self.edition.is_coming,
            next((block.context for block in self.blocks), ""),
            before * self.page.carries_on(self.start, self.end),
            after * self.page.runs_on(self.start, self.end),
        )
        return "\n".join(filter(None, lines))


@dataclass(frozen=True)
class Related:
    """A passage that a cited provision depends on."""

    passage: Passage
    relation: Relation
    is_whole: bool = True
    """False for the opening of a long provision."""


@dataclass(frozen=True)
class Differing:
    """One of two quotations whose documents give different figures for what was asked."""

    number: int
    """Counts the answer's passages from 1."""
    figure: str
    date: str
    """Its document's ISO day or month, if it has one."""


# Something that did not work as usual, which the reader is told.
Notice = Literal[
    "reranker",
    "vectors",
    "index",
    "model_down",
    "check_failed",
    "reply_cut_off",
    "reply_refused",
    "reply_malformed",
    "no_judge",
    "over_budget",
    "library_changing",
    "read_in_part",
]


@dataclass(frozen=True)
class PluginCall:
    name: str
    title: str
    arguments: dict[str, Any]
    output: str = ""
    failed: bool = False
    ends_turn: bool = False


@dataclass(frozen=True)
class Usage:
    model_calls: int = 0
    tool_calls: int = 0
    tokens: int = 0
    quotations: int = 0
    valid_quotations: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0
    """Those of the input that the provider had cached."""

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


@dataclass(frozen=True)
class Claim:
    """A sentence, list item or table row of a written answer."""

    text: str
    supported: bool
    """True only if it is checked."""
    citations: tuple[int, ...] = ()
    """The numbers of its marks, which count the answer's quotations from 1."""
    status: Status = "unchecked"

    def __post_init__(self) -> None:
        # A claim that was stored without a status says only whether it is supported. If it cites
        # nothing, its reply does not tell whether a judge was there.
        if self.supported and self.status != "checked":
            object.__setattr__(self, "supported", bool(self.citations))
            object.__setattr__(self, "status", "checked" if self.citations else "unchecked")


@dataclass(frozen=True)
class Answer:
    mode: Mode
    text: str = ""
    """The model's own Markdown, which is untrusted. Its marks [1], [2] number `passages`, and
    `core.answers.marks` has the others."""
    passages: tuple[Passage, ...] = ()
    grounded: bool = False
    """Every claim is checked or, in quote mode, the match is strong."""
    is_close_match: bool = False
    """In quote mode: the passage more likely answers the question than not."""
    declined: bool = False
    """The documents do not seem to answer the question."""
    nearest: tuple[Passage, ...] = ()
    shown: tuple[tuple[Edition, Page], ...] = ()
    """Pages that the asker wanted to see."""
    compared: Edition | None = None
    """The edition whose changes the asker wanted to see."""
    plugin_calls: tuple[PluginCall, ...] = ()
    awaiting: PluginCall | None = None
    """A call that runs only if the asker confirms it."""
    notices: tuple[Notice, ...] = ()
    usage: Usage = Usage()
    claims: tuple[Claim, ...] = ()
    handouts: tuple[Handout, ...] = ()
    """Ready-made results from tools. `shown` and `compared` repeat two kinds of them."""
    pictured: tuple[Passage, ...] = ()
    """The pages whose pictures some claims rest on, as empty passages. [picture 1] is the first."""
    differing: tuple[Differing, ...] = ()
    """The later first."""
    related: tuple[Related, ...] = ()
    not_held: tuple[str, ...] = ()
    """What the cited provisions refer to that is not on the asker's shelf."""

    @property
    def editions(self) -> list[Edition]:
        """Every edition that the reader is going to be pointed to."""
        related = (each.passage for each in self.related)
        cited = (p.edition for p in (*self.passages, *self.nearest, *self.pictured, *related))
        return [*cited, *(edition for handout in self.handouts for edition in handout.editions)]


@dataclass(frozen=True)
class Step:
    """Something the bot has begun to do, for the progress display."""

    kind: Literal["search", "read", "show", "list", "plugin", "repair"]
    detail: str = ""


@dataclass(frozen=True)
class Question:
    id: str
    """The same when a turn is retried."""
    text: str
    thread: str | None
    """None for a question that stands alone, of which nothing is remembered."""
    shelf: Shelf
    editions: Sequence[Edition]
    """What a search covers unless it names a document."""
    language: str = "en"
    earlier: str | None = None
    """The question before this one."""
    background: Sequence[str] = ()
    """What was said in the thread without the agent."""
    plugins_allowed: bool = True
    confirmed: PluginCall | None = None
    """A call that the asker has just confirmed, with its result."""
    report: Callable[[Step], None] = lambda step: None
    fresh_shelf: Callable[[], Awaitable[Shelf]] | None = None
    """Reads the asker's shelf again, to learn whether an edition was withdrawn meanwhile."""
    preview: Callable[[Passage], None] | None = None
    """Shows a quotation while the answer is being written."""
    quote_only: bool = False
    """The budget of tokens is spent, so the chat model is not asked."""

    @property
    def in_reach(self) -> list[Edition]:
        """Where a reference may lead. An edition that is asked about stands for its document."""
        return list({e.document_id: e for e in (*self.shelf.current, *self.editions)}.values())
