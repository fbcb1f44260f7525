"""The references and definitions in a document's pages."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from core.library.pages import Page
from core.library.provisions.english_citing import english_mentions
from core.library.provisions.implied import Written, with_implied_documents
from core.library.provisions.korean_citing import korean_mentions
from core.library.provisions.mentions import Mention
from core.library.provisions.numbers import head_of
from core.library.provisions.terms import DEFINES, ENTRY, short_names, term_of
from core.library.provisions.tree import (
    Definition,
    Provision,
    Reference,
    Span,
    Tree,
    key_of,
    texts_of,
)

# What a decree calls its act, and what a ministry's rules call the decree.
SUPERIORS = ("법", "영")

_HANGUL = re.compile("[가-힣]")
_MARKED_LINE = re.compile(r"\(a\) .*\n\(b\) ")
# A name does not go on into the next paragraph.
_WITHIN_A_SENTENCE = re.compile(r"\n(?![A-Z])")
_ONLY_HERE = re.compile(r"(?i:in|purposes? of) this (?i:section|rule|article|clause)\b|이 조에서")


def mentions_in(text: str, standing_in: Sequence[str] = ()) -> list[Mention]:
    """`standing_in` are the labels of the text's provision and those above it, innermost first."""
    if _HANGUL.search(text):
        return korean_mentions(text, *standing_in[:1])
    return english_mentions(text, standing_in)


def find_references(tree: Tree, pages: Sequence[Page]) -> tuple[Reference, ...]:
    by_number = {page.number: page for page in pages}
    in_full = short_names(pages)
    written = []
    for source, spans in _stretches(tree, pages):
        lines = " ".join(texts_of(spans, by_number))
        text = _WITHIN_A_SENTENCE.sub(" ", lines)
        above = [each.label for each in tree.lineage(source)] if source else []
        parent = tree.parent(source) if source and source.kind == "item" else None
        lead_in = "".join(texts_of(parent.own[:1], by_number)) if parent else ""
        # A provision's own number is no reference.
        own_number = head.end if source and (head := head_of(text)) else 0
        for mention in mentions_in(text, above):
            if mention.start < own_number or not (source or mention.document):
                continue
            held = (found for label in mention.labels if (found := tree.labelled(label)))
            target = None if mention.document else next(held, None)
            if mention.is_relative and not (target or mention.document):
                continue
            # A second list in one provision has no labels, and its "(a)" is not the first list's.
            if mention.is_relative and _MARKED_LINE.search(lines, 0, mention.start):
                continue
            is_superior = mention.document in SUPERIORS and mention.bearing == "refers"
            reference = Reference(
                source.number if source else None,
                _span_in(spans, mention),
                target.label if target else _fullest(mention),
                mention.document,
                "applies" if is_superior else mention.bearing,
            )
            before = lead_in + text[text.rfind("\n", 0, mention.start) + 1 : mention.start]
            # Found in the annex or the article that it stands in, it is no other document's.
            is_near = target and key_of(target.label) != key_of(min(mention.labels, key=len))
            written.append(Written(reference, "" if is_near else mention.word, before))
    placed = sorted(with_implied_documents(written, tree, pages), key=lambda each: each.at)
    return tuple(replace(r, document=in_full.get(r.document, r.document)) for r in placed)


def find_definitions(
    tree: Tree, pages: Sequence[Page], *, is_glossary: bool = False
) -> tuple[Definition, ...]:
    by_number = {page.number: page for page in pages}
    definitions = []
    for provision, spans in _stretches(tree, pages):
        for span, text in zip(spans, texts_of(spans, by_number), strict=True):
            found = list(DEFINES.finditer(text)) or list(ENTRY.finditer(text * is_glossary))
            for number, match in enumerate(found):
                start = text.rfind("\n", 0, match.start()) + 1
                ends = (text.rfind("\n", 0, other.start()) for other in found[number + 1 :])
                end = next((end for end in ends if end > start), len(text))
                within = None
                if provision:
                    lead_in = " ".join(texts_of(tree.lead_in(provision)[:3], by_number))
                    is_local = _ONLY_HERE.search(lead_in + text[: match.start()])
                    if is_local or match.groupdict().get("here"):
                        within = tree.article(provision).number
                at = Span(span.page, span.start + start, span.start + end)
                definitions.append(Definition(term_of(match), at, within))
    return tuple(definitions)


def _stretches(tree: Tree, pages: Sequence[Page]) -> Iterator[tuple[Provision | None, list[Span]]]:
    """Each provision's own words, and each block that is in none. Addenda cite the past."""
    yield from ((each, list(each.own)) for each in tree.provisions if not each.is_history)
    for page in (page for page in pages if page.role == "content"):
        for start, block in page.blocks_in(0, len(page.text)):
            span = Span(page.number, start, start + len(block.text))
            if not block.aside and not tree.touching(*span):
                yield None, [span]


def _span_in(spans: Sequence[Span], mention: Mention) -> Span:
    """The spans' texts were joined by spaces. A mention that a page cuts ends with that page."""
    starts = [0, *accumulate(span.end - span.start + 1 for span in spans)]
    at = bisect_right(starts, mention.start) - 1
    span, shift = spans[at], spans[at].start - starts[at]
    return Span(span.page, mention.start + shift, min(mention.end + shift, span.end))


def _fullest(mention: Mention) -> str:
    """Of another document's provision, or of one that is missing."""
    if mention.document:
        return next(
            (x for x in mention.labels if x.count(" ") < 3 or "§" not in x), mention.labels[0]
        )
    return min(mention.labels, key=len)
