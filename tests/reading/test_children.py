"""Child processes keep to their limits, and leave nothing behind."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from infra.children import MEMORY_BYTES, ChildFailedError, ChildProcesses

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="relies on Linux")

PARENT = """
import asyncio, os, time
from infra.children import ChildProcesses, shared_file

async def main():
    async with ChildProcesses(1) as children, shared_file(b"private"):
        print(await children.run(os.getpid, seconds=60), flush=True)
        await children.run(time.sleep, 600, seconds=600)

asyncio.run(main())
"""


def has_ended(pid):
    for _ in range(400):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


async def test_a_child_is_replaced_after_a_timeout_or_a_cancelled_call():
    async with ChildProcesses(1) as children:
        with pytest.raises(ChildFailedError):
            await children.run(time.sleep, 600, seconds=0.1)
        call = asyncio.create_task(children.run(time.sleep, 600, seconds=600))
        await asyncio.sleep(0.3)
        call.cancel()
        pid = await children.run(os.getpid, seconds=60)
    assert has_ended(pid)


async def test_a_child_ignores_ctrl_c_and_background_work_yields():
    async with ChildProcesses(1) as children:
        pid = await children.run(os.getpid, seconds=60)
        os.kill(pid, signal.SIGINT)
        assert await children.run(os.getpid, seconds=60) == pid
        assert await children.run(os.nice, 0, seconds=60, background=True) >= 5


async def test_children_are_stopped_only_once_they_have_been_idle_for_a_while():
    async with ChildProcesses(1) as children:
        pid = await children.run(os.getpid, seconds=60)
        await children.stop_idle()
        busy = asyncio.create_task(children.run(time.sleep, 0.2, seconds=60))
        await asyncio.sleep(0.05)
        await children.stop_idle()
        await busy
        await children.stop_idle()
        assert psutil.pid_exists(pid)
        await children.stop_idle()
        assert has_ended(pid)
        assert await children.run(abs, -1, seconds=60) == 1


async def test_a_child_killed_while_idle_is_replaced():
    async with ChildProcesses(1) as children:
        pid = await children.run(os.getpid, seconds=60)
        os.kill(pid, signal.SIGKILL)
        while psutil.pid_exists(pid):
            await asyncio.sleep(0.05)
        await asyncio.sleep(0.1)
        assert await children.run(abs, -1, seconds=60) == 1


@linux_only
async def test_a_child_cannot_take_all_the_memory(children):
    with pytest.raises(ChildFailedError, match="MemoryError"):
        await children.run(bytes, 2 * MEMORY_BYTES, seconds=60)


@linux_only
def test_killing_the_parent_leaves_no_child_and_no_copy(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", PARENT],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"TMPDIR": str(tmp_path)},
    ) as parent:
        child = int(parent.stdout.readline())
        parent.kill()
    assert has_ended(child)
    assert not list(tmp_path.iterdir())
