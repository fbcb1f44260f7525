"""Seeded rule books in two languages, and many ways to lay the same wording out."""

import itertools
import random

import pymupdf

from core.changes.listing import list_changes
from core.changes.text import sheets_of
from core.library.pages import Block, Page
from tests import pdfs

# Few words, so that sentences resemble each other as they do in real rule books.
PHRASES = {
    "en": (
        "{} must not {} the {} of each {} within {} days.",
        ["The keeper", "A pilot", "The harbour master", "Every carrier", "The port office"],
        ["inspect", "register", "destroy", "hand over", "weigh", "relabel", "publish", "seal"],
        ["manifest", "cargo", "licence", "ballast record", "crew list", "fuel sample", "chart"],
        ["ferry", "tanker", "barge", "trawler", "yacht", "tug", "dredger", "lighter"],
    ),
    "ko": (
        "{0} 모든 {3}의 {2} {4}일 이내에 {1}하지 않는다.",
        ["관리인은", "도선사는", "항만 당국은", "운송 사업자는", "하역 담당자는"],
        ["검사", "등록", "폐기", "인계", "계량", "교체", "공개", "봉인"],
        ["적하 목록을", "화물을", "면허증을", "평형수 기록을", "선원 명부를", "연료 시료를"],
        ["여객선", "유조선", "부선", "어선", "요트", "예인선", "준설선", "거룻배"],
    ),
}


def rule_book(language, paragraphs, seed=0, first_figure=100):
    """Paragraphs of one to three sentences, each with a figure that no other has."""
    chance = random.Random(seed)
    pattern, *choices = PHRASES[language]
    figures = itertools.count(first_figure)
    return [
        " ".join(
            pattern.format(*map(chance.choice, choices), next(figures))
            for _ in range(chance.randint(1, 3))
        )
        for _ in range(paragraphs)
    ]


def laid_out(paragraphs, chance):
    """Pages whose blocks are paragraphs, printed lines, or several paragraphs run together."""
    width = chance.choice([None, None, chance.randint(30, 90)])
    blocks = []
    for paragraph in paragraphs:
        if blocks and chance.random() < 0.1:
            paragraph = f"{blocks.pop()} {paragraph}"
        blocks += _wrapped(paragraph, width or chance.randint(40, 900))
    size = chance.randint(5, 30)
    return ["\n".join(blocks[start : start + size]) for start in range(0, len(blocks), size)]


def _wrapped(text, width):
    """Korean breaks inside words; anything else at spaces."""
    lines = []
    while len(text) > width:
        breaks = (n for n in range(width, 0, -1) if text[n] == " " or _in_hangul(text, n))
        cut = next(breaks, width)
        lines.append(text[:cut].strip())
        text = text[cut:].strip()
    return [*lines, text]


def _in_hangul(text, position):
    return all("가" <= letter <= "힣" for letter in text[position - 1 : position + 1])


def typeset(paragraphs, *, width=595, height=842, size=10, bold=False):
    """A PDF with a running header and page numbers, whose pages break in mid-sentence."""
    sheets, y = [], height
    for paragraph in paragraphs:
        for line in pdfs.wrap(paragraph, width - 2.4 * pdfs.MARGIN, size):
            if y > height - 1.5 * pdfs.MARGIN:
                sheets.append(pdfs.Sheet(width, height))
                sheets[-1].write(pdfs.MARGIN, 30, f"Port rules, set in {size} point", 8)
                sheets[-1].write(width / 2, height - 28, str(len(sheets)), 8)
                y = pdfs.MARGIN
            y += size * pdfs.LEADING
            sheets[-1].write(pdfs.MARGIN, y, line, size, bold)
        y += size
    document = pymupdf.open()
    for sheet in sheets:
        sheet.add_to(document)
    return pdfs.save(document)


def pages_of(texts):
    """Each line is a block: a heading after "# ", a row if it has " | ", else a paragraph."""
    section, pages = (), []
    for number, text in enumerate(texts, 1):
        blocks = []
        for line in text.splitlines():
            if line.startswith("# "):
                blocks.append(Block("heading", line[2:]))
                section = (line[2:],)
            else:
                blocks.append(Block("row" if " | " in line else "text", line, section=section))
        pages.append(Page(number, tuple(blocks), label=f"A-{number}"))
    return pages


def compare(old, new):
    """Each edition is one page's text, or a list of them."""
    editions = ([texts] if isinstance(texts, str) else texts for texts in (old, new))
    return list_changes(*(sheets_of(pages_of(texts)) for texts in editions))


def marked(wording):
    return " ".join(wording.text[start:end] for start, end in wording.marks) if wording else None


def marked_pairs(changes):
    return [(marked(change.old), marked(change.new)) for change in changes]
