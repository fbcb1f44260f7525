"""What someone sees on opening the app: the Home tab, and the assistant pane's prompts."""

from collections.abc import Iterator, Sequence
from typing import Any

from bots.slack import blocks
from bots.slack.afterwards import Afterwards
from bots.slack.blocks import Block
from bots.slack.client import SlackClient
from bots.slack.markup import mrkdwn, plain
from bots.slack.people import People
from core.access.audiences import Audience, Audiences
from core.library.shelf import DEFAULT_COLLECTION, Edition
from core.text.wording import Phrases, Wording

LISTED_DOCUMENTS = 20
NAME_CHARACTERS = 100
PROMPT_CHARACTERS = 75


class Home:
    def __init__(
        self,
        client: SlackClient,
        people: People,
        audiences: Audiences,
        wording: Wording,
        afterwards: Afterwards,
    ) -> None:
        self._afterwards = afterwards
        self._client = client
        self._people = people
        self._audiences = audiences
        self._wording = wording
        self._shared_wording = Wording()

    async def opened(self, event: dict[str, Any]) -> None:
        """Both are made anew each time, so they follow the library and the list of admins."""
        if event.get("tab") == "home":
            self._afterwards.do(self._publish(event["user"]))
        elif event.get("tab") == "messages":
            self._afterwards.do(self._suggest(event["user"], event["channel"]))

    async def _publish(self, user: str) -> None:
        view = {"type": "home", "blocks": await self._blocks(user)}
        await self._client.views_publish(user_id=user, view=view)

    async def _suggest(self, user: str, channel: str) -> None:
        if not (await self._client.identify()).has_pane:
            return
        say = self._wording.of(await self._people.language(user))
        # Someone who is no longer welcome loses the prompts that named documents.
        newest = await self._newest() if await self._people.is_welcome(user) else []
        questions = [*_examples(say, newest), say("prompt_help")]
        prompts = [{"title": plain(q, PROMPT_CHARACTERS), "message": q} for q in questions]
        await self._client.assistant_threads_setSuggestedPrompts(
            channel_id=channel, prompts=prompts
        )

    async def _newest(self) -> list[Edition]:
        """The same shelf as in a direct message: a channel's collections belong to its members."""
        editions = (await self._audiences.shelf(Audience((DEFAULT_COLLECTION,)))).current
        return sorted(editions, key=lambda edition: edition.added_at, reverse=True)

    async def _blocks(self, user: str) -> list[Block]:
        is_welcome = await self._people.is_welcome(user)
        language = await self._people.language(user)
        say, shared = self._wording.of(language), self._shared_wording.of(language)
        if not is_welcome:
            return [blocks.note(say("home_closed"))]
        newest = await self._newest()
        view = [*_topic(say("home_title"), shared("help")), *_documents(say, newest)]
        if newest:
            examples = "\n".join(f"• {example}" for example in _examples(say, newest))
            view += [_header(say("home_examples")), *blocks.sections(examples)]
        if self._people.is_admin(user):
            view += _topic(say("home_admins"), f"{shared('admin_help')}\n\n{say('ingest_hint')}")
        return view


def _documents(say: Phrases, editions: Sequence[Edition]) -> Iterator[Block]:
    yield _header(say("home_documents", count=len(editions)))
    lines = [
        say("home_document", document=_name(edition), pages=edition.page_count)
        for edition in editions[:LISTED_DOCUMENTS]
    ]
    if rest := len(editions[LISTED_DOCUMENTS:]):
        lines.append(say("home_more", count=rest))
    yield from blocks.sections("\n".join(lines) or say("home_empty"))
    yield blocks.note(say("home_channels"))


def _examples(say: Phrases, editions: Sequence[Edition]) -> Iterator[str]:
    for edition in editions[:1]:
        yield say("example_question", document=_name(edition))
        yield say("example_page", document=_name(edition))
    if revised := next((edition for edition in editions if edition.number > 1), None):
        yield say("example_changes", document=_name(revised))


def _name(edition: Edition) -> str:
    """A prompt is sent as its presser's own message, where brackets could make a mention."""
    return edition.document[:NAME_CHARACTERS].replace("<", "‹").replace(">", "›")


def _header(title: str) -> Block:
    return {"type": "header", "text": blocks.plain_text(title)}


def _topic(title: str, markdown: str) -> Iterator[Block]:
    """A Home tab takes no markdown block, so our own phrases go in Slack's older markup."""
    yield _header(title)
    for paragraph in markdown.split("\n\n"):
        text = {"type": "mrkdwn", "text": mrkdwn(paragraph), "verbatim": True}
        yield {"type": "section", "text": text}
