"""Structured logs on standard error: JSON lines, or plain ones on a terminal.

Log ids, counts and causes. Never log a question, an answer, a token or a download address.
"""

import logging
import sys
import traceback

import structlog
from structlog.typing import EventDict

# These log requests, payloads or job arguments, or warn of what we report ourselves.
_QUIET = ("procrastinate", "psycopg.pool", "huggingface_hub", "msrest", "urllib3")


def configure_logging(level: str, *, for_service: bool) -> None:
    stamps: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", utc=True),
    ]
    render: structlog.typing.Processor = _as_sentence
    if for_service and not sys.stderr.isatty():
        render = structlog.processors.JSONRenderer(ensure_ascii=False)
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: logging.getLogger("mydata-bot"),
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=stamps,
            processors=[
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                _traceback_without_values,
                render,
            ],
        )
    )
    if not for_service:
        handler.addFilter(_is_not_routine)
    # Libraries stay at WARNING whatever the level, because their debug output holds payloads.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("mydata-bot").setLevel(level.upper())
    for name in _QUIET:
        logging.getLogger(name).setLevel(logging.CRITICAL)


def _traceback_without_values(_: object, __: str, event: EventDict) -> EventDict:
    """An exception's message may repeat a question or a passage, so only its place is kept."""
    if found := event.pop("exc_info", None):
        error = found[1] if isinstance(found, tuple) else found
        error = error if isinstance(error, BaseException) else sys.exception()
        if error:
            frames = "".join(traceback.format_tb(error.__traceback__))
            event["exception"] = f"{frames}{type(error).__name__}"
    return event


def _as_sentence(_: object, __: str, event: EventDict) -> str:
    hidden = ("event", "level", "timestamp", "exception")
    details = ", ".join(f"{key}: {value}" for key, value in event.items() if key not in hidden)
    line = f"{event['event']} ({details})" if details else str(event["event"])
    return f"{line}\n{event['exception']}" if "exception" in event else line


def _is_not_routine(record: logging.LogRecord) -> bool:
    """A one-off command shows downloads and warnings, but not the progress of its own turn."""
    return record.levelno > logging.INFO or "turn" not in structlog.contextvars.get_contextvars()
