"""Child processes for native code, which can crash, hang or eat all the memory."""

import asyncio
import gc
import multiprocessing
import os
import resource
import signal
import tempfile
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar, TypeVarTuple

import psutil
from pebble import ProcessExpired, ProcessPool

from infra.errors import UserError

MEMORY_BYTES = 2 * 2**30
BACKGROUND_NICENESS = 10
# A fresh interpreter, which holds none of the server's connections or models.
START_METHOD = "spawn"

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class ChildFailedError(Exception):
    """The child crashed, or passed its limit of time or memory. Another takes its place."""


class ChildProcesses:
    """At most `workers` children, each started when needed and stopped on leaving the context.

    Each is a pool of its own: one child that is killed while idle breaks a shared pool for good.
    """

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._free = asyncio.Semaphore(workers)
        self._all: set[ProcessPool] = set()
        self._idle: list[ProcessPool] = []
        self._has_worked = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._idle.clear()
        await asyncio.gather(*map(self._stop, list(self._all)))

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
            child = await self._take()
            try:
                call = child.schedule(_call, [function, arguments, background], timeout=seconds)
                result: Result = await asyncio.wrap_future(call)
            except (ProcessExpired, TimeoutError, MemoryError) as error:
                raise ChildFailedError(type(error).__name__) from error
            except BrokenProcessPool as error:
                raise UserError("A child process could not be started; is memory short?") from error
            finally:
                self._idle.append(child)
                self._has_worked = True
            return result

    async def stop_idle(self) -> None:
        """Give back the memory of the children, if none has had work since the last such call."""
        if not self._has_worked and len(self._idle) == len(self._all):
            idle, self._idle = self._idle, []
            await asyncio.gather(*map(self._stop, idle))
        self._has_worked = False

    async def _take(self) -> ProcessPool:
        while self._idle:
            child = self._idle.pop()
            if child.active:
                return child
            await self._stop(child)
        context = multiprocessing.get_context(START_METHOD)
        child = ProcessPool(1, initializer=_prepare, context=context)
        self._all.add(child)
        # Children inherit this mask, so Ctrl-C cannot reach them even while they are starting.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            child.active  # noqa: B018 (asking is what starts it)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        return child

    async def _stop(self, child: ProcessPool) -> None:
        self._all.discard(child)
        child.stop()  # type: ignore[no-untyped-call]
        await asyncio.to_thread(child.join)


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
    gc.disable()  # until the first call has made its imports, which leave no garbage
    # A handler written in Python would have to wait for native code to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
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
    # Parsing makes millions of short-lived objects and few cycles; looking for those can wait.
    gc.disable()
    try:
        return function(*arguments)
    finally:
        gc.enable()
