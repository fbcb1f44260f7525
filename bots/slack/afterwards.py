"""Work that is done after the acknowledgement, for which Slack waits only three seconds."""

import asyncio
from collections.abc import Coroutine

import structlog

from bots.slack.client import SlackError

log = structlog.get_logger()

GRACE_SECONDS = 5


class Afterwards:
    """Nothing of it is stored or tried again, so it is for what its asker can ask for again."""

    def __init__(self) -> None:
        self._unfinished: set[asyncio.Task[None]] = set()

    def do(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(_logging_failure(work))
        self._unfinished.add(task)
        task.add_done_callback(self._unfinished.discard)

    async def aclose(self) -> None:
        if self._unfinished:
            _, late = await asyncio.wait(self._unfinished, timeout=GRACE_SECONDS)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)


async def _logging_failure(work: Coroutine[None, None, None]) -> None:
    try:
        await work
    except Exception as error:
        cause = error.code if isinstance(error, SlackError) else type(error).__name__
        log.warning("A notice or a view was not shown in Slack", cause=cause)
