"""Counting a text's tokens, without ever waiting for tiktoken's download."""

import os
import threading
from concurrent.futures import Future
from pathlib import Path

import tiktoken

from infra.settings import Settings

ENCODING = "o200k_base"


def fetch_encoding(settings: Settings) -> Future[tiktoken.Encoding]:
    """Load the table from the cache folder, or download it there, in the background."""
    folder = os.environ.setdefault("TIKTOKEN_CACHE_DIR", str(settings.cache_dir / "tiktoken"))
    encoding: Future[tiktoken.Encoding] = Future()
    encoding.set_running_or_notify_cancel()

    def load() -> None:
        try:
            if settings.offline and not any(Path(folder).glob("*")):
                raise FileNotFoundError("tiktoken's table is not in CACHE_DIR, and OFFLINE is set")
            encoding.set_result(tiktoken.get_encoding(ENCODING))
        except (OSError, ValueError) as error:
            encoding.set_exception(error)

    # A daemon, because the download has no time limit and must not keep the process alive.
    threading.Thread(target=load, daemon=True).start()
    return encoding


class TokenCounter:
    def __init__(self, encoding: Future[tiktoken.Encoding]) -> None:
        self._encoding = encoding

    def count(self, text: str) -> int:
        if self._encoding.done() and not self._encoding.exception():
            return len(self._encoding.result().encode_ordinary(text))
        # Estimated by bytes, since a Hangul syllable (three bytes) is about one token.
        return len(text.encode()) // 3 + 1
