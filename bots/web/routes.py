"""Every route, and what each group of them is given. openapi.yaml describes the same list."""

from bots.services import Bot
from bots.web.admin_routes import AdminRoutes
from bots.web.admin_tokens import AdminTokens
from bots.web.arranging_routes import ArrangingRoutes
from bots.web.chat_routes import ChatRoutes
from bots.web.gate import Route
from bots.web.library_routes import LibraryRoutes
from bots.web.relay import Relay
from bots.web.report_routes import ReportRoutes
from bots.web.token_routes import TokenRoutes
from ingestion.publishing import Publisher

Routes = list[tuple[str, str, Route]]


def routes_of(bot: Bot, relay: Relay) -> tuple[Routes, Routes]:
    """Those for everyone with a token, and those for admins."""
    chat, library, admin = ChatRoutes(bot, relay), LibraryRoutes(bot), AdminRoutes(bot)
    arranging = ArrangingRoutes(Publisher(bot.database), bot.ingestor, bot.search, bot.comparer)
    reports = ReportRoutes(bot.database, bot.feedback)
    tokens = TokenRoutes(AdminTokens(bot.database))
    for_everyone: Routes = [
        ("POST", "/api/agent/ask", chat.ask),
        ("POST", "/api/agent/choice", chat.press),
        ("GET", "/api/agent/history", chat.history),
        ("GET", "/api/agent/turns/{turn}", chat.follow),
        ("GET", "/api/agent/files/{token}", chat.result_file),
        ("GET", "/api/agent/document/{document}/{page}", library.page_image),
        ("GET", "/api/access", library.access),
        ("GET", "/api/search", library.search),
        ("GET", "/api/documents", library.documents),
        ("GET", "/api/documents/{document}/file", library.original),
        ("GET", "/api/documents/{document}/pages/{page}", library.page_text),
        ("GET", "/api/documents/{document}/changes", library.changes),
    ]
    for_admins: Routes = [
        ("POST", "/api/admin/plan", arranging.plan),
        ("POST", "/api/admin/document", admin.upload),
        ("DELETE", "/api/admin/document/{document}", admin.remove),
        ("POST", "/api/admin/document/{document}/rollback", admin.roll_back),
        ("POST", "/api/admin/document/{document}/move", arranging.move),
        ("GET", "/api/admin/document/{document}/lookalike", arranging.lookalike),
        ("POST", "/api/admin/document/{document}/join", arranging.join),
        ("POST", "/api/admin/document/{document}/separate", arranging.separate),
        ("DELETE", "/api/admin/document/{document}/editions/{edition}", arranging.remove_edition),
        ("GET", "/api/admin/jobs", admin.jobs),
        ("DELETE", "/api/admin/jobs/{job}", admin.cancel_job),
        ("GET", "/api/admin/gaps", reports.gaps),
        ("GET", "/api/admin/audit", reports.audit),
        ("GET", "/api/admin/tokens", tokens.listed),
        ("POST", "/api/admin/tokens", tokens.create),
        ("DELETE", "/api/admin/tokens/{name}", tokens.revoke),
        ("GET", "/metrics", admin.metrics),
    ]
    return for_everyone, for_admins
