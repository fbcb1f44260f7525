"""Which parts of a page are pictures that may hold words: slides, screenshots and diagrams."""

from core.library.pages import Box
from ingestion.reading.page.glyphs import box_around, overlaps
from ingestion.reading.page.painting import Painting

# A picture that takes less of the page than this is a logo or an ornament.
MIN_SHARE = 0.04
# Nor is there room for a diagram in a strip that is thinner than this share of the page.
MIN_BREADTH = 0.07
# A letterhead starts this near the top or the foot of a page, and reaches no further in than this.
EDGE, MARGIN = 0.03, 0.17
# In points. A picture that is no larger is a bullet, and no part of a greater one.
BULLET = 20
# A line or two of letters in outline have this many curves, and no letter is taller than this.
OUTLINE_CURVES, OUTLINE_HEIGHT = 400, 60


def find_pictures(painting: Painting) -> list[Box]:
    page = painting.frame
    parts = [box for box in painting.pictures if max(box[2] - box[0], box[3] - box[1]) > BULLET]
    pictures = [
        (left, top, right, bottom)
        for left, top, right, bottom in _joined(parts)
        if (right - left) * (bottom - top) >= MIN_SHARE * abs(page)
        and min((right - left) / page.width, (bottom - top) / page.height) >= MIN_BREADTH
        and not is_letterhead((left, top, right, bottom), page.height)
    ]
    return _joined(pictures + _outlined_text(painting))


def is_letterhead(picture: Box, page_height: float) -> bool:
    top, bottom = picture[1] / page_height, picture[3] / page_height
    return (top < EDGE and bottom < MARGIN) or (1 - bottom < EDGE and 1 - top < MARGIN)


def _outlined_text(painting: Painting) -> list[Box]:
    """Design programs often turn letters into filled shapes."""
    letters = [
        (drawing["rect"], curves)
        for drawing in painting.drawings
        if drawing["type"] == "f"
        and len(drawing["items"]) > 4
        and drawing["rect"][3] - drawing["rect"][1] < OUTLINE_HEIGHT
        and (curves := sum(item[0] == "c" for item in drawing["items"])) > 4
    ]
    if sum(curves for _, curves in letters) < OUTLINE_CURVES:
        return []
    left, top, right, bottom = box_around(box for box, _ in letters)
    is_logo = (right - left) * (bottom - top) < MIN_SHARE / 2 * abs(painting.frame)
    return [] if is_logo else [(left, top, right, bottom)]


def _joined(boxes: list[Box]) -> list[Box]:
    """Programs cut one picture into strips or tiles, and lay pictures on one another."""
    joined: list[Box] = []
    for box in boxes:
        while (met := overlaps([box], joined, -1)[0]).any():
            box = box_around([box, *(other for n, other in enumerate(joined) if met[n])])
            joined = [other for n, other in enumerate(joined) if not met[n]]
        joined.append(box)
    return joined
