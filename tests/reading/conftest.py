import pymupdf
import pytest

from infra.children import ChildProcesses
from infra.settings import Settings
from ingestion.reading.reader import PdfReader
from tests.pdfs import make_pdf, save


@pytest.fixture(scope="session")
async def children():
    async with ChildProcesses(2) as started:
        yield started


@pytest.fixture
def reader(children):
    return PdfReader(Settings(), children)


@pytest.fixture
def read(reader):
    """Reads the pages of `make_pdf`, hand-placed sheets, or a document."""

    async def read(pages, **options):
        if isinstance(pages, pymupdf.Document):
            return await reader.read(save(pages))
        if isinstance(pages[0], str):
            return await reader.read(make_pdf(pages, **options))
        document = pymupdf.open()
        for sheet in pages:
            sheet.add_to(document)
        return await read(document)

    return read


@pytest.fixture
def document():
    return pymupdf.open()


@pytest.fixture
def read_quickly(reader):
    return lambda document: reader.read(save(document), pictures=False)
