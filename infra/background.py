"""Tasks that must run for as long as the service does."""

import asyncio
from collections.abc import Awaitable, Callable

import structlog

log = structlog.get_logger()

RESTART_SECONDS = 1
# A task counts as well again once it has run this long since its restart.
RECOVERY_SECONDS = 5

Work = Callable[[], Awaitable[object]]


class Supervisor:
    def __init__(self) -> None:
        self.problems: dict[str, str] = {}
        """The tasks that have died and not yet recovered, for `/readyz`."""

    async def keep_running(self, name: str, work: Work) -> None:
        """Start `work` again whenever it dies. If it returns, it had nothing more to do."""
        loop = asyncio.get_running_loop()
        while True:
            recovery = loop.call_later(RECOVERY_SECONDS, self.problems.pop, name, None)
            try:
                await work()
            except Exception as error:
                recovery.cancel()
                # A failure while shutting down takes the place of the cancellation.
                if (task := asyncio.current_task()) and task.cancelling():
                    raise asyncio.CancelledError from error
                log.exception("A background task died and will be restarted", task=name)
                self.problems[name] = f"restarting after {type(error).__name__}"
                await asyncio.sleep(RESTART_SECONDS)
            else:
                self.problems.pop(name, None)
                return


async def repeat(work: Work, seconds: float) -> None:
    """Do a chore now and then at intervals. One that fails is simply due again next time."""
    while True:
        try:
            await work()
        except Exception as error:
            log.warning("A chore is put off", cause=type(error).__name__)
        await asyncio.sleep(seconds)
