"""Verdicts without a chat model: only where the words, the figures and the local models agree."""

import re
from collections.abc import Awaitable, Callable, Sequence

from core.duties.register import terms_in
from core.review.verdicts.excerpts import Excerpt, Match, Pool, wording_of
from core.review.verdicts.limits import Comparison, compare
from core.review.verdicts.points import Point, Ruling
from core.review.verdicts.subjects import is_narrower
from core.search.terms import fold, korean_words
from core.text.figures import figures_in, is_denied
from core.text.words import is_korean, lacking, plain, words

SHOWN = 4
# How many of the nearest sentences are weighed.
NEAREST = 6
# Chosen on the tuning contracts of `benchmarks/compliance.py`.
MIN_ENTAILMENT, MIN_WORDS_TO_MEET = 0.9, 0.85
MIN_WORDS_TO_CONFLICT = 0.7
# A sentence that comes this near to the best one, in words and in meaning, may be the one meant.
RIVAL_SHARE, RIVAL_MEANING = 0.8, 0.03
# Nothing speaks of a point if half its words are nowhere, and no sentence comes this near.
FAR_WORDS, FAR_MEANING, FAR_MEANING_IN_TRANSLATION = 0.25, 0.8, 0.7
# In characters. The model reads 512 tokens, and what it does not read might be an exception.
LONGEST_PAIR = 1200

_OF_AMOUNTS = {"least", "long", "often", "간", "기간", "얼마", "최소", "최대", "이상", "이내"}
_OURSELVES = re.compile(r"\b(?:we|company|firm|organi[sz]ation)\b|당사|회사|우리", re.I)
_EXCEPTS = re.compile(
    r"\b(?:except|unless|excluding|other than|however|only|if|provided|save)\b"
    r"|다만|단,|제외|예외|한하여|경우에만|(?<=[가-힣])만 ",
    re.I,
)
_HEDGES = re.compile(
    r"\b(?:may|can|should|endeavou?rs?|aims?|tr(?:y|ies)|efforts|normally|usually|plans?|intends?"
    r"|possible|practicable|optional|recommended|encouraged)\b"
    r"|수 ?있|노력|가급적|권장|권고|원칙[적으]|예정|필요 ?시",
    re.I,
)

Chances = Callable[[str, str], Awaitable[dict[str, float]]]


async def local_ruling(point: Point, pool: Pool, chances: Chances | None) -> Ruling:
    """`chances` is the entailment model, if there is one."""
    matches = await pool.nearest(point.query, NEAREST)
    nearest = [match.excerpt for match in matches[:SHOWN] if match.words or match.meaning]
    compared = {each: compare(*point.rule_and_own(each.in_full)) for each in nearest}
    alike = [
        (match, found)
        for match, found in zip(matches, compared.values(), strict=False)
        if found and found.own and _is_same_subject(point, match.excerpt, found)
    ]
    close = {
        match.excerpt: found
        for match, found in alike
        if _rivals(match, alike[0][0]) and (_rivals(match, matches[0]) or _are_versions(found))
    }
    standings = {found.standing for found in close.values()}
    if standings - {"same", "stricter"}:
        first = next(e for e, found in close.items() if found.standing not in ("same", "stricter"))
        if standings == {"laxer"}:
            return Ruling("conflicts", [first], figures=close[first].figures)
        return Ruling("needs_person", _led_by(first, nearest), figures=close[first].figures)
    if copy := next((each for each in nearest if _repeats(point, each, pool)), None):
        return Ruling("met", [copy])
    # Like rules can have unlike limits, and keeping to the loosest of them proves nothing.
    if any(found.standing not in ("same", "stricter") for _, found in alike):
        return Ruling("needs_person", nearest)
    for excerpt, found in sorted(compared.items(), key=lambda each: _is_stricter(each[1])):
        if await _meets(point, excerpt, found, chances) and not _is_disputed(excerpt, nearest):
            return Ruling("met", [excerpt], figures=found.figures if found else {})
    if 2 * pool.share_lacking(point.gist) >= 1 and all(_is_far(point, m) for m in matches):
        return Ruling("missing", nearest[:1])
    return Ruling("needs_person", nearest)


def _rivals(match: Match, best: Match) -> bool:
    is_as_near = (match.meaning or 0) >= (best.meaning or 0) - RIVAL_MEANING
    return is_as_near and match.words >= RIVAL_SHARE * best.words


def _led_by(first: Excerpt, others: Sequence[Excerpt]) -> list[Excerpt]:
    return list(dict.fromkeys([first, *others]))


def _without_figures(text: str) -> str:
    text = plain(text)
    for quantity in figures_in(text).quantities:
        text = text.replace(quantity.written, " . ") if quantity.unit else text
    return text.replace("kept", "keep")


def _topics(text: str) -> set[str]:
    """Its words, without its figures and their units."""
    found = words(_without_figures(text)) - _OF_AMOUNTS
    return {word for word in found if not word[0].isdigit()}


def _share(text: str, within: str) -> float:
    wanted = _topics(text)
    return 1 - len(lacking(wanted, within.replace("kept", "keep"))) / len(wanted) if wanted else 0


def _repeats(point: Point, excerpt: Excerpt, pool: Pool) -> bool:
    """Word for word, with all of a duty's list, and with no lead-in or exception of its own."""
    first, *rest = map(wording_of, point.text.splitlines() or [""])
    is_qualified = _EXCEPTS.match(excerpt.sequel) and wording_of(excerpt.sequel) not in rest
    is_same = first == wording_of(excerpt.text) and pool.wordings.issuperset(rest)
    return is_same and point.role != "practice" and not (is_qualified or excerpt.lead_in)


def _is_stricter(found: Comparison | None) -> bool:
    return found is not None and found.standing == "stricter"


def _are_versions(found: Comparison) -> bool:
    """Of one thing, since only figures of a kind are compared."""
    return found.own[:2].isupper() and found.own[:2] == found.rule[:2]


def _is_same_subject(point: Point, excerpt: Excerpt, found: Comparison) -> bool:
    """Either says little that the other does not."""
    shares = (
        _share(point.gist, f"{excerpt.heading}\n{excerpt.in_full}"),
        _share(excerpt.text, f"{point.about}\n{point.text}"),
    )
    return _are_versions(found) or max(shares) >= MIN_WORDS_TO_CONFLICT


def _is_disputed(excerpt: Excerpt, nearest: Sequence[Excerpt]) -> bool:
    """Another sentence has much the same words, and denies them."""
    return any(
        is_denied(other.in_full) != is_denied(excerpt.in_full)
        and _share(excerpt.text, other.in_full) >= MIN_WORDS_TO_CONFLICT
        for other in nearest
    )


def _binds_another(point: Point, excerpt: Excerpt) -> bool:
    terms = terms_in(excerpt.text) if point.party else None
    if not (terms and terms.who) or terms.is_implied or _OURSELVES.search(terms.who):
        return False
    return _share(point.party, terms.who) < 1


def _is_a_neighbour(point: Point, excerpt: Excerpt) -> bool:
    amounts = " ".join(_OF_AMOUNTS)
    sides = (
        (excerpt.text, f"{point.about} {point.text} {amounts}"),
        (point.gist, f"{excerpt.heading} {excerpt.in_full} {amounts}"),
    )
    return any(is_narrower(*map(_without_figures, side)) for side in sides)


async def _meets(
    point: Point, excerpt: Excerpt, found: Comparison | None, chances: Chances | None
) -> bool:
    source, claim = plain(excerpt.in_full), plain(point.gist)
    rule, own = point.rule_and_own(source)
    if found and found.standing not in ("same", "stricter"):
        return False
    if _share(claim, f"{excerpt.heading}\n{source}") < MIN_WORDS_TO_MEET:
        return False
    if _is_a_neighbour(point, excerpt):
        return False
    if point.role == "practice":  # It is too short to read, so only its figure can vouch for it.
        return bool(found) and not (_topics(own) - _topics(rule) or is_denied(own))
    is_weaker = _HEDGES.search(own) and not _HEDGES.search(rule)
    has_exception = _EXCEPTS.search(source) or _EXCEPTS.match(excerpt.sequel)
    if is_weaker or is_denied(own) != is_denied(rule) or _binds_another(point, excerpt):
        return False
    if bool(has_exception) != bool(_EXCEPTS.search(claim)):
        return False
    if found and found.standing == "stricter":  # The model would call that a contradiction.
        source, claim = (text.replace(found.own, found.rule) for text in (source, claim))
    if _in_order(claim) == _in_order(source):
        return True
    if not found and set(re.findall(r"\d+", claim)) - set(re.findall(r"\d+", source)):
        return False  # Twins may differ only in the provision that they cite.
    if chances is None or len(source) + len(claim) > LONGEST_PAIR:
        return False
    return (await chances(source, claim))["entailment"] >= MIN_ENTAILMENT


def _in_order(text: str) -> list[str]:
    """With the little words too, since "before" is not "after"."""
    text = re.sub(r"\b(?:must|shall|will|the|an?|at least|we)\b|^\W*\w{1,3}[.)] ", " ", fold(text))
    return [*re.findall(r"[a-z]+|\d+", text), *korean_words(text)]


def _is_far(point: Point, match: Match) -> bool:
    if is_korean(point.query) != is_korean(match.excerpt.text):  # Only vectors can compare them.
        return (match.meaning or 1) < FAR_MEANING_IN_TRANSLATION
    return (match.meaning or 0) < FAR_MEANING and match.words < FAR_WORDS
