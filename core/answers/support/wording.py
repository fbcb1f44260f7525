"""Slips that change few words, and that an entailment model therefore tends to miss."""

import re
from collections.abc import Sequence
from itertools import combinations, permutations

from core.answers.support.premises import Premise
from core.answers.support.text import holds, is_korean, is_negated, sentences, words
from core.answers.support.verdicts import Support, conflict, unsupported

_VERB = r" (?:also |then |be )*(?!not\b|only\b)([a-z]+)"
_MUST_DO = re.compile(
    rf"\b(?:must|shall|ha(?:s|ve) to|needs? to|(?<!not )required to){_VERB}"
    r"|([가-힣]{2})(?:하여|해|되어|돼)야",
    re.IGNORECASE,
)
_MAY_DO = re.compile(
    rf"\b(?:may|can|(?:allowed|permitted|free) to){_VERB}"
    r"|([가-힣]{2})(?:[할될] 수 ?도? ?있|해도 [되된됩])",
    re.IGNORECASE,
)
_ADVISED = re.compile(r"\b(?:recommend|encourag|advis)\w+|권고|권장|바람직", re.IGNORECASE)
_SUGGESTED = re.compile(
    r"\b(?:should|ought|suggest|prefer|best|better|ideal|please|tip|advice|urge)|좋|추천|권[하한합유]",
    re.IGNORECASE,
)
_BANNED = re.compile(r"\b(?:must|shall|may) (?:not|never)\b|(?:서는|면) (?:안|아니) ?[되된됨됩]")
_MUST = re.compile(
    r"\b(?:must|shall|ha(?:s|ve) to|needs? to|requir\w+|mandatory|obliged)\b"
    r"|[어여아해돼려켜쳐춰줘꿔]야|필수|의무|반드시",
    re.IGNORECASE,
)
_MAY = re.compile(r"\b(?:may|optional\w*)\b(?! not\b| only| \d)|수 ?도? ?있|도 [되된됩]")
_LIMIT = re.compile(
    r"\b(?:only|within|until|if|after|before)\b|[에때우야]만|이내|까지|한하여|경우", re.I
)
_EXCEPTION = re.compile(
    r"\b(?:except|unless|excluding|other than|apart from|however|but not|exempt\w*|not apply)\b"
    r"|(?<![가-힣])(?:다만|단,)|제외|예외(?! ?없)|아니하다",
    re.IGNORECASE,
)
_UNIVERSAL = re.compile(
    r"\b(?:all|always|every(?:one|body|thing)?|any(?:one|thing)?|never|regardless|whatever"
    r"|without exception)\b(?! (?:\d|day|week|month|year|quarter))"
    r"|모든|모두|항상|언제[나든]|누구[나든]|예외 ?없|무조건|어떤 경우|[상관][관계]없이",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"[a-z][a-z_]*|\d[\d,.]*\d|\d|[가-힣]+")
_PARTICLE = re.compile(r"(?<=..)(?:에게서?|로부터|으로|에서|보다|[은는이가을를의에로와과])$")
_SAME_PARTICLE = {"은": "가", "는": "가", "이": "가", "을": "를", "으로": "로", "과": "와"}
_UNTELLING = frozenset(("a", "an", "the", "s", "각"))
_JOINING = frozenset(("and", "or", "와", "및", "또는"))
_OTHER_CONJUNCTION = {"and": "or", "or": "and", "및": "또는", "또는": "및"}
_OPPOSITE_WORDS = (
    ("before within until", "after"),
    ("increased rose grew", "decreased fell declined"),
    ("including includes included", "excluding excludes excluded"),
    ("전 이전 전에 이전에 전까지 이내 이내에", "후 이후 후에 이후에"),
    ("시작된 시작한 시작", "종료된 종료한 종료 끝난"),
)
_OPPOSITES = {
    word: other.split()
    for pair in _OPPOSITE_WORDS
    for side, other in permutations(pair)
    for word in side.split()
}
_SUBJECT = re.compile(
    r"(?:[Tt]he |An? )?(?P<party>[가-힣]{2,}|[A-Za-z]{3,})"
    r"(?:[은는이가]| must| shall| may) (?P<next>\w+)"
)
# Exchanging two words must mend this many runs of two and three words.
SWAP_GAIN = 4
MAX_SWAP_WORDS = 60


def check_wording(claim: str, premises: Sequence[Premise]) -> Support | None:
    quoted = "\n".join(premise.quoted for premise in premises)
    nearest = _nearest_sentences(claim, quoted)
    return (
        _other_duty(claim, nearest)
        or _weakened(claim, nearest, premises)
        or _dropped_exception(claim, quoted, premises)
        or _swapped(claim, nearest)
        or _opposite(claim, nearest)
        or _both_for_either(claim, nearest)
        or _other_party(claim, nearest, premises)
    )


def _nearest_sentences(claim: str, quoted: str) -> str:
    """The sentence that has most of the claim's words or, if none has many, all of them."""
    wanted = words(claim)
    nearest = max(sentences(quoted), key=lambda s: len(words(s) & wanted), default="")
    is_enough = words(nearest) & wanted == words(quoted) & wanted
    is_clear = is_enough or len(words(nearest) & wanted) > 0.7 * len(wanted)
    return nearest if is_clear and is_korean(claim) == is_korean(quoted) else quoted


def _other_duty(claim: str, quoted: str) -> Support | None:
    """A duty told as a choice, or a choice or a piece of advice told as a duty."""
    must, may = _verbs(_MUST_DO, quoted), _verbs(_MAY_DO, quoted)
    says_must = _MUST.search(claim) and not is_negated(claim)
    is_translated = is_korean(claim) != is_korean(quoted)
    is_free = not (_MUST.search(quoted) or _LIMIT.search(quoted) or is_negated(quoted))
    if says_must and _ADVISED.search(quoted) and is_free and not _ADVISED.search(claim):
        return conflict("The source only recommends this; it does not require it.")
    if (_verbs(_MUST_DO, claim) & (may - must) and not _LIMIT.search(claim)) or (
        says_must and is_translated and is_free and _MAY.search(quoted)
    ):
        return conflict("The source allows this; it does not require it.")
    if _MAY.search(claim) and not (_MUST.search(claim) or is_negated(claim)):
        only_must = _MUST.search(quoted) and not (may or _MAY.search(quoted) or is_negated(quoted))
        if _verbs(_MAY_DO, claim) & (must - may) or (is_translated and only_must):
            return conflict("The source requires this; it is not a choice.")
    return None


def _weakened(claim: str, quoted: str, premises: Sequence[Premise]) -> Support | None:
    """A ban told as a choice, or a plain rule told as advice."""
    if is_negated(claim):
        return None
    is_qualified = _LIMIT.search(claim) or _EXCEPTION.search(quoted) or re.search(r"\d", claim)
    only_bans = _BANNED.search(quoted) and not (_MAY.search(quoted) or _MAY_DO.search(quoted))
    if only_bans and _MAY.search(claim) and not is_qualified:
        return conflict("The source forbids this; it does not allow it.")
    near = "\n".join(f"{premise.quoted}\n{premise.surroundings}" for premise in premises)
    if _ADVISED.search(claim) and not (_ADVISED.search(near) or _SUGGESTED.search(near)):
        return unsupported("The source does not call this a recommendation.")
    return None


def _verbs(pattern: re.Pattern[str], text: str) -> set[str]:
    found = pattern.findall(text)
    return {verb for english, korean in found for verb in ([korean] if korean else words(english))}


def _dropped_exception(claim: str, quoted: str, premises: Sequence[Premise]) -> Support | None:
    """A general rule may be told without its exception, but not as if it had none."""
    if not _UNIVERSAL.search(claim) or _EXCEPTION.search(claim):
        return None
    following = [
        premise.after for premise in premises if _EXCEPTION.match(premise.after.lstrip("("))
    ]
    for sentence in (*sentences(quoted), *following):
        if exception := _EXCEPTION.search(sentence):
            shown = sentence[max(exception.start() - 40, 0) : exception.end() + 80]
            return unsupported(f"The source makes an exception that the claim leaves out: {shown}")
    return None


def _swapped(claim: str, quoted: str) -> Support | None:
    """Two parties or figures in each other's place: exchanged, they read as the source does."""
    said, source = _tokens(claim)[:MAX_SWAP_WORDS], _tokens(quoted)
    runs, telling = _runs(source), words(claim)
    shared = len(_runs(said) & runs)
    movable = [
        (at, token)
        for at, token in enumerate(said)
        if token in source and said.count(token) == 1 and (words(token) & telling)
    ]
    for (i, a), (j, b) in combinations(movable, 2):
        if j - i < 2 or a[0].isdigit() != b[0].isdigit() or _are_listed(said[i + 1 : j]):
            continue
        mended = [*said[:i], b, *said[i + 1 : j], a, *said[j + 1 :]]
        if len(_runs(mended) & runs) - shared >= SWAP_GAIN and _runs(said) & runs <= _runs(mended):
            return conflict(f'The source has "{a}" and "{b}" the other way round.')
    return None


def _opposite(claim: str, quoted: str) -> Support | None:
    """One word of the source has become its opposite, between the same neighbours."""
    if is_negated(claim) != is_negated(quoted):
        return None
    said, runs = [*_tokens(claim), ""], _runs([*_tokens(quoted), ""])
    for left, word, right in zip(said, said[1:], said[2:], strict=False):
        for opposite in _OPPOSITES.get(word, ()):
            if (left, opposite, right) in runs and (left, word, right) not in runs:
                return conflict(f'The source has "{opposite}", not "{word}".')
    return None


def _both_for_either(claim: str, quoted: str) -> Support | None:
    """A duty towards A or B told as one towards both, or the other way round."""
    if not _MUST.search(quoted) or is_negated(quoted) or is_negated(claim):
        return None
    said, runs = _tokens(claim), _runs(_tokens(quoted))
    for left, word, right in zip(said, said[1:], said[2:], strict=False):
        other = _OTHER_CONJUNCTION.get(word, "")
        if other and (left, other, right) in runs and (left, word, right) not in runs:
            return conflict(f'The source has "{other}", not "{word}".')
    return None


def _other_party(claim: str, quoted: str, premises: Sequence[Premise]) -> Support | None:
    """The sentence is given to a party that the page names, but not there."""
    said, source = _SUBJECT.match(claim), _SUBJECT.search(quoted)
    if not (said and source) or said["next"][:2] != source["next"][:2]:
        return None
    party, own = said["party"], source["party"]
    near = "\n".join(f"{premise.quoted}\n{premise.titles}" for premise in premises)
    is_named = any(holds(premise.page, party) for premise in premises)
    if is_named and not holds(near, party) and not holds(claim, own):
        return unsupported(f'The source says this of "{own}", not of "{party}".')
    return None


def _are_listed(between: Sequence[str]) -> bool:
    return len(between) <= 2 and between[-1] in _JOINING


def _tokens(text: str) -> list[str]:
    tokens = []
    for word in _TOKEN.findall(text.lower()):
        if particle := _PARTICLE.search(word):
            tokens += [word[: particle.start()], _SAME_PARTICLE.get(particle[0], particle[0])]
        elif word not in _UNTELLING:
            tokens.append(word)
    return ["", *tokens]


def _runs(tokens: Sequence[str]) -> set[tuple[str, ...]]:
    return {tuple(tokens[at : at + n]) for n in (2, 3) for at in range(len(tokens) - n + 1)}
