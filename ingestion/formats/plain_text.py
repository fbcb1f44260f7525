"""Text files."""

import html
import re

from ingestion.formats.decoding import decode
from ingestion.formats.flowing import flow
from ingestion.formats.rendition import Conversion, Rendition


def render(content: bytes, conversion: Conversion) -> Rendition:
    text = "\n".join(decode(content).expandtabs().splitlines())
    paragraphs = (html.escape(part) for part in re.split(r"\n\s*\n", text) if part.strip())
    body = "".join(f'<p style="white-space: pre-wrap">{part}</p>' for part in paragraphs)
    return Rendition(flow(body, conversion.max_pages))
