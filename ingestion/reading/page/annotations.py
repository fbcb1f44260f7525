"""What people add to a PDF after it is made: comments, and ticks in a form."""

import html
import re

import pymupdf
from pymupdf import mupdf

from core.library.pages import Box
from ingestion.reading.characters import clean
from ingestion.reading.layout import Fragment, usual_size

# These print their words on the page, or hold none that a viewer shows.
_NOT_COMMENTS = (mupdf.PDF_ANNOT_FREE_TEXT, mupdf.PDF_ANNOT_POPUP, mupdf.PDF_ANNOT_WATERMARK)
# These would lie over the words, as an icon or a veil, though a reader can see past them.
_OVERLAYS = (mupdf.PDF_ANNOT_TEXT, mupdf.PDF_ANNOT_FILE_ATTACHMENT, mupdf.PDF_ANNOT_WATERMARK)
_TAG, _LINE_END = re.compile("<[^<>]*>"), re.compile(r"</(?:p|div|li)>|<br ?/?>")
_HIDDEN = mupdf.PDF_ANNOT_IS_HIDDEN | mupdf.PDF_ANNOT_IS_NO_VIEW


def take_comments(page: pymupdf.Page) -> list[tuple[str, Box]]:
    """Each comment and where it is. Their icons are taken off the page, in memory only."""
    comments = []
    for annotation in page.annots():
        kind, is_shown = annotation.type[0], not annotation.flags & _HIDDEN
        if is_shown and kind not in _NOT_COMMENTS and (text := _words_of(annotation)):
            comments.append((text, tuple(annotation.rect)))
        if kind in _OVERLAYS:
            annotation.set_flags(mupdf.PDF_ANNOT_IS_HIDDEN)
    return comments


def _words_of(annotation: pymupdf.Annot) -> str:
    if plain := clean(annotation.info["content"]):
        return plain
    # Some programs save only the rich text, which is XHTML.
    rich = mupdf.pdf_dict_gets(mupdf.pdf_annot_obj(annotation.this), "RC")
    markup = mupdf.pdf_load_stream_or_string_as_utf8(rich)
    return clean(html.unescape(_TAG.sub("", _LINE_END.sub(" ", markup))))


def with_tick_boxes(
    fragments: list[Fragment], page: pymupdf.Page, upright: pymupdf.Matrix
) -> list[Fragment]:
    """A form says whether a box is ticked, whatever sign it draws in it."""
    kinds = (mupdf.PDF_WIDGET_TYPE_CHECKBOX, mupdf.PDF_WIDGET_TYPE_RADIOBUTTON)
    for widget in page.widgets(kinds):
        box = widget.rect * upright
        _, state = page.parent.xref_get_key(widget.xref, "AS")
        mark = "☐" if state in ("/Off", "null") else "☑"
        fragments = [f for f in fragments if len(f.text) > 1 or (f.centre, f.middle) not in box]
        fragments.append(Fragment(box.x0, box.y0, box.x1, box.y1, mark, usual_size(fragments)))
    return fragments
