"""Serving a stand-in on a loopback port."""

import socket
from contextlib import asynccontextmanager

from aiohttp import ClientSession, TCPConnector, web


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def platform_session():
    """A platform does not hold one delivery back until another is acknowledged."""
    return ClientSession(connector=TCPConnector(limit=0))


@asynccontextmanager
async def serving(app):
    """Yields the address, without a closing slash."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
