"""The web as a platform: its routes, and how turns reply through it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from yarl import URL

from bots.adapter import Adapter
from bots.conversation.messages import Attachment, Language, Origin
from bots.conversation.platform import Responder
from bots.services import Bot
from bots.shapes import WEB
from bots.web.admin_routes import AdminRoutes
from bots.web.chat_routes import ChatRoutes
from bots.web.gate import Gate, unknown_routes_as_json
from bots.web.library_routes import LibraryRoutes
from bots.web.relay import Relay
from bots.web.site import mount_site
from bots.web.tokens import Token, load_token
from core.library.page_images import ImageLimits
from infra.errors import UserError

# aiohttp's default pattern would miss a file name with braces in it.
DOCUMENT = "{document:[^/]+}"

_INGEST_HINTS = {
    "en": "Drop the PDF into **Library**, or send it to `POST /api/admin/document`.",
    "ko": "**문서함**에 PDF를 끌어다 놓거나 `POST /api/admin/document`로 보내 주세요.",
}


class WebAdapter:
    name = WEB
    admin_setting = "no list: sign in with ADMIN_TOKEN instead"
    progress_seconds: float = 0
    image_limits: ImageLimits | None = None

    def __init__(self, bot: Bot, api_token: Token, admin_token: Token) -> None:
        self._bot = bot
        self._tokens = (admin_token, api_token)
        self._gate = Gate(bot, api_token, admin_token)
        self._relay = Relay(bot.database)

    def mount(self, app: web.Application) -> None:
        chat = ChatRoutes(self._bot, self._relay)
        library, admin = LibraryRoutes(self._bot), AdminRoutes(self._bot)
        for_everyone = (
            ("POST", "/api/agent/ask", chat.ask),
            ("POST", "/api/agent/choice", chat.press),
            ("GET", "/api/agent/history", chat.history),
            ("GET", "/api/agent/turns/{turn}", chat.follow),
            ("GET", f"/api/agent/document/{DOCUMENT}/{{page}}", library.page_image),
            ("GET", "/api/agent/files/{token}", chat.result_file),
            ("GET", f"/api/documents/{DOCUMENT}/file", library.original),
            ("GET", "/api/access", library.access),
            ("GET", "/api/search", library.search),
            ("GET", "/api/documents", library.documents),
            ("GET", f"/api/documents/{DOCUMENT}/pages/{{page}}", library.page_text),
            ("GET", f"/api/documents/{DOCUMENT}/changes", library.changes),
        )
        for_admins = (
            ("POST", "/api/admin/document", admin.upload),
            ("DELETE", f"/api/admin/document/{DOCUMENT}", admin.remove),
            ("POST", f"/api/admin/document/{DOCUMENT}/rollback", admin.roll_back),
            ("GET", "/api/admin/jobs", admin.jobs),
            ("DELETE", "/api/admin/jobs/{job}", admin.cancel_job),
            ("GET", "/metrics", admin.metrics),
        )
        for routes, restricted in ((for_everyone, False), (for_admins, True)):
            for method, path, route in routes:
                app.router.add_route(method, path, self._gate.guard(route, for_admins=restricted))
        app.middlewares.append(unknown_routes_as_json)
        mount_site(app)

    async def run(self) -> None:
        await self._relay.listen()

    def problem(self) -> str | None:
        return None

    def describe(self) -> list[str]:
        settings = self._bot.settings
        host = "localhost" if settings.host in ("0.0.0.0", "::") else settings.host
        address = URL.build(scheme="http", host=host, port=settings.port, path="/")
        generated = [token for token in self._tokens if token.generated]
        if not generated:
            return [f"Web chat: {address} (sign in with your API_TOKEN or ADMIN_TOKEN)"]
        # A browser sends no fragment, so the token reaches no proxy's log.
        link = f"Web chat: {address}#token={generated[0].value}"
        return [link, *(f"{token.setting}={token.value}" for token in generated)]

    def responder(self, origin: Origin, turn_id: int) -> Responder:
        return self._relay.responder(turn_id)

    def channel_origin(self, origin: Origin) -> Origin:
        return origin

    def fits(self, markdown: str) -> bool:
        return True

    async def download(self, attachment: Attachment, max_bytes: int) -> bytes:
        raise UserError("A web message carries no files")

    def ingest_hint(self, origin: Origin, language: Language) -> str:
        return _INGEST_HINTS[language]


@asynccontextmanager
async def open_web(bot: Bot) -> AsyncIterator[Adapter]:
    yield WebAdapter(
        bot,
        await load_token(bot.database, "API_TOKEN", bot.settings.api_token),
        await load_token(bot.database, "ADMIN_TOKEN", bot.settings.admin_token),
    )
