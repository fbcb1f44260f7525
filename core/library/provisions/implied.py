"""Which document a bare "section 92" means, in a text that has named its act once."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from core.library.pages import Page
from core.library.provisions.tree import Reference, Tree, key_of

_DECLARES = re.compile(
    r"\breferences? to (?:an? |any )?[\"“]?(?P<word>Rule|[Ss]ection)s?[\"”]? [^.]{0,80}?"
    r"\b(?:within|of|in) (?:the )?(?P<name>[A-Z]{3,6})\b"
)
_UNITS = ("article", "section", "rule", "clause", "regulation")
# "The Act" is the one that the text usually cites.
_NO_NAMES = ("", "Act", "Rules", "Rulebook", "Regulation", "Regulations")


class Written(NamedTuple):
    reference: Reference
    word: str
    """As in `Mention.word`."""
    before: str
    """The words that lead up to it in its provision, after any lead-in."""


def with_implied_documents(
    written: Sequence[Written], tree: Tree, pages: Sequence[Page]
) -> Iterator[Reference]:
    """Drafters keep one word for each document's units: its rules, and the act's sections."""
    by_word: defaultdict[tuple[str, bool], list[Written]] = defaultdict(list)
    for each in written:
        is_dotted = "." in each.reference.label or each.word == "chapter"
        by_word["rule" if each.word == "chapter" else each.word, is_dotted].append(each)
    declared = {m["word"].lower(): m["name"] for p in pages for m in _DECLARES.finditer(p.text)}
    own_word = _own_word(written, tree)
    for (word, is_dotted), alike in by_word.items():
        if word:
            is_other = not is_dotted and own_word not in ("", word) and word in _UNITS
            yield from _placed(alike, tree, declared.get(word, ""), is_anothers_word=is_other)
        else:
            yield from (each.reference for each in alike)


def _placed(
    alike: Sequence[Written], tree: Tree, declared: str, *, is_anothers_word: bool
) -> Iterator[Reference]:
    named = Counter(r.document for r, _, _ in alike if r.document not in _NO_NAMES)
    first, second, *_ = [*named.most_common(2), ("", 0), ("", 0)]
    usual = declared or (first[0] if first[1] > 2 * second[1] else "")
    bare, latest = [], dict[str, Reference]()
    for reference, _, before in alike:
        number = key_of(reference.label).partition("(")[0]
        if reference.document:
            is_unnamed = usual and reference.document in _NO_NAMES
            latest[number] = replace(reference, document=usual) if is_unnamed else reference
            yield latest[number]
        else:
            bare.append((reference, before, latest.get(number), tree.labelled(reference.label)))
    # Where most such numbers are its own, one that it lacks is a slip.
    strange = sum(
        1 for _, _, namesake, own in bare if not own or (namesake and "." not in own.label)
    )
    are_anothers = (named or declared) and (is_anothers_word or 2 * strange > len(bare))
    for reference, before, namesake, own in bare:
        nearest = max((name for name in named if name in before), key=before.rfind, default="")
        if namesake and namesake.source == reference.source and namesake.document in before:
            yield replace(reference, document=namesake.document)
        elif are_anothers and (name := nearest or (namesake and namesake.document) or usual):
            yield replace(reference, document=name)
        elif not (are_anothers and own):
            yield reference if own else replace(reference, document=nearest)


def _own_word(written: Sequence[Written], tree: Tree) -> str:
    """What the document calls its own numbers: as it prints them, or as it mostly cites them."""
    printed = (each.label.split()[0].lower() for each in tree.provisions if each.kind == "article")
    words = Counter(word for word in printed if word in _UNITS) or Counter(
        word
        for reference, word, _ in written
        if word and reference.label[0] == "§"
        if not reference.document and tree.labelled(reference.label)
    )
    return max(words, key=words.__getitem__, default="")
