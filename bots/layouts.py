"""Sending a reply in the richest layout that the platform will take."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import structlog

log = structlog.get_logger()

Layout = dict[str, Any]


async def send_first_accepted(
    layouts: Sequence[Layout],
    send: Callable[[Layout], Awaitable[object]],
    may_blame_layout: Callable[[Exception], bool],
) -> None:
    """Try each layout in turn. Raises the last refusal, or any error that no layout would mend."""
    for layout in layouts[:-1]:
        try:
            await send(layout)
            return
        except Exception as error:
            if not may_blame_layout(error):
                raise
            log.warning("A layout was refused; trying a simpler one", cause=str(error))
    await send(layouts[-1])
