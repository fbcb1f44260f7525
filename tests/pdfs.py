"""PDFs made on the spot. The same arguments always give the same bytes."""

import itertools
import re

import pymupdf

WIDTH, HEIGHT, MARGIN = 595, 842, 56
SIZE = 10
LEADING = 1.4
HEADING_SIZES = {"#": 18, "##": 14, "###": 12}
_LATIN = pymupdf.Font("helv")


def make_pdf(
    pages,
    *,
    title="",
    header="",
    footer="",
    first_number=1,
    ruled=True,
    rotate=0,
    scanned=False,
    password=None,
    owner_password=None,
):
    """Each string is a page and each of its lines a paragraph; a page grows to hold them.

    A line that starts with "# ", "## " or "### " is a heading. One with " | " is a table row,
    and the first of several is their header. `header` and `footer` are on every page, with "{}"
    as the printed number, which counts from `first_number`. `rotate` is how a viewer is told to
    turn the pages, and `scanned` leaves only a picture of each.
    """
    document = pymupdf.open()
    for number, text in enumerate(pages, first_number):
        sheet = Sheet()
        sheet.flow(text, ruled=ruled)
        sheet.write(MARGIN, 30, header.format(number), 8)
        sheet.write(WIDTH / 2, sheet.height - 28, footer.format(number), 8)
        sheet.add_to(document).set_rotation(rotate)
    if scanned:
        document = scan(document)
    document.set_metadata({"title": title})
    return save(document, password=password, owner_password=owner_password)


def scan(document, dpi=200):
    scans = pymupdf.open()
    for page in document:
        picture = page.get_pixmap(dpi=dpi, colorspace="gray")
        scans.new_page(-1, page.rect.width, page.rect.height).insert_image(
            page.rect, pixmap=picture
        )
    return scans


def save(document, *, password=None, owner_password=None):
    document.xref_set_key(-1, "ID", "[<00112233><00112233>]")
    locked = password or owner_password
    return document.tobytes(
        deflate=True,
        no_new_id=True,
        # Unlike AES, this cipher draws no random numbers.
        encryption=pymupdf.PDF_ENCRYPT_RC4_128 if locked else pymupdf.PDF_ENCRYPT_NONE,
        user_pw=password,
        owner_pw=owner_password or password,
    )


def width_of(text, size=SIZE):
    return sum(
        _LATIN.text_length(run, size) if latin else len(run) * size for latin, run in _runs(text)
    )


def _runs(text):
    return [(latin, "".join(run)) for latin, run in itertools.groupby(text, lambda c: c <= "ÿ")]


def wrap(text, width, size=SIZE):
    """Break at spaces, which stay at the ends of their lines, and inside over-long words."""
    lines, used = [""], 0
    for word in re.findall(r"\S+\s*", text):
        for piece in [word] if width_of(word.rstrip(), size) <= width else word:
            if lines[-1] and used + width_of(piece.rstrip(), size) > width:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += width_of(piece, size)
    return lines


class Sheet:
    """One page, for tests that place words and lines themselves. y runs down from the top."""

    def __init__(self, width=WIDTH, height=HEIGHT):
        self.width, self.height = width, height
        self._words, self._frames = [], []

    def write(self, x, y, text, size=SIZE, bold=False):
        self._words.append((x, y, text, size, bold))

    def frame(self, left, top, right, bottom):
        self._frames.append((left, top, right, bottom))

    def paragraph(self, x, y, text, width, size=SIZE, bold=False):
        for line in wrap(text, width, size):
            y += size * LEADING
            self.write(x, y, line, size, bold)
        return y

    def flow(self, text, *, ruled=True):
        y, width = MARGIN, self.width - 2 * MARGIN
        for is_table, lines in itertools.groupby(text.split("\n"), lambda line: " | " in line):
            if is_table:
                y = self._table(y + SIZE, [line.split(" | ") for line in lines], ruled) + SIZE
                continue
            for line in lines:
                marks, _, rest = line.partition(" ")
                if marks in HEADING_SIZES:
                    y = self.paragraph(MARGIN, y + SIZE, rest, width, HEADING_SIZES[marks], True)
                else:
                    y = self.paragraph(MARGIN, y, line, width)
                y += SIZE
        self.height = max(self.height, y + MARGIN)

    def _table(self, y, rows, ruled):
        step = (self.width - 2 * MARGIN) / max(map(len, rows))
        for cells in rows:
            lefts = [MARGIN + column * step for column in range(len(cells))]
            bottom = 8 + max(
                self.paragraph(left + 6, y, cell.strip(), step - 20)
                for left, cell in zip(lefts, cells, strict=True)
            )
            for left in lefts if ruled else ():
                self.frame(left, y, left + step, bottom)
            y = bottom
        return y

    def add_to(self, document):
        page = document.new_page(-1, self.width, self.height)
        # Fonts that every viewer supplies, so that nothing needs embedding.
        for font in ("helv", "hebo", "korea"):
            page.insert_font(font)
        commands = ["0.5 w"]
        for left, top, right, bottom in self._frames:
            commands.append(f"{left} {self.height - bottom} {right - left} {bottom - top} re S")
        for x, y, text, size, bold in self._words:
            commands.append(f"BT {x} {self.height - y} Td")
            for latin, run in _runs(text):
                font = ("hebo" if bold else "helv") if latin else "korea"
                codes = run.encode("latin-1" if latin else "utf-16-be").hex()
                commands.append(f"/{font} {size} Tf <{codes}> Tj")
            commands.append("ET")
        stream = document.get_new_xref()
        document.update_object(stream, "<<>>")
        document.update_stream(stream, "\n".join(commands).encode())
        page.set_contents(stream)
        return page
