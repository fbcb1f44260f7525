"""The app package that is uploaded to Teams."""

import io
import json
import zipfile
from importlib.metadata import version
from typing import Any
from uuid import UUID

from PIL import Image, ImageDraw

from infra.errors import UserError
from infra.settings import APP_NAME

SCHEMA_VERSION = "1.25"
ACCENT = "#1F4E8C"
MARKER = "#FFD83D"
PRINT = "#9DB4D3"
# Teams insists on these addresses, and the operator is the app's publisher: see docs/teams.md.
PUBLISHER_URL = "https://example.com"
COMMANDS = {
    "help": "What I can do · 도움말",
    "docs": "List the documents · 문서 목록",
    "what changed?": "Compare a document with its earlier edition · 변경 사항",
    "reset": "Forget this conversation · 초기화",
}
PERSONAL_COMMANDS = {"mydata-ingest": "Add the attached PDF (admins) · 문서 추가"}
# Icons are drawn on a grid of this many units and scaled down, which smooths their edges.
GRID = 960


def teams_package(app_id: str) -> bytes:
    try:
        app_id = str(UUID(app_id.strip()))
    except ValueError:
        raise UserError("TEAMS_APP_ID must be the bot's Microsoft App ID, a GUID") from None
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
        manifest = json.dumps(_manifest(app_id), ensure_ascii=False, indent=2)
        archive.writestr("manifest.json", manifest)
        archive.writestr("color.png", _png(_colour_icon(), 192))
        archive.writestr("outline.png", _png(_outline_icon(), 32))
    return package.getvalue()


def _manifest(app_id: str) -> dict[str, Any]:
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
        "version": version(APP_NAME),
        "id": app_id,
        "developer": {
            "name": APP_NAME,
            "websiteUrl": PUBLISHER_URL,
            "privacyUrl": f"{PUBLISHER_URL}/privacy",
            "termsOfUseUrl": f"{PUBLISHER_URL}/terms",
        },
        "name": {"short": "MyData", "full": "MyData document assistant"},
        "description": {
            "short": "Answers from your team's PDFs, and shows the page.",
            "full": "Ask about your team's documents in Korean or English. Each answer quotes "
            "its source and shows the page. In a channel, mention the bot in every message.",
        },
        "icons": {"color": "color.png", "outline": "outline.png"},
        "accentColor": ACCENT,
        "bots": [bot],
        # The schema does not require it, but an upload with the team scope fails without it.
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
