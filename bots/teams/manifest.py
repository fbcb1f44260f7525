"""The app package that is uploaded to Teams."""

import io
import json
import re
import zipfile
from contextlib import suppress
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from PIL import Image, ImageDraw

from infra.errors import UserError
from infra.setting_groups import APP_NAME

SCHEMA_VERSION = "1.25"
ACCENT = "#1F4E8C"
MARKER = "#FFD83D"
PRINT = "#9DB4D3"
# Teams insists on the publisher's website, privacy statement and terms, and the operator is the
# publisher. Unless they give a page of their own, all three lead to the app's own page in Teams.
PUBLISHER_URL = "https://teams.microsoft.com/l/app"
COMMANDS = {
    "help": "What I can do · 도움말",
    "docs": "List the documents · 문서 목록",
    "what changed?": "Compare a document with its earlier edition · 변경 사항",
    "reset": "Forget this conversation · 초기화",
}
PERSONAL_COMMANDS = {"mydata-ingest": "Add the attached file (admins) · 문서 추가"}
# Icons are drawn on a grid of this many units and scaled down, which smooths their edges.
GRID = 960


def teams_package(app_id: str, url: str | None = None) -> bytes:
    """`url` is the operator's page about the app."""
    try:
        app_id = str(UUID(app_id.strip()))
    except ValueError:
        raise UserError("TEAMS_APP_ID must be the bot's Microsoft App ID, a GUID") from None
    page = _checked(url.strip()) if url else f"{PUBLISHER_URL}/{app_id}"
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
        manifest = json.dumps(_manifest(app_id, page), ensure_ascii=False, indent=2)
        archive.writestr("manifest.json", manifest)
        archive.writestr("color.png", _png(_colour_icon(), 192))
        archive.writestr("outline.png", _png(_outline_icon(), 32))
    return package.getvalue()


def _checked(url: str) -> str:
    with suppress(ValueError):
        if (parts := urlsplit(url)).scheme == "https" and parts.hostname:
            return url
    raise UserError("Teams needs the app's page as an address that begins with https://")


def _app_version() -> str:
    """Teams publishes no app whose version begins with 0, so 0.1.0 becomes 1.1.0."""
    major, minor, patch = [*re.findall(r"\d+", version(APP_NAME)), "0", "0"][:3]
    return f"{int(major) + 1}.{minor}.{patch}"


def _manifest(app_id: str, page: str) -> dict[str, Any]:
    schemas = "https://developer.microsoft.com/json-schemas/teams"
    bot = {
        "botId": app_id,
        "scopes": ["personal", "team", "groupChat"],
        "supportsFiles": True,
        "isNotificationOnly": False,
        "commandLists": [
            _menu(["personal"], COMMANDS | PERSONAL_COMMANDS),
            _menu(["team", "groupChat"], COMMANDS),
        ],
    }
    return {
        "$schema": f"{schemas}/v{SCHEMA_VERSION}/MicrosoftTeams.schema.json",
        "manifestVersion": SCHEMA_VERSION,
        "version": _app_version(),
        "id": app_id,
        "developer": {
            "name": APP_NAME,
            "websiteUrl": page,
            "privacyUrl": page,
            "termsOfUseUrl": page,
        },
        "name": {"short": "MyData", "full": "MyData document assistant"},
        "description": {
            "short": "Answers from your team's documents, and shows the page.",
            "full": "Ask about your team's documents in Korean or English. Each answer quotes "
            "its source and shows the page. In a channel, mention the bot in every message.",
        },
        "icons": {"color": "color.png", "outline": "outline.png"},
        "accentColor": ACCENT,
        "bots": [bot],
        # The schema does not require it, but an upload with the team scope fails without it.
        # It also lets the bot into private and shared channels: see `members.py`.
        "supportsChannelFeatures": "tier1",
        "validDomains": [],
    }


def _menu(scopes: list[str], commands: dict[str, str]) -> dict[str, Any]:
    entries = [{"title": title, "description": about} for title, about in commands.items()]
    return {"scopes": scopes, "commands": entries}


def _colour_icon() -> Image.Image:
    """A page that is also a speech bubble, with one line marked. Teams may crop the margin."""
    icon = Image.new("RGB", (GRID, GRID), ACCENT)
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((250, 190, 710, 690), 56, "white")
    pen.polygon([(330, 680), (330, 790), (460, 680)], "white")
    pen.rounded_rectangle((295, 385, 665, 495), 24, MARKER)
    for top, right, colour in ((290, 630, PRINT), (420, 630, ACCENT), (550, 530, PRINT)):
        pen.rounded_rectangle((330, top, right, top + 40), 20, colour)
    return icon


def _outline_icon() -> Image.Image:
    shape = Image.new("L", (GRID, GRID))
    pen = ImageDraw.Draw(shape)
    pen.rounded_rectangle((120, 30, 839, 779), 100, outline=255, width=60)
    pen.polygon([(240, 770), (240, 945), (450, 770)], 255)
    for top, right in ((210, 690), (360, 690), (510, 540)):
        pen.rounded_rectangle((270, top, right, top + 59), 30, 255)
    icon = Image.new("RGBA", shape.size, "white")
    icon.putalpha(shape)
    return icon


def _png(icon: Image.Image, side: int) -> bytes:
    buffer = io.BytesIO()
    icon.resize((side, side), Image.Resampling.BOX).save(buffer, "PNG")
    return buffer.getvalue()
