"""`serve`: say what is on, then run until stopped."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path

from bots.app.server import open_server
from bots.app.wiring import open_bot
from bots.cli.ingesting import add_files, files_in
from bots.cli.overview import overview
from bots.cli.terminal import Terminal
from infra.errors import UserError
from infra.settings import Settings

# After each of its many waits, a question needs the interpreter back from a thread that indexes.
SWITCH_SECONDS = 0.001


async def serve(
    settings: Settings, terminal: Terminal, paths: Sequence[Path], collection: str
) -> None:
    if settings.document_dir and not settings.document_dir.is_dir():
        raise UserError(f"DOCUMENT_DIR is not a folder: {settings.document_dir}")
    if missing := [path for path in paths if not path.exists()]:
        raise UserError(f"There is no file or folder {missing[0]}")
    files = files_in([*paths, *filter(None, [settings.document_dir])])

    async with open_bot(settings) as bot, open_server(bot) as server:
        lines = [*overview(settings), *(line for a in server.adapters for line in a.describe())]
        terminal.show({"started": lines}, *lines)

        async def add_first_files() -> None:
            await add_files(bot, terminal, files, collection, skip_removed=True)

        # The libraries' objects live for ever; scanning them would delay acknowledgements.
        gc.freeze()
        sys.setswitchinterval(SWITCH_SECONDS)
        await server.run(add_first_files)
