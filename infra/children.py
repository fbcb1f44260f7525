"""Child processes for native code, which can crash, hang or eat all the memory."""

import asyncio
import multiprocessing
import os
import resource
import signal
import tempfile
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar, TypeVarTuple

import psutil
from pebble import ProcessExpired, ProcessPool

MEMORY_BYTES = 2 * 2**30
BACKGROUND_NICENESS = 5

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class ChildFailedError(Exception):
    """The child crashed, or passed its limit of time or memory. Another takes its place."""


class ChildProcesses:
    """At most `workers` children, started at first use and stopped on leaving the context."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._free = asyncio.Semaphore(workers)
        self._pool: asyncio.Future[ProcessPool] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._pool:
            pool, self._pool = await self._pool, None
            pool.stop()  # type: ignore[no-untyped-call]
            await asyncio.to_thread(pool.join)

    async def run(
        self,
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        seconds: float,
        background: bool = False,
    ) -> Result:
        """Call a module's function in a child, raising what it raises. Cancelling kills the child.

        A child that has once done `background` work keeps its lower priority.
        """
        async with self._free:
            self._pool = self._pool or asyncio.ensure_future(asyncio.to_thread(self._start))
            pool = await asyncio.shield(self._pool)
            call = pool.schedule(_call, [function, arguments, background], timeout=seconds)
            try:
                result: Result = await asyncio.wrap_future(call)
            except (ProcessExpired, TimeoutError, MemoryError) as error:
                raise ChildFailedError(type(error).__name__) from error
            return result

    def _start(self) -> ProcessPool:
        spawn = multiprocessing.get_context("spawn")
        pool = ProcessPool(self.workers, initializer=_prepare, context=spawn)  # type: ignore[arg-type]
        # Children inherit this mask, so Ctrl-C cannot reach them even while they are starting.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            pool.active  # noqa: B018 (asking is what starts it)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        return pool


@contextmanager
def cpu_limit(seconds: float, *, fatal: bool = True) -> Iterator[None]:
    """In a child: die after this much processor time, even inside native code or as an orphan.

    Python code can be interrupted instead: unless `fatal`, it gets a TimeoutError.
    """

    def interrupt(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGPROF, signal.SIG_DFL if fatal else interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@asynccontextmanager
async def shared_file(content: bytes) -> AsyncIterator[str]:
    """A path at which children can read `content`, instead of each call carrying a copy."""
    descriptors = Path(f"/proc/{os.getpid()}/fd")
    # Where it can be reached without a name, not even `kill -9` leaves the file behind.
    nameless = descriptors.exists()
    with tempfile.TemporaryFile() if nameless else tempfile.NamedTemporaryFile() as file:
        await asyncio.to_thread(file.write, content)
        file.flush()
        yield str(descriptors / str(file.fileno())) if nameless else file.name


def _prepare() -> None:
    # A crash must not write the document into a core file.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    threading.Thread(target=_die_with_parent, daemon=True).start()
    limit = psutil.Process().memory_info().vms + MEMORY_BYTES
    with suppress(ValueError):  # macOS has no such limit, and a stricter one may be in force
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(
    function: Callable[[*Arguments], Result], arguments: tuple[*Arguments], background: bool
) -> Result:
    if background:
        os.nice(max(0, BACKGROUND_NICENESS - os.nice(0)))
    return function(*arguments)
