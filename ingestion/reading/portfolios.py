"""The files inside a PDF portfolio, whose own page only says to open it in another viewer."""

import pymupdf
from pymupdf import mupdf

from infra.children import cpu_limit
from ingestion.reading.characters import clean
from ingestion.reading.opening import open_pdf

CPU_SECONDS = 30
_PIECE_BYTES = 2**20


def portfolio_files(
    path: str, max_bytes: int, max_total_bytes: int
) -> list[tuple[str, bytes | None]] | None:
    """Each file's name and bytes, or None if the PDF is not a portfolio. Runs in a child process.

    A file's bytes are None if it would pass either limit, and empty if it is damaged. An ordinary
    PDF with attachments is one document, and so is not a portfolio.
    """
    with cpu_limit(CPU_SECONDS), open_pdf(path) as document:
        if document.needs_pass or not _is_portfolio(document):
            return None
        # PyMuPDF's own listing misses the files of a name tree that has branches.
        tree = mupdf.pdf_load_name_tree(
            mupdf.pdf_specifics(document.this), mupdf.pdf_new_name("EmbeddedFiles")
        )
        files: list[tuple[str, bytes | None]] = []
        room = max_total_bytes
        for index in range(mupdf.pdf_dict_len(tree)):
            entry = mupdf.pdf_dict_get_val(tree, index)
            content = _content(entry, min(max_bytes, room))
            room -= len(content or b"")
            files.append((_name(entry) or f"file-{index + 1}", content))
        return files or None


def _is_portfolio(document: pymupdf.Document) -> bool:
    return bool(document.xref_get_key(document.pdf_catalog(), "Collection")[0] != "null")


def _name(entry: mupdf.PdfObj) -> str:
    """Without the folders of the machine on which the portfolio was made."""
    name = mupdf.pdf_to_text_string(mupdf.pdf_dict_getsa(entry, "UF", "F"))
    return clean(name.replace("\\", "/").rpartition("/")[2])


def _content(entry: mupdf.PdfObj, limit: int) -> bytes | None:
    """Read piece by piece, since a small stream can unpack to gigabytes."""
    content = bytearray()
    piece = bytearray(_PIECE_BYTES)
    try:
        stream = mupdf.pdf_open_stream(
            mupdf.pdf_dict_getsa(mupdf.pdf_dict_gets(entry, "EF"), "UF", "F")
        )
        while count := mupdf.fz_read(stream, mupdf.python_mutable_buffer_data(piece), len(piece)):
            content += piece[:count]
            if len(content) > limit:
                return None
    except mupdf.FzErrorBase:
        return b""
    return bytes(content)
