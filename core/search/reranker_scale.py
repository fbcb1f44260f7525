"""Putting any reranker's scores on the scale that the weights and thresholds were chosen for.

One model says 0.9 where another says -3. So each scores the same few pairs once, and its scores
are then stretched and shifted until they average what the default model's do.
"""

from dataclasses import dataclass
from statistics import fmean

from infra.models.local_models import Reranker

# English, which every reranker reads: a question, its answer, and a passage that only seems one.
_EXAMPLES = (
    (
        "When does the library close on Sundays?",
        "On Sundays the library is open from ten until four.",
        "The library lends up to twelve books at a time.",
    ),
    (
        "Who approves a trip abroad?",
        "Foreign travel needs the written consent of the head of department.",
        "Receipts from a trip are handed in within a week.",
    ),
    (
        "How much weight can the lift carry?",
        "Passenger lift | rated load 630 kg | 8 persons",
        "The stairs are cleaned every morning.",
    ),
    (
        "Can I get my money back for a damaged parcel?",
        "Goods that arrive broken are refunded in full.",
        "Parcels leave the warehouse on working days.",
    ),
)
# The default model's average log-odds for the answers and for the others.
DEFAULT_ANSWER = 0.9
DEFAULT_OTHER = -6.4


@dataclass(frozen=True)
class RerankerScale:
    answer: float
    other: float

    def to_default(self, log_odds: float) -> float:
        if self.answer <= self.other:  # such a model's verdicts mean nothing
            return DEFAULT_OTHER
        share = (log_odds - self.other) / (self.answer - self.other)
        return DEFAULT_OTHER + share * (DEFAULT_ANSWER - DEFAULT_OTHER)


async def measure_scale(reranker: Reranker) -> RerankerScale:
    if reranker.name in reranker.revisions:
        return RerankerScale(DEFAULT_ANSWER, DEFAULT_OTHER)
    answers = await reranker.score([(question, answer) for question, answer, _ in _EXAMPLES])
    others = await reranker.score([(question, other) for question, _, other in _EXAMPLES])
    return RerankerScale(fmean(answers), fmean(others))
