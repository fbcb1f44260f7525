"""Counting a text's tokens, without ever waiting for tiktoken's download."""

import os
import threading
from pathlib import Path

import structlog
import tiktoken

from infra.settings import Settings

log = structlog.get_logger()

ENCODING = "o200k_base"


def load_encoding(settings: Settings) -> tiktoken.Encoding:
    """Blocks, with no time limit, if the table is not in the cache folder yet."""
    folder = os.environ.setdefault("TIKTOKEN_CACHE_DIR", str(settings.cache_dir / "tiktoken"))
    if settings.offline and not any(Path(folder).glob("*")):
        raise FileNotFoundError("it is not in CACHE_DIR, and OFFLINE is set")
    return tiktoken.get_encoding(ENCODING)


class TokenCounter:
    def __init__(self) -> None:
        self._encoding: tiktoken.Encoding | None = None

    def load_in_background(self, settings: Settings) -> None:
        def load() -> None:
            try:
                self._encoding = load_encoding(settings)
            except (OSError, ValueError) as error:
                log.info("No tiktoken table, so tokens are estimated", cause=type(error).__name__)

        # A daemon, because a download that hangs must not keep the process alive.
        threading.Thread(target=load, daemon=True).start()

    def count(self, text: str) -> int:
        if self._encoding:
            return len(self._encoding.encode_ordinary(text))
        # By bytes, since a Hangul syllable (three bytes) is about one token.
        return len(text.encode()) // 3 + 1
