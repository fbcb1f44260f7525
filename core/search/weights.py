"""Every number that steers the order of results, and where it comes from.

`python -m benchmarks.retrieval_fit` fits FITTED and RERANKER, and reports how they do on a set
that was left out. The rest were set by hand, for the reason that stands beside each.
"""

from operator import mul
from typing import NamedTuple


class Signals(NamedTuple):
    """What speaks for a window of a page. Its score is the sum of each signal times its weight."""

    keywords: float = 0
    """The page's BM25 score, as a share of the best page's."""
    document: float = 0
    """The logarithm of how likely it is that the question is about this document."""
    meaning: float = 0
    """How near the page's nearest vector is, from 0 to 1."""
    meaning_alone: float = 0
    """The same, times the share of the question that keywords cannot find, as across languages."""
    coverage: float = 0
    """The share of the question's terms, by worth, that the window or its headings have."""
    single_words: float = 0
    """The same, leaving out pairs of words, which a rewording seldom keeps."""
    figures: float = 0
    """If the question asks for an amount: how much of the page is figures."""
    rows: float = 0
    """If it asks for an amount: how much of the page is a table."""
    length: float = 0
    """The logarithm of the page's length."""
    not_content: float = 0
    """1 on a table of contents or a revision history."""
    definition: float = 0
    """It defines the X of "What is X?"."""
    named_page: float = 0
    """The question names the page by its number."""
    named_part: float = 0
    """It begins the article, figure or section that the question names, or explains its code."""
    old_ground: float = 0
    """1 if it fits only the question before a follow-up."""
    no_figure: float = 0
    """1 if the question asks for a period or a sum of money, and the window has none."""

    def score(self, weights: "Signals") -> float:
        return float(sum(map(mul, self, weights)))


# A score is in log-odds: one more point makes a page e times as likely to be the right one.
FITTED = {
    "keywords": 3.7,
    "document": 1.1,
    "meaning": 2.3,
    "meaning_alone": 1.5,
    "coverage": 3.1,
    "single_words": 3.6,
    "rows": 1.5,
    "figures": 1.8,
    "length": -0.2,
}
# The question sets have too few such questions to fit these. Each is large enough to decide.
BY_HAND = {
    "definition": 9.0,
    "named_page": 9.0,
    "named_part": 9.0,
    "old_ground": -8.0,
    "not_content": -2.0,
    "no_figure": -3.5,
}
WEIGHTS = Signals(**FITTED, **BY_HAND)
RERANKER = 0.4
"""What one unit of the reranker's log-odds adds."""

# How much a match counts in each field of the index, beside one in the page's text.
FIELD_WEIGHTS = {"text": 1.0, "headings": 0.4, "labels": 0.25}
# Two neighbouring words of the question in a heading name the very section.
PAIR_IN_HEADING = 2.0


class TERMS:
    """What a term of the question counts, beside a plain word's 1."""

    identifier = 1.5
    word_pair = 0.5
    korean_word = 0.5  # its character pairs count as well
    grammar = 0.5  # character pairs that take in a particle or an ending
    background = 0.6  # outside the sentence that asks, or in the question before a follow-up
    pasted = 0.15  # in a log or code
    names_the_document = 0.2
    in_headings = 0.7  # where only the headings above a window have it


class NAMES:
    """How a question picks documents by their names."""

    clearly = 0.5  # a word that names a document more surely than this says little about the page
    year = 2.0  # this and the next two are log-odds that tell namesakes apart
    earlier_year = 1.0
    other_word = 0.3
    likely = 0.15  # less likely documents are searched only if the others cannot fill the results


class DEFINITIONS:
    """How much of the `definition` signal a page gets."""

    by_strength = (0.3, 0.7, 0.8, 1.0)  # in the order of definitions.Strength
    other_case = 0.5


class CODES:
    """The `named_part` signal of a line that has the question's code. A section gets 1."""

    leads = 0.5
    elsewhere = 0.35


class LABELS:
    """The `named_part` signal of an article or a figure that the question names."""

    usual_words = 8  # a longer question is more about its own words than about that place


class TRUST:
    """How a hosted embedder's trial (embedder_trial.py) becomes its share of `meaning`."""

    weak_share = 0.5  # about what paraphrase-multilingual-MiniLM-L12-v2 finds
    local_share = 0.8  # about what the local embedder finds, whose trust is 1
    least = 0.02  # enough to order pages that nothing else tells apart
    untried = 0.2  # in a library that is too small for the trial
    most = 2.0


class READING:
    """Which windows the reranker reads, and when it stops."""

    nearness = 2.0  # vectors are better at proposing a window than at judging it
    second_window = 0.8  # another page's best window comes before this page's next
    clear_lead = 3.0  # the best page leads by so much that the reranker would not change it
    usual_windows = 4  # it reads more only while none of them seems to answer
    answers = 0.0  # even odds


class CONFIDENCE:
    """When quote mode calls its match weak."""

    log_odds = -4.2
    log_odds_alone = -2.0  # across languages, or with no word in common
    log_odds_with_unknown_name = 0.0  # even odds
    coverage = 0.14  # without the reranker, the words must do
    named_part = 0.3  # more than this, and the window is the very thing that was named
    follow_up = 0.5  # the share of a follow-up's own words that must be found


class QUOTING:
    """What quote mode shows beside the best window."""

    margin = 4.0  # a window that scores this much below the best only distracts
    whole_coverage = 0.7  # a window with this much of the question needs no lesser ones beside it
    other_row = 0.3  # of the best row's worth, in words that the best row lacks
    beyond = (
        0.3  # of the worth of what stands before the next heading, in words that only follow it
    )
