"""The cross-encoder that reads a question and a passage together, run by FlashRank."""

import asyncio
import hashlib
import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import structlog

from infra.errors import UserError
from infra.settings import Settings

if TYPE_CHECKING:
    from infra.reranker_session import RankerSession

log = structlog.get_logger()

MAX_THREADS = 8


class Reranker:
    def __init__(self, settings: Settings, name: str) -> None:
        self.name = name
        self.status = "loading"
        self._settings = settings
        self._session: RankerSession | None = None
        self._loading = asyncio.Lock()
        # One passage a thread: no padding, and no threads that wait for each other.
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS), "reranker")

    @property
    def is_ready(self) -> bool:
        return self._session is not None

    async def load(self) -> None:
        """Fetch the model if need be, and load it. A failure shows in `status`."""
        async with self._loading:
            if self.is_ready:
                return
            try:
                self._session = await asyncio.to_thread(_open_session, await self._folder())
            except Exception as error:  # onnxruntime's and tokenizers' errors share no base class
                reason = str(error).partition("\n")[0]
                self.status = f"unavailable: {reason}"
                log.warning("Searching without the reranker", model=self.name, reason=reason)
            else:
                self.status = "ready"

    async def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """The log-odds that each (question, passage) pair's passage answers its question."""
        assert self._session is not None
        run = asyncio.get_running_loop().run_in_executor
        return await asyncio.gather(*(run(self._threads, self._session.score, *p) for p in pairs))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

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
            log.info("Fetching the reranker (once)", model=self.name)
            await _fetch(source, folder)
        return folder


def _open_session(folder: Path) -> "RankerSession":
    from infra.reranker_session import RankerSession

    return RankerSession(folder)


async def _fetch(source: str, folder: Path) -> None:
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "infra.reranker_fetch", source, folder),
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
