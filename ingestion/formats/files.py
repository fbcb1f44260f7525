"""Reading a file of any format."""

from dataclasses import dataclass

from core.library.pages import Reading
from infra.children import ChildProcesses
from infra.errors import UserError
from infra.settings import Settings
from ingestion.reading.reader import PdfReader, Progress

# The endings of the files that are taken from a folder.
SUFFIXES = frozenset({".pdf"})


@dataclass(frozen=True)
class Member:
    """A file inside an archive or a PDF portfolio."""

    path: str
    content: bytes = b""
    error: UserError | None = None
    """Why this one could not be taken out. The others still can."""


class FileReader:
    def __init__(self, settings: Settings, children: ChildProcesses, pdfs: PdfReader) -> None:
        self._pdfs = pdfs

    async def members(self, name: str, content: bytes) -> list[Member] | None:
        """The files in an archive or a portfolio, or None for a file that is one document."""
        return None

    async def unlock(self, content: bytes, password: str) -> bytes:
        """The file without its password, and unchanged if it has none."""
        return await self._pdfs.unlock(content, password)

    async def read(
        self, name: str, content: bytes, *, progress: Progress | None = None, pictures: bool = True
    ) -> Reading:
        """Raises RefusedError. Without `pictures`, the words in pictures are left for later."""
        return await self._pdfs.read(content, progress=progress, pictures=pictures)
