"""Telling a rule from its neighbour: one about partner tokens says nothing of other tokens."""

import re

from core.text.words import is_korean, lacking, letters, words

_TOKEN = re.compile(r"[^\W_]+|[^\w\s-]")
# What follows one of these is a verb, for which another may stand.
_BEFORE_A_VERB = {"must", "shall", "will", "should", "may", "to", "we", "you", "be", "are", "is"}
_BEFORE_A_KIND = {"for", "of", "from", "to"}
_DETERMINERS = {"the", "a", "an", "our", "its", "their", "all", "any", "each", "every"}
_OURSELVES = {"company", "firm", "organisation", "organization", "당사", "당사의", "회사의"}
# A Korean word with one of these endings, or with none, qualifies the next.
_QUALIFIES = ("의", "용", "된", "한", "하는", "되는")


def is_narrower(text: str, other: str) -> bool:
    """Whether `text` qualifies something that both speak of with a word that `other` lacks.

    Pass both without their figures.
    """
    tokens = [t for t in _TOKEN.findall(text.lower()) if t not in _DETERMINERS | _OURSELVES]
    new = {token: _new_words(token, other) for token in tokens}
    shared = {token for token in tokens if words(token) and not new[token]}
    padded = ["", "", *tokens, ""]
    for earlier, before, token, after in zip(padded, padded[1:], tokens, padded[3:], strict=False):
        if not new[token]:
            continue
        if is_korean(token):
            qualifies = after in shared and (token in new[token] or token.endswith(_QUALIFIES))
            if qualifies or any(_is_sibling(word, other) for word in new[token]):
                return True
        else:
            is_kind = before in _BEFORE_A_KIND and earlier in shared
            is_verb = before in _BEFORE_A_VERB or token.endswith("ly")
            if is_kind or (after in shared and not is_verb):
                return True
    return False


def _new_words(token: str, other: str) -> set[str]:
    """A Korean word must be there in full, since 접근기록 is not 접근권한."""
    found = words(token)
    return lacking(found, other) | {w for w in found if is_korean(w) and w not in letters(other)}


def _is_sibling(word: str, other: str) -> bool:
    """A compound that has one half of one of the other's words."""
    return len(word) > 3 and any(w[:2] == word[:2] or w[-2:] == word[-2:] for w in words(other))
