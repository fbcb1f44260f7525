"""What the first release offered for reading a PDF, and the product no longer calls."""

from collections.abc import Sequence

from ingestion.reading.page.extraction import read_pages


def extract_pages(path: str, numbers: Sequence[int]) -> list[tuple[bool, bytes]]:
    """Whether each page needs OCR, and its pickled layout."""
    return [(page.needs_ocr, page.pickled) for page in read_pages(path, numbers)]
