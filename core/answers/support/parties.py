"""A Korean sentence that gives a deed to another party than its source does."""

import re
from collections.abc import Sequence

from core.answers.support.premises import Premise
from core.answers.support.text import sentences
from core.answers.support.verdicts import Support, unsupported

# Only active verbs, since the subject of 통지받다 or of 폐기되다 is not who does it.
_DEED = re.compile(r"([가-힣]{2})(?:[하해합한할함했]|(?<![다요])(?=\W*$))")
# 하는, 있는 and 에는 end like a topic, but are none.
_SUBJECT = re.compile(r"(?<![가-힣])([가-힣]{2,}?)(?<![하되있없않받에서로])([은는이가]) ")
_END_OF_CLAUSE = re.compile(
    r"(?:면|경우|때|[ ,]시|후|뒤|하여|해서|므로|지만|[고며](?=,))[에는]*,? "
)
# What is done to a thing may have the thing as its topic, so the subject must be somebody.
_NAMES_A_PARTY = re.compile(r"(?:..(?<![일숫문글이투])자|기관|회사)$")
_AS_A_PARTY = r"(?:에게|[을를] 통[해하]|으?로부터)"


def check_parties(claim: str, premises: Sequence[Premise]) -> Support | None:
    deeds = list(_DEED.finditer(re.sub(r"[어여아]?야 [하합한함]\w*", "", claim)))
    if not deeds:
        return None
    verb = deeds[-1][1]
    said = _doers(claim[: claim.rfind(verb)])
    doers = [
        doer
        for premise in premises
        for sentence in sentences(premise.quoted)
        for deed in _DEED.finditer(sentence)
        if deed[1] == verb
        for doer in _doers(sentence[: deed.start()])
    ]
    if not (said and doers) or any(s in d or d in s for s in said for d in doers):
        return None
    party, page = said[-1], "\n".join(premise.page for premise in premises)
    # Two words in one sentence are two parties, and not two names for one.
    is_another = any(party in line and doers[0] in line for line in sentences(page))
    if is_another and (_NAMES_A_PARTY.search(party) or re.search(party + _AS_A_PARTY, page)):
        return unsupported(f'The source says this of "{doers[0]}", not of "{party}".')
    return None


def _doers(before: str) -> list[str]:
    """The sentence's last topic, the subjects of the verb's clause, and those joined to them."""
    topics = [found[1] for found in _SUBJECT.finditer(before) if found[2] in "은는"]
    subjects = [found[1] for found in _SUBJECT.finditer(_END_OF_CLAUSE.split(before)[-1])]
    doers = topics[-1:] + subjects
    joined = (re.findall(rf"([가-힣]{{2,}})(?:[와과]| 및| 또는) (?={d})", before) for d in doers)
    return doers + [party for parties in joined for party in parties]
