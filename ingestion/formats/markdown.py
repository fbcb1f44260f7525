"""Markdown, as GitHub shows it."""

from markdown_it import MarkdownIt

from ingestion.formats.decoding import decode
from ingestion.formats.rendition import Conversion, Rendition
from ingestion.formats.web_pages import render_html


def render(content: bytes, conversion: Conversion) -> Rendition:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    # Struck-out words are withdrawn ones, and a quotation could not show the line through them.
    html = parser.render(decode(content)).replace("<s>", "<del>").replace("</s>", "</del>")
    return render_html(html, conversion)
