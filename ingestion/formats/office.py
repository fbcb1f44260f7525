"""Typesetting a Word or PowerPoint package with office2pdf, which needs no office suite."""

import importlib.util
import re

from infra.programs import KOREAN_FONTS
from ingestion.formats import kinds, libreoffice
from ingestion.formats.packages import Package
from ingestion.formats.rendition import Conversion

# office2pdf brings Latin, Greek and Cyrillic letters, and punctuation.
_NEEDS_FONTS = re.compile("[\u1100-\u11ff\u203b\u2150-\ud7ff\uf900-\uffef]")
_WORDED_PARTS = r"(?:word|ppt)/(?!theme/|fontTable|settings).*\.xml"


def typeset(kind: kinds.Format, package: Package, conversion: Conversion) -> bytes:
    words = (text for tree in package.trees(_WORDED_PARTS) for text in tree.itertext())
    fonts = None
    if KOREAN_FONTS in conversion.programs or any(map(_NEEDS_FONTS.search, words)):
        fonts = conversion.folder_of(KOREAN_FONTS) / "fonts"
    if importlib.util.find_spec("office2pdf") is None:
        # It has no build for Linux on Arm or for Intel Macs.
        return libreoffice.convert(kind, package.save(), kinds.PDF, conversion, fonts)
    import office2pdf

    options = office2pdf.ConvertOptions(
        font_paths=[fonts] if fonts else [],
        last_resort_font_family="Noto Sans CJK KR" if fonts else "Libertinus Serif",
    )
    return office2pdf.convert_bytes(package.save(), kind.suffixes[0][1:], options).pdf
