"""The words of a run in a sheet or on a slide, as its style makes them read."""

from ingestion.reading.characters import PLAIN_TICKS, TO_LOWERED, TO_RAISED
from ingestion.reading.page.symbols import in_symbols


def as_shown(text: str, font: str, *, struck: bool, rise: float) -> str:
    """Read as an ordinary digit, a raised one would turn 10² into 102."""
    if struck:
        return ""
    # A word reads the same either way: "1st".
    if rise and not (len(text.strip()) > 1 and text.strip().isalpha()):
        return text.translate(TO_RAISED if rise > 0 else TO_LOWERED)
    return in_symbols(text, font).translate(PLAIN_TICKS)
