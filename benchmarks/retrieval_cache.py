"""Remembers what the local models said, so that runs which are not timed cost little.

The file is in BENCHMARK_WORK. Delete it after a change of model.
"""

import hashlib
import os
import sqlite3
import threading
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np

from infra.models.sessions import EmbedderSession, RerankerSession


@contextmanager
def remembered_models():
    work = os.environ.get("BENCHMARK_WORK")
    path = Path(work, "models.sqlite") if work else ":memory:"
    embed, score, lock = EmbedderSession.embed, RerankerSession.score, threading.Lock()

    def remembered(text, work_out):
        key = hashlib.md5(text.encode(), usedforsecurity=False).digest()
        with lock:
            row = cache.execute("SELECT v FROM c WHERE k = ?", [key]).fetchone()
        value = row[0] if row else np.array(work_out(), np.float32).tobytes()
        if not row:
            with lock:
                cache.execute("INSERT OR REPLACE INTO c VALUES (?, ?)", [key, value])
        return np.frombuffer(value, np.float32).tolist()

    def cached_embed(self, text):
        return remembered(f"e{text}", lambda: embed(self, text))

    def cached_score(self, *pair):
        return remembered("mm" + "\0".join(pair), lambda: score(self, *pair))[0]

    with (
        closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as cache,
        patch.object(EmbedderSession, "embed", cached_embed),
        patch.object(RerankerSession, "score", cached_score),
    ):
        cache.execute("PRAGMA synchronous = off")
        cache.execute("CREATE TABLE IF NOT EXISTS c (k blob PRIMARY KEY, v blob)")
        yield
