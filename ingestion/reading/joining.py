"""Whether a line break stands for a space, for nothing, or for a hyphen that should go.

The document itself is the dictionary: what it writes inside its lines decides at their ends.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import log

from ingestion.reading.layout import MARKER, Fragment

_WORD = re.compile(r"[A-Za-zÀ-ɏ][\wÀ-ɏ]*(?:-[\wÀ-ɏ]+)*", re.ASCII)
_LAST_WORD = re.compile(_WORD.pattern + "$", re.ASCII)
_HANGUL = re.compile("[가-힣]")
_HANGUL_PAIR = re.compile("(?=([가-힣] ?[가-힣]))")
_UNSPACED_SCRIPT = re.compile("[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff60]")
_ADDRESS_SO_FAR = re.compile(r"(?:https?:|www\.|(?<!\S)/)\S*[/_=?&-]$")


class Joiner:
    def __init__(self, fragments: Iterable[Fragment]) -> None:
        self._words: Counter[str] = Counter()
        self._pairs: Counter[str] = Counter()
        endings: Counter[bool] = Counter()
        for fragment in fragments:
            text = fragment.text
            self._words.update(_WORD.findall(text.lower()))
            if not text.isascii():
                self._pairs.update(_HANGUL_PAIR.findall(text))
                if len(text) > 20 and _HANGUL.match(text[-1]):
                    endings[fragment.space_after] += 1
        # Many programs keep the space at which they wrapped; others keep none, or add one always.
        self._spaces_are_kept = endings[True] > 0.2 * endings.total()
        self._spaces_are_added = endings[True] > max(30, 0.97 * endings.total())
        self._firsts: Counter[tuple[str, bool]] = Counter()
        self._seconds: Counter[tuple[str, bool]] = Counter()
        for pair, count in self._pairs.items():
            self._firsts[pair[0], " " in pair] += count
            self._seconds[pair[-1], " " in pair] += count

    def join(self, lines: list[Fragment]) -> tuple[str, list[int]]:
        """The lines as one text, and where each of them begins in it."""
        if not lines:
            return "", []
        text, starts = lines[0].text, [0]
        for line, following in pairwise(lines):
            if self._is_hyphenated(line.text, following.text):
                text = text[:-1]
            elif self._is_spaced(line, following.text):
                text += " "
            starts.append(len(text))
            text += following.text
        return text, starts

    def is_split_identifier(self, head: str, tail: str) -> bool:
        """Whether `tail` is the rest of a name like `snake_case` that did not fit its cell."""
        if "_" not in head + tail or not re.fullmatch(r"[a-z_][a-z\d_]*", tail):
            return False
        if head.endswith("_") or tail.startswith("_") or self._words[(head + tail).lower()]:
            return True
        # A piece of a word is found only where that word was cut.
        stub = len(tail.partition("_")[0]) <= 3 or head[-2:-1] == "_"
        return stub and len(head) >= 15 and self._words[tail] <= 3 * self._words[head.lower()]

    def _is_hyphenated(self, line: str, following: str) -> bool:
        if line[-1] not in "-‐" or not following[0].islower():
            return False
        head, tail = _LAST_WORD.search(line[-40:-1].lower()), _WORD.match(following.lower())
        if not head or not tail or "-" in head[0] + tail[0] or _ADDRESS_SO_FAR.search(line):
            return False
        whole, compound = self._words[head[0] + tail[0]], self._words[f"{head[0]}-{tail[0]}"]
        if whole or compound:
            return whole >= compound
        # Each half was counted once here; two words in their own right keep their hyphen.
        return min(self._words[head[0]], self._words[tail[0]]) < 3

    def _is_spaced(self, line: Fragment, following: str) -> bool:
        last, first = line.text[-1], following[0]
        if _UNSPACED_SCRIPT.match(last) and _UNSPACED_SCRIPT.match(first):
            return False
        if _HANGUL.match(last) and _HANGUL.match(first):
            return self._is_spaced_in_korean(line, first)
        if line.space_after or MARKER.match(following):
            return True
        if (last in "-‐/" and line.text[-2:-1].strip()) or _ADDRESS_SO_FAR.search(line.text):
            return False
        if last in "(·" or first in "),·" or re.match(r"-\d", following):
            return False
        if _HANGUL.search(last + first) and self._spaces_are_kept and len(line.text) > 12:
            return last in ".,"
        return " " in line.text or not self.is_split_identifier(line.text, following)

    def _is_spaced_in_korean(self, line: Fragment, first: str) -> bool:
        """Korean wraps inside words as readily as between them."""
        last = line.text[-1]
        if line.space_after and not self._spaces_are_added:
            return True
        # Log-odds of a space: after this syllable, before that one, and between the two.
        odds = 0.7 * (
            log((self._firsts[last, True] + 0.5) / (self._firsts[last, False] + 0.5))
            + log((self._seconds[first, True] + 0.5) / (self._seconds[first, False] + 0.5))
        )
        odds += 1.5 * log(
            (self._pairs[f"{last} {first}"] + 0.3) / (self._pairs[last + first] + 0.3)
        )
        if self._spaces_are_kept and not self._spaces_are_added:
            # No space was kept, so there was none, unless the writer broke a short line by hand.
            return odds > (6 if len(line.text) > 12 else 0)
        return odds > -1.2
