"""Opening a file as a PDF, or saying why it cannot be. Runs in a child process."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path

import pymupdf

from ingestion.reading.characters import clean
from ingestion.refusals import RefusedError

# Compound files (HWP, DOC, XLS), zipped ones (HWPX, DOCX, ODT), RTF, and HWP before version 5.
OFFICE_SIGNATURES = (b"\xd0\xcf\x11\xe0", b"{\\rtf", b"HWP Document")
ZIPPED_OFFICE_MARKS = (b"[Content_Types].xml", b"mimetype", b"_rels/", b"word/", b"Contents/")


@dataclass(frozen=True)
class Bookmark:
    level: int
    title: str
    page: int


@dataclass(frozen=True)
class Survey:
    """What a PDF says about itself."""

    page_count: int
    title: str
    outline: list[Bookmark]
    encrypted: bool


def check_signature(content: bytes) -> None:
    """Cheap enough for the parent process."""
    if not content:
        raise RefusedError("empty")
    if content.startswith(b"PK\x03\x04"):
        directory = content[:4096] + content[-65536:]
        is_office = any(mark in directory for mark in ZIPPED_OFFICE_MARKS)
        raise RefusedError("office" if is_office else "not_pdf")
    if content.startswith(OFFICE_SIGNATURES):
        raise RefusedError("office")
    if b"%PDF-" not in content[:1024]:
        raise RefusedError("not_pdf")


def open_pdf(path: str) -> pymupdf.Document:
    # MuPDF would print its complaints, which can quote the document, into a command's output.
    pymupdf.TOOLS.mupdf_display_errors(False)
    pymupdf.TOOLS.reset_mupdf_warnings()
    return pymupdf.open(path, filetype="pdf")


def survey(path: str) -> Survey:
    with open_pdf(path) as document:
        if document.is_repaired and _is_cut_short(Path(path).read_bytes()):
            raise RefusedError("damaged")
        if document.needs_pass:
            return Survey(0, "", [], encrypted=True)
        if not document.is_pdf or not document.page_count:
            raise RefusedError("damaged")
        title = clean((document.metadata or {}).get("title") or "")
        return Survey(document.page_count, title, _outline(document), encrypted=False)


def decrypt(path: str, password: str) -> bytes:
    with open_pdf(path) as document:
        spellings = (password, *(unicodedata.normalize(form, password) for form in ("NFC", "NFD")))
        if not any(document.authenticate(spelling) for spelling in spellings):
            raise RefusedError("wrong_password")
        return bytes(document.tobytes(encryption=pymupdf.mupdf.PDF_ENCRYPT_NONE, no_new_id=True))


def _is_cut_short(content: bytes) -> bool:
    """MuPDF opens half a download without complaint, and its later pages are silently blank."""
    _, end_mark, rest = content.rpartition(b"%%EOF")
    return not end_mark or b" obj" in rest


def _outline(document: pymupdf.Document) -> list[Bookmark]:
    try:
        entries = document.get_toc()
    except Exception:  # a broken outline is no reason to refuse the pages
        return []
    return [Bookmark(level, clean(title), page) for level, title, page in entries]
