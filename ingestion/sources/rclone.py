"""An rclone remote: SharePoint, OneDrive, Google Drive, S3 and many more."""

import asyncio
import json
import re
from contextlib import suppress

from infra import programs
from infra.errors import UserError
from infra.settings import Settings
from ingestion.sources.source import Listing, StillWritingError, is_document, is_hidden

LISTING_BYTES = 2**29
COMMAND_SECONDS = 1800
# rclone's own patience would keep a pass waiting for many minutes on a host that is down.
_OPTIONS = ("--contimeout=20s", "--retries=1", "--low-level-retries=3", "--ask-password=false")
# The options of a connection string, as in `:s3,secret_access_key=…:bucket`.
_CONNECTION_OPTIONS = re.compile(r""",(?:"[^"]*"|'[^']*'|[^:])*(?=:)""")


class Remote:
    def __init__(self, settings: Settings, address: str) -> None:
        self._settings = settings
        self.address = address.rstrip("/")
        self.name = _CONNECTION_OPTIONS.sub("", self.address, count=1)

    async def listing(self) -> Listing:
        options = ("--recursive", "--files-only", "--no-mimetype")
        entries = json.loads(await self._run(LISTING_BYTES, "lsjson", *options, "--", self.address))
        return Listing(
            {
                entry["Path"]: f"{entry['Size']} {entry['ModTime']}"
                for entry in entries
                if is_document(entry["Name"]) and not any(map(is_hidden, entry["Path"].split("/")))
            }
        )

    async def fetch(self, path: str, fingerprint: str, max_bytes: int) -> bytes:
        separator = "" if self.address.endswith(":") else "/"
        content = await self._run(max_bytes, "cat", "--", f"{self.address}{separator}{path}")
        # Documents that Google Drive exports are listed without a size.
        if int(fingerprint.split()[0]) not in (-1, len(content)) and len(content) <= max_bytes:
            raise StillWritingError
        return content

    async def _run(self, max_bytes: int, *arguments: str) -> bytes:
        program = await programs.install(self._settings, programs.RCLONE) / "bin" / "rclone"
        child = await asyncio.create_subprocess_exec(
            program,
            *_OPTIONS,
            *arguments,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        assert child.stdout and child.stderr
        complaints = asyncio.create_task(child.stderr.read())
        try:
            async with asyncio.timeout(COMMAND_SECONDS):
                return await child.stdout.readexactly(max_bytes + 1)
        except asyncio.IncompleteReadError as whole:  # the output ended within the limit
            if await child.wait():
                raise UserError(f"{self.name}: {self._reason(await complaints)}") from None
            return whole.partial
        except TimeoutError:
            raise UserError(f"{self.name} did not answer in time") from None
        finally:
            with suppress(ProcessLookupError):
                child.kill()
            await complaints
            await child.stdout.read()
            await child.wait()

    def _reason(self, complaints: bytes) -> str:
        last_line = complaints.decode(errors="replace").strip().rpartition("\n")[2]
        return re.sub(r"^[\d/]+ [\d:]+ ", "", last_line).replace(self.address, self.name)
