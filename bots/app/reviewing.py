"""Building what reviews a file."""

from collections.abc import Awaitable, Callable
from functools import partial

from bots.app.services import Documents
from core.agent.prompts import Prompts
from core.answers.answerer import Answerer
from core.review.reviews import Reviews
from core.review.verdicts.judge import Judge
from core.text.masking import Masker
from infra.settings import Settings
from ingestion.forms.reader import FormReader

# A verdict on twenty rows takes longer to write than an answer does.
CALL_TIMEOUTS = 3


def reviews_of(documents: Documents, answerer: Answerer, prompts: Prompts) -> Reviews:
    settings, masker = documents.settings, Masker(documents.settings)
    return Reviews(
        database=documents.database,
        library=documents.library,
        reader=FormReader(documents.file_reader),
        search=documents.search,
        answerer=answerer,
        judge=Judge(answerer.checker, _asking(settings, prompts), lambda text: masker(text).text),
        approvals=documents.audit.approvals,
        timeliness=documents.audit.timeliness,
        ledger=documents.ledger,
        jobs=documents.long_jobs,
        files=documents.files,
        wording=documents.wording,
    )


def _asking(settings: Settings, prompts: Prompts) -> Callable[[str], Awaitable[str]] | None:
    if settings.active_chat_model is None:
        return None
    # These take seconds to import, which quote mode is spared.
    from core.agent.model_replies import ask_as_judge
    from infra.models.chat_model import build_chat_model

    seconds = settings.model_timeout_seconds * CALL_TIMEOUTS
    patient = settings.model_copy(update={"model_timeout_seconds": seconds})
    model = build_chat_model(patient, settings.active_chat_model)
    return partial(ask_as_judge, model, prompts("compliance"), seconds)
