"""Markdown, as GitHub shows it."""

from markdown_it import MarkdownIt

from ingestion.formats.decoding import decode
from ingestion.formats.rendition import Conversion, Rendition
from ingestion.formats.web_pages import render_html


def render(content: bytes, conversion: Conversion) -> Rendition:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return render_html(parser.render(decode(content)), conversion)
