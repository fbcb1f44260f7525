"""What adapters hand in and get back. Messages and replies are stored as JSON."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from core.access.people import Origin, Person
from core.answers.answer import Claim as Claim
from core.answers.answer import Mode, Relation, Usage
from core.text.wording import Language
from infra.database.stored_files import FileReference
from infra.database.stored_files import OutgoingFile as OutgoingFile

ChoiceKind = str
"""Names the handler of a button, such as "helpful" or "replace". Features bring their own."""

MAX_QUESTION_CHARACTERS = 4000
# In stored replies whose claims have no status, this note alone shows that no judge read them.
_UNJUDGED = (
    "Written by AI; only its quotations were checked",
    "AI가 작성했으며, 인용문만 확인했습니다",
)


@dataclass(frozen=True)
class Attachment:
    name: str
    source: str = ""
    """What the adapter needs in order to download it. Forgotten once the turn is done with it."""
    upload: int | None = None
    """Where its bytes wait for ingestion."""
    problem: str | None = None
    """Why it could not be fetched."""


@dataclass(frozen=True)
class Intent:
    """One thing that a message may be asking for."""

    name: str
    arguments: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Lane:
    """Where a turn waits for its worker."""

    queue: Literal["turn", "long", "command"] = "turn"
    """No question waits behind a long job, and no command behind the model."""
    order: str = "turn"
    """A thread's turns that have the same order run one after another."""


@dataclass(frozen=True)
class Message:
    origin: Origin
    key: str
    """The message's own id on its platform: a second delivery has the same."""
    text: str
    """Plain text, without the bot's own mention."""
    attachments: tuple[Attachment, ...] = ()
    mentions: tuple[Person, ...] = ()
    """Other people mentioned in it."""
    locale: Language | None = None
    """Used when neither the text nor the thread shows a language."""
    collection: str | None = None
    """With `document` and `edition`, narrows what an API or command-line caller asks about.
    The adapter decides whether the caller may name a collection."""
    document: str | None = None
    edition: int | None = None
    as_of: str | None = None
    """The ISO day that such a caller asks about."""
    choice: "Choice | None" = None
    """Set by the inbox on a turn that a button began."""
    notice: "Reply | None" = None
    """Set by the inbox where the bot speaks unasked: the turn only delivers this."""
    masked: tuple[str, ...] = ()
    """The kinds of personal data that the inbox took out of `text`."""
    intents: tuple[Intent, ...] | None = None
    """What the inbox read in it, the likeliest first. If none fits the library it is a question."""
    lane: Lane = Lane()

    @property
    def is_unasked(self) -> bool:
        return bool(self.notice or (self.choice and not self.choice.value))


@dataclass(frozen=True)
class Action:
    """A button was pressed. Any reply goes to the thread that the button was offered in."""

    platform: str
    sender: str
    value: str
    """The `Choice.value` that the button carried."""
    admin: bool = False
    outsiders: bool = False
    name: str = ""
    """The sender's name as people know it, where the platform tells it."""
    signed_in_as: str = ""
    person: str = ""
    """With `signed_in_as`, as in `Origin`."""


@dataclass(frozen=True)
class Choice:
    """A button. Adapters show `label` and send back `value`."""

    kind: ChoiceKind
    label: str
    value: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    """What the choice is about. It stays on the server."""
    open_to: Literal["asker", "admins", "anyone"] = "asker"
    intents: tuple[Intent, ...] | None = None
    """What a "resend" button asks for."""


@dataclass(frozen=True)
class PageReference:
    collection: str
    document: str
    edition: int
    edition_id: int
    page: int
    label: str | None
    spans: tuple[tuple[int, int], ...] = ()
    """The stretches of the page's text to highlight."""
    reading_id: int | None = None
    """The reading that `spans` point into. `Library.as_cited` opens it."""
    place: str | None = None
    """The page as its readers would name it, such as a slide or a sheet's row, in plain text."""


@dataclass(frozen=True)
class Citation:
    source: PageReference
    quote: str
    """The page's own words, as plain text."""
    context: str = ""
    """The headings and table header above them."""
    provision: str | None = None
    relation: Relation | None = None
    """Set in `Reply.related`."""


@dataclass(frozen=True)
class PageColumn:
    """A column of a reply's table whose numbers are pages. Tables and columns count from 0."""

    table: int
    column: int
    page: PageReference
    """Any page of their edition."""


Outcome = Literal["answered", "unanswered", "page", "command", "reset", "error"]


@dataclass(frozen=True)
class Reply:
    text: str
    """The whole reply in Markdown, without links or images. Adapters escape angle brackets."""
    outcome: Outcome = "command"
    body: str | None = None
    """`text` without its list of citations, for an adapter that lays those out itself."""
    language: Language = "en"
    mode: Mode = "quote"
    """ "model" when a model wrote any of it."""
    grounded: bool = False
    citations: tuple[Citation, ...] = ()
    """In the order of the marks [1], [2] in the text."""
    pictures: tuple[PageReference, ...] = ()
    choices: tuple[Choice, ...] = ()
    mentions: tuple[Person, ...] = ()
    """People to notify. Nothing in `text` can mention anyone."""
    collections: tuple[str, ...] = ()
    """What the asker could see."""
    usage: Usage = Usage()
    claims: tuple[Claim, ...] = ()
    files: tuple[FileReference, ...] = ()
    """Files that the bot made, which follow the text."""
    page_columns: tuple[PageColumn, ...] = ()
    as_of: str | None = None
    """The ISO day that it is about, if one was asked for. No later edition outdates it."""
    of_the_day: str = ""
    """The beginning of `text` that holds only on the day when it was written."""
    related: tuple[Citation, ...] = ()
    """What the cited provisions depend on."""

    def __post_init__(self) -> None:
        if self.claims and any(note in self.text for note in _UNJUDGED):
            claims = (replace(c, supported=False, status="unchecked") for c in self.claims)
            object.__setattr__(self, "claims", tuple(claims))
            object.__setattr__(self, "grounded", False)

    @property
    def quoted(self) -> tuple[Citation, ...]:
        return (*self.citations, *self.related)

    @property
    def timeless(self) -> "Reply":
        """For giving it again on another day."""
        lead = f"{self.of_the_day}\n\n"
        body = self.body and self.body.removeprefix(lead)
        return replace(self, text=self.text.removeprefix(lead), body=body, of_the_day="")

    @property
    def drawn_on(self) -> set[str]:
        """Every collection that it could have drawn on."""
        pages = (*self.pictures, *(citation.source for citation in self.quoted))
        return {*self.collections, *(page.collection for page in pages)}


@dataclass(frozen=True)
class Image:
    png: bytes
    file_name: str
    caption: str
    """Plain text naming the document and page."""
