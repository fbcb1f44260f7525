"""Making, revoking and listing people's own tokens."""

from dataclasses import asdict

from bots.cli.terminal import Terminal, actor
from core.access.rights import Role
from core.access.sign_ins import SignIns
from core.access.tokens import NamedToken, PersonalTokens, person_named
from infra.database.postgres import open_database
from infra.settings import Settings


async def tokens(
    settings: Settings,
    terminal: Terminal,
    add: str | None,
    revoke: str | None,
    role: Role,
    collections: tuple[str, ...],
) -> None:
    """With both options a token is renewed: the old one goes first."""
    async with open_database(settings) as database:
        personal = PersonalTokens(database)
        if revoke is not None:
            await personal.revoke(revoke, actor())
        if add is not None:
            token = await personal.create(add, actor(), role, collections)
            code = await SignIns(database).link(person_named(add))
            link = f"{settings.public_address}/#link={code}"
            terminal.note(f"This link signs {add} in to the web page once: {link}")
            terminal.note("This is their token. It will not be shown again.")
            terminal.show({"name": add, "token": token, "link": link}, token)
            return
        listed = await personal.listed()
    lines = [_line(token) for token in listed] or ["Nobody has a token of their own."]
    terminal.show({"tokens": [asdict(token) for token in listed]}, *lines)


def _line(token: NamedToken) -> str:
    revoked = f", revoked {token.revoked_at:%Y-%m-%d}" if token.revoked_at else ""
    within = f" of {', '.join(token.collections)}" if token.collections else ""
    return f"{token.name}: made {token.created_at:%Y-%m-%d}{revoked}, {token.role}{within}"
