"""Structured logs on standard error: JSON lines, or plain ones on a terminal.

Log ids, counts and causes. Never log a question, an answer, a token or a download address.
"""

import logging
import sys

import structlog

# These log requests, payloads or job arguments, or warn of what we report ourselves.
_QUIET = ("procrastinate", "psycopg.pool", "huggingface_hub", "msrest", "urllib3")


def configure_logging(level: str, *, as_json: bool) -> None:
    stamps: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", utc=True),
    ]
    # Plain tracebacks only: the rich kind prints local variables, which hold questions.
    renderers: list[structlog.typing.Processor] = (
        [
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(ensure_ascii=False),
        ]
        if as_json
        else [
            structlog.dev.ConsoleRenderer(
                colors=False, exception_formatter=structlog.dev.plain_traceback, pad_event_to=0
            )
        ]
    )
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: logging.getLogger("mydata-bot"),
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=stamps,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *renderers],
        )
    )
    # Libraries stay at WARNING whatever the level, because their debug output holds payloads.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("mydata-bot").setLevel(level.upper())
    for name in _QUIET:
        logging.getLogger(name).setLevel(logging.CRITICAL)
