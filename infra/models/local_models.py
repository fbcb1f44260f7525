"""The models that run on this machine: fetched once, loaded in the background."""

import asyncio
import hashlib
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

import structlog

from infra.children import BACKGROUND_NICENESS
from infra.errors import UserError
from infra.models import checksums
from infra.settings import Settings

if TYPE_CHECKING:
    from infra.models.sessions import EmbedderSession, RerankerSession

log = structlog.get_logger()

EMBEDDER = "ibm-granite/granite-embedding-107m-multilingual"
MAX_THREADS = 8

Session = TypeVar("Session")
Result = TypeVar("Result")


class LocalModel(Generic[Session]):
    """A subclass says how its kind of model is converted, and opens the converted folder.

    `name` is a folder, or a model on Hugging Face, which may end in `@revision`.
    """

    kind: str
    """What the logs call it."""
    converter: str
    """`module:function` of a `function(checkpoint, target)` that fills the folder `target`.
    It runs in a child process."""
    checkpoint_files: tuple[str, ...] = ("model.safetensors",)
    """What the converter needs, besides the configuration and the tokenizer."""
    revisions: ClassVar[Mapping[str, str]] = {}
    """The commit of each model that we have measured, so that its makers cannot change it."""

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
        """Fetch the model if it is absent or damaged, and load it. A failure shows in `status`."""
        async with self._loading:
            if self.is_ready:
                return
            try:
                self.session = await self._load()
            except Exception as error:  # onnxruntime's and tokenizers' errors share no base class
                reason = str(error).partition("\n")[0]
                self.status = f"unavailable: {reason}"
                log.warning(f"Going on without the {self.kind}", model=self.name, reason=reason)
            else:
                self.status = "ready"

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _open(self, folder: Path) -> Session:
        raise NotImplementedError

    def _run(self, work: Callable[..., Result], *arguments: object) -> asyncio.Future[Result]:
        return asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    async def _load(self) -> Session:
        local = Path(self.name).expanduser()
        if any(local.glob("*.onnx")):
            return await self._run(self._open, local)
        source, folder = self._source_and_folder(local)
        if session := await self._run(self._open_cached, folder):
            return session
        fault = "damaged" if folder.exists() else "not"
        if self._settings.offline and not local.is_dir():
            raise UserError(f"it is {fault} in CACHE_DIR, and OFFLINE is set: run `prefetch`")
        log.info(f"Fetching the {self.kind}, which is {fault} in CACHE_DIR", model=self.name)
        await _fetch(source, folder, self.converter, *self.checkpoint_files)
        return await self._run(self._open, folder)

    def _open_cached(self, folder: Path) -> Session | None:
        """None if the folder is absent or damaged."""
        is_intact = folder.exists() and checksums.is_intact(folder)
        if is_intact is None:
            # Without checksums, the only sign of damage is that the model does not load.
            with suppress(Exception):
                return self._open(folder)
        return self._open(folder) if is_intact else None

    def _source_and_folder(self, local: Path) -> tuple[str, Path]:
        models = self._settings.cache_dir / "models"
        if local.is_dir():
            # A checkpoint that is trained again in the same place must be converted again.
            source = str(local.resolve())
            stamp = f"{source} {(local / self.checkpoint_files[0]).stat().st_mtime_ns}"
            return source, models / f"local-{hashlib.sha256(stamp.encode()).hexdigest()[:16]}"
        revision = self.revisions.get(self.name)
        source = f"{self.name}@{revision}" if revision else self.name
        return source, models / self.name.replace("/", "--")


class Reranker(LocalModel["RerankerSession"]):
    """Reads a question and a passage together, and judges whether one answers the other."""

    kind = "reranker"
    converter = "infra.models.fetching:convert_reranker"
    revisions: ClassVar = {
        "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1": "1427fd652930e4ba29e8149678df786c240d8825"
    }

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
    converter = "infra.models.fetching:convert_embedder"
    revisions: ClassVar = {EMBEDDER: "d6cffd338414d6a1c1f5decfad5fec62eebc90d5"}

    def __init__(self, settings: Settings, reranker: Reranker) -> None:
        super().__init__(settings, EMBEDDER)
        self._reranker = reranker
        self._background = ThreadPoolExecutor(1, "documents", initializer=_give_way)

    async def embed_batch(self, texts: Sequence[str]) -> list[list[float]]:
        """Of documents, with the processor time that questions leave."""
        assert self.session
        run = partial(asyncio.get_running_loop().run_in_executor, self._background)
        return [await run(self.session.embed, text) for text in texts]

    async def embed_queries(self, texts: Sequence[str]) -> list[list[float]]:
        """One at a time, so that a question never waits behind a long list."""
        assert self.session
        return [await self._run(self.session.embed, text) for text in texts]

    def close(self) -> None:
        super().close()
        self._background.shutdown(wait=False, cancel_futures=True)

    def _open(self, folder: Path) -> "EmbedderSession":
        from infra.models.sessions import EmbedderSession

        return EmbedderSession(folder, self._reranker.session)


def _give_way() -> None:
    if sys.platform == "linux":  # elsewhere a thread has no niceness of its own
        os.nice(BACKGROUND_NICENESS)


async def _fetch(*arguments: str | Path) -> None:
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "infra.models.fetching", *arguments),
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
