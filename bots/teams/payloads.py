"""The messages that the bot sends. Each is text or one attachment, as Teams splits any mixture."""

import base64
import html
import re
from collections.abc import Sequence

from bots.teams.connector import Payload
from bots.teams.markdown import teams_markdown, without_formulas, without_tags
from core.access.people import Person
from core.records.messages import Choice, Citation, Image, OutgoingFile, Reply
from core.text.escaping import literal, safe_markdown
from core.text.wording import Phrases

MAX_CITATIONS = 20
CITATION_NAME_CHARACTERS = 80
CITATION_ABSTRACT_CHARACTERS = 160
# Teams cuts labels short to fit one row, so buttons with more text than this get a row each.
BUTTON_ROW_CHARACTERS = 40
# Teams squeezes a table into the message's width, so one with more columns is shown as a list.
TABLE_COLUMNS = 6

_NAMES_AI = re.compile(r"(?<![A-Za-z])AI(?![A-Za-z])")
_LABELS = {
    "type": "https://schema.org/Message",
    "@type": "Message",
    "@context": "https://schema.org",
}
_AI_LABEL = {"additionalType": ["AIGeneratedContent"]}


def text_message(markdown: str) -> Payload:
    return {"text": teams_markdown(markdown), "textFormat": "markdown"}


def labelled_text(part: Reply, say: Phrases) -> str:
    """Teams drops the AI label from an edited message, so the text's last line must say it."""
    if part.mode != "model" or _NAMES_AI.search(part.text.strip().rpartition("\n")[2]):
        return part.text
    return f"{part.text}\n\n_{say('ai_label')}_"


def reply_layouts(part: Reply, say: Phrases) -> list[Payload]:
    """The reply as a message, then simpler ones for when Teams refuses the one before."""
    text = labelled_text(part, say)
    bare = text_message(text)
    bodies = [bare]
    # Only this format, which is a preview, promises tables. Without it they are lists.
    if (tabled := teams_markdown(text, TABLE_COLUMNS)) != bare["text"]:
        bodies.insert(0, {"text": without_formulas(tabled), "textFormat": "extendedmarkdown"})
    mentions = [_mention(person) for person in part.mentions if person.id]
    names = [teams_markdown(literal(person.name)) for person in part.mentions if not person.id]
    called = ", ".join([*(mention["text"] for mention in mentions), *names])
    ending, entities = called and f"\n\n{called}", [*mentions, *_labels(part, say)]
    return [
        *(body | {"text": body["text"] + ending, "entities": entities} for body in bodies),
        bare,
    ]


def choices_message(choices: Sequence[Choice], say: Phrases, by_model: bool = False) -> Payload:
    """The card is never edited, so it can carry the AI label for the answer above it."""
    buttons = [_button(choice) for choice in choices]
    fit_one_row = sum(len(choice.label) for choice in choices) <= BUTTON_ROW_CHARACTERS
    rows = [buttons] if fit_one_row else [[button] for button in buttons]
    card = {
        "type": "AdaptiveCard",
        "version": "1.5",
        "body": [{"type": "ActionSet", "spacing": "Small", "actions": row} for row in rows],
    }
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
    labels = [_LABELS | _AI_LABEL] if by_model else []
    return {"summary": say("choices"), "attachments": [attachment], "entities": labels}


def image_message(image: Image) -> Payload:
    attachment = {
        "contentType": "image/png",
        "contentUrl": f"data:image/png;base64,{base64.b64encode(image.png).decode()}",
        "name": _plain(image.caption),
    }
    return {"attachments": [attachment]}


def consent_message(file: OutgoingFile, say: Phrases) -> Payload:
    context = {"token": file.token, "language": say.language}
    card = {
        "description": say("consent"),
        "sizeInBytes": len(file.content),
        "acceptContext": context,
        "declineContext": context,
    }
    attachment = {
        "contentType": "application/vnd.microsoft.teams.card.file.consent",
        # OneDrive allows none of these characters in a name.
        "name": re.sub(r'["*:<>?/\\|]', "_", file.name),
        "content": card,
    }
    return {"attachments": [attachment]}


def file_message(upload: Payload) -> Payload:
    """The card that opens a file, from what Teams said of it with the person's consent."""
    attachment = {
        "contentType": "application/vnd.microsoft.teams.card.file.info",
        "name": upload.get("name"),
        "contentUrl": upload.get("contentUrl"),
        "content": {"uniqueId": upload.get("uniqueId"), "fileType": upload.get("fileType")},
    }
    return {"attachments": [attachment]}


def notice_response(notice: str) -> Payload:
    """The answer to a press, which Teams shows to the presser alone."""
    return {
        "statusCode": 200,
        "type": "application/vnd.microsoft.activity.message",
        "value": notice,
    }


def _button(choice: Choice) -> Payload:
    label = _plain(choice.label)
    return {
        "type": "Action.Execute",
        "title": label,
        "tooltip": label,
        "verb": "choose",
        "data": {"choice": choice.value},
    }


def _mention(person: Person) -> Payload:
    name = _plain(person.name or person.id)
    return {
        "type": "mention",
        "text": f"<at>{html.escape(name, quote=False)}</at>",
        "mentioned": {"id": person.id, "name": name},
    }


def _labels(part: Reply, say: Phrases) -> list[Payload]:
    """The AI label and the citations, which Teams wants in one entity."""
    claims = [
        _claim(position, citation, say)
        for position, citation in enumerate(part.citations, 1)
        if f"[{position}]" in part.text
    ]
    fields: Payload = {"citation": claims[:MAX_CITATIONS]} if claims else {}
    if part.mode == "model":
        fields |= _AI_LABEL
    return [_LABELS | fields] if fields else []


def _claim(position: int, citation: Citation, say: Phrases) -> Payload:
    provision = _shortened(_plain(citation.provision or ""), CITATION_NAME_CHARACTERS // 2)
    page = f"{f' {provision}'.rstrip()}, {say('page', page=citation.source.page)}"
    document = _shortened(_plain(citation.source.document), CITATION_NAME_CHARACTERS - len(page))
    appearance = {
        "@type": "DigitalDocument",
        "name": document + page,
        "abstract": _shortened(_plain(citation.quote), CITATION_ABSTRACT_CHARACTERS),
    }
    return {"@type": "Claim", "position": position, "appearance": appearance}


def _plain(text: str) -> str:
    """Untrusted text on one line, with no link or tag even if Teams reads it as Markdown."""
    return without_tags(" ".join(safe_markdown(text, printed=text).split()))


def _shortened(text: str, limit: int) -> str:
    """Teams counts in UTF-16, where an emoji is two characters."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * limit:
        return text
    return units[: 2 * (limit - 1)].decode("utf-16-le", errors="ignore") + "…"
