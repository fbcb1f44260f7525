"""Weights of the first release's search. Today's are in core/search/weights.py."""

ASIDE = 0.6
ANSWERED_ALREADY = 0.4
NAMES_THE_DOCUMENT = 0.2
SPELLED_OUT = 0.7
EARLIER_QUESTION = 0.6
LIKELY = 0.15
COMMON = 0.03
YEAR = 2.0
EARLIER_YEAR = 1.0
DETAIL = 0.3
GRAMMAR = 0.5
KOREAN_WORD = 0.5
WORD_PAIR = 0.5
IDENTIFIER = 1.5
