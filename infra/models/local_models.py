"""The two models that run on this machine: fetched once, loaded in the background."""

import asyncio
import hashlib
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

import structlog

from infra.errors import UserError
from infra.settings import Settings

if TYPE_CHECKING:
    from infra.models.sessions import EmbedderSession, RerankerSession

log = structlog.get_logger()

EMBEDDER = "ibm-granite/granite-embedding-107m-multilingual"
MAX_THREADS = 8

Session = TypeVar("Session")
Result = TypeVar("Result")


class LocalModel(Generic[Session]):
    kind: str

    def __init__(self, settings: Settings, name: str) -> None:
        self.name = name
        self.status = "loading"
        self.session: Session | None = None
        self._settings = settings
        self._loading = asyncio.Lock()
        # One text a thread: no padding, and no threads that wait for each other.
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS), self.kind)

    @property
    def is_ready(self) -> bool:
        return self.session is not None

    async def load(self) -> None:
        """Fetch the model if need be, and load it. A failure shows in `status`."""
        async with self._loading:
            if self.is_ready:
                return
            try:
                self.session = await self._run(self._open, await self._folder())
            except Exception as error:  # onnxruntime's and tokenizers' errors share no base class
                reason = str(error).partition("\n")[0]
                self.status = f"unavailable: {reason}"
                log.warning(f"Searching without the {self.kind}", model=self.name, reason=reason)
            else:
                self.status = "ready"

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _open(self, folder: Path) -> Session:
        raise NotImplementedError

    def _run(self, work: Callable[..., Result], *arguments: object) -> asyncio.Future[Result]:
        return asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    async def _folder(self) -> Path:
        local = Path(self.name).expanduser()
        if any(local.glob("*.onnx")):
            return local
        source, folder_name = self.name, self.name.replace("/", "--")
        if local.is_dir():
            # A checkpoint that is trained again in the same place must be converted again.
            source = str(local.resolve())
            stamp = f"{source} {(local / 'model.safetensors').stat().st_mtime_ns}"
            folder_name = f"local-{hashlib.sha256(stamp.encode()).hexdigest()[:16]}"
        folder = self._settings.cache_dir / "models" / folder_name
        if not folder.exists():
            if self._settings.offline and not local.is_dir():
                raise UserError("it is not in CACHE_DIR, and OFFLINE is set: run `prefetch`")
            log.info(f"Fetching the {self.kind} (once)", model=self.name)
            await _fetch(self.kind, source, folder)
        return folder


class Reranker(LocalModel["RerankerSession"]):
    """Reads a question and a passage together, and judges whether one answers the other."""

    kind = "reranker"

    async def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """Log-odds for each (question, passage)."""
        assert self.session
        return await asyncio.gather(*(self._run(self.session.score, *pair) for pair in pairs))

    def _open(self, folder: Path) -> "RerankerSession":
        from infra.models.sessions import RerankerSession

        return RerankerSession(folder)


class LocalEmbedder(LocalModel["EmbedderSession"]):
    """Load it after the reranker, whose tokenizer it can share."""

    kind = "embedder"

    def __init__(self, settings: Settings, reranker: Reranker) -> None:
        super().__init__(settings, EMBEDDER)
        self._reranker = reranker

    async def embed_batch(self, texts: Sequence[str]) -> list[list[float]]:
        """One at a time, so that a question never waits behind a document."""
        assert self.session
        return [await self._run(self.session.embed, text) for text in texts]

    embed_queries = embed_batch

    def _open(self, folder: Path) -> "EmbedderSession":
        from infra.models.sessions import EmbedderSession

        return EmbedderSession(folder, self._reranker.session)


async def _fetch(kind: str, source: str, folder: Path) -> None:
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "infra.models.fetching", kind, source, folder),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        output, _ = await child.communicate()
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
    if child.returncode:
        raise UserError(output.decode().strip() or f"fetching it ended with {child.returncode}")
