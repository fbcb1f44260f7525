"""What `serve` does unasked, as it falls due."""

from functools import partial
from time import monotonic

from bots.app.services import Documents
from bots.conversation.commands.sources import SourceAlarm
from bots.conversation.commands.usage import BudgetAlarm
from core.records import admin_log
from infra.background import Work, repeat
from infra.disk import keep_spare_room

TIDY_SECONDS = 600
CHECK_SECONDS = 3
IDLE_SECONDS = 30
# Some notices wait for a time to pass, and not for the library to change.
RECHECK_SECONDS = 60


def upkeep_of(documents: Documents) -> dict[str, Work]:
    alarm = BudgetAlarm(documents.ledger, documents.turns, documents.platforms, documents.wording)
    sources = SourceAlarm(
        documents.syncing, documents.turns, documents.platforms, documents.wording
    )
    checks: dict[str, Work] = {
        "rereading": documents.rereading.catch_up,
        "syncing": documents.syncing.start_due_passes,
        "sources": sources.check,
        "editions": _EditionNews(documents).spread,
        "budget": alarm.check,
        "disk": partial(keep_spare_room, documents.settings.data_dir),
    }
    return {
        "tidying": partial(repeat, partial(_tidy, documents), TIDY_SECONDS),
        "resting": partial(repeat, documents.reading_children.stop_idle, IDLE_SECONDS),
        **{name: partial(repeat, check, CHECK_SECONDS) for name, check in checks.items()},
    }


class _EditionNews:
    """Editions arrive in any process, so what hangs on them is found from the tables."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._last: tuple[str, float] | None = None

    async def spread(self) -> None:
        audit = self._documents.audit
        await audit.watches.catch_up()
        now = await admin_log.revision(self._documents.database), monotonic() // RECHECK_SECONDS
        if now != self._last:
            await audit.approval_review.catch_up()
            await audit.notices.catch_up()
            self._last = now


async def _tidy(documents: Documents) -> None:
    await documents.forgetting.after_removal()
    await documents.wholes.stretches.catch_up()
    for collection in await documents.library.collections():
        await documents.library.trees.catalogue(
            (await documents.library.shelf([collection])).current
        )
