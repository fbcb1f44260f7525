"""Reading Teams' activities as the conversation's messages and actions."""

import html
import re
from typing import Any

from botbuilder.schema import Activity

from bots.conversation.messages import Action, Attachment, Message, Origin, Person
from infra.settings import Settings

PLATFORM = "teams"
FILE = "application/vnd.microsoft.teams.file.download.info"
CHANNEL_ID_PREFIX = "19:"

_MENTION_TAG = re.compile(r"</?at\b[^<>]*>")
# With the semicolon only: `html.unescape` alone would also rewrite "?a=1&region=2".
_ENTITY = re.compile(r"&#?\w+;")


class ActivityReader:
    def __init__(self, settings: Settings) -> None:
        self._tenant = (settings.teams_tenant_id or "").lower()
        self._admins = {admin.lower() for admin in settings.teams_admins}

    def is_ours(self, activity: Activity) -> bool:
        """A valid token does not prove this: other tenants can reach a single-tenant bot."""
        named = (
            # botbuilder's `tenant_id` looks for "tenantID", which Teams never sends.
            activity.conversation.additional_properties.get("tenantId"),
            _within(activity.channel_data, "tenant", "id"),
        )
        tenants = {str(tenant).lower() for tenant in named if tenant}
        return activity.channel_id == "msteams" and tenants == {self._tenant}

    def message(self, activity: Activity) -> Message | None:
        """None unless it is a message to the bot."""
        if activity.type != "message" or not activity.id:
            return None
        origin = self._origin(activity)
        mentions = [e.additional_properties for e in activity.entities or () if e.type == "mention"]
        own = [m for m in mentions if _within(m, "mentioned", "id") == activity.recipient.id]
        if not (own or origin.direct):
            return None
        return Message(
            origin,
            key=f"{activity.conversation.id}/{activity.id}",
            text=_plain_text(activity.text or "", own),
            attachments=tuple(
                Attachment(file.name or "", _within(file.content, "downloadUrl") or "")
                for file in activity.attachments or ()
                if file.content_type == FILE
            ),
            mentions=_people([mention for mention in mentions if mention not in own]),
            locale="ko" if (activity.locale or "").lower().startswith("ko") else None,
        )

    def action(self, activity: Activity) -> Action | None:
        """None unless a card's button was pressed."""
        if (activity.type, activity.name) != ("invoke", "adaptiveCard/action"):
            return None
        origin = self._origin(activity)
        value = str(_within(activity.value, "action", "data", "choice"))
        return Action(PLATFORM, origin.sender, value, origin.admin, origin.outsiders)

    def _origin(self, activity: Activity) -> Origin:
        conversation, sender = activity.conversation, activity.from_property
        object_id = (sender.aad_object_id or "").lower()
        home = str(sender.additional_properties.get("tenantId") or self._tenant).lower()
        is_shared = _within(activity.channel_data, "channel", "type") == "shared"
        return Origin(
            PLATFORM,
            # The whole id: its ";messageid=" is all that tells a channel's threads apart.
            thread=f"{PLATFORM}:{self._tenant}:{conversation.id}",
            channel=conversation.id.partition(";")[0],
            sender=object_id or sender.id,
            admin=object_id in self._admins,
            direct=conversation.conversation_type == "personal",
            outsiders=is_shared or home != self._tenant,
            address={"service_url": activity.service_url, "conversation": conversation.id},
        )


def _within(value: Any, *path: str) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _plain_text(text: str, own_mentions: list[dict[str, Any]]) -> str:
    # botbuilder's own helper would also delete the bot's name from the question.
    for mention in own_mentions:
        tag = mention.get("text") or f"<at>{_within(mention, 'mentioned', 'name')}</at>"
        text = text.replace(tag, "", 1)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _MENTION_TAG.sub("", text))
    return "\n".join(text.replace("\N{NO-BREAK SPACE}", " ").splitlines()).strip()


def _people(mentions: list[dict[str, Any]]) -> tuple[Person, ...]:
    """Teams may send each word of a name as a mention of its own."""
    words: dict[str, dict[str, None]] = {}
    for mention in mentions:
        person = _within(mention, "mentioned", "id")
        if person and not person.startswith(CHANNEL_ID_PREFIX):
            words.setdefault(person, {})[_within(mention, "mentioned", "name") or ""] = None
    return tuple(Person(person, " ".join(name)) for person, name in words.items())
