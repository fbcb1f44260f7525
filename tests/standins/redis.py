"""A real, plain Redis, which lacks the modules for checkpoints as many hosted ones do."""

import asyncio
import shutil
from contextlib import suppress

from tests.running import eventually
from tests.standins.loopback import free_port

PROGRAM = shutil.which("redis-server")


class PlainRedis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    async def start(self):
        options = ("--port", str(self.port), "--bind", "127.0.0.1", "--save", "")
        self._process = await asyncio.create_subprocess_exec(
            PROGRAM, *options, stdout=asyncio.subprocess.DEVNULL
        )
        await eventually(self._listens)

    async def stop(self):
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.wait()

    async def _listens(self):
        with suppress(OSError):
            _, writer = await asyncio.open_connection("127.0.0.1", self.port)
            writer.close()
            return True
