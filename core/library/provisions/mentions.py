"""What the Korean and the English way of citing have in common."""

from dataclasses import dataclass

from core.library.provisions.tree import Bearing

# A longer range ("제3조부터 제40조까지") is known by its two ends.
MAX_RANGE = 12


@dataclass(frozen=True)
class Mention:
    """A provision that a text names, at `text[start:end]`."""

    start: int
    end: int
    labels: tuple[str, ...]
    """What it may mean, the likeliest first: "(a)" can belong to any list around it."""
    document: str = ""
    bearing: Bearing = "refers"
    is_relative: bool = False
    """It is only a mark, such as "(a)", which may as well number a list within the sentence."""
    word: str = ""
    """What an English number is called, such as "section". Empty if it is said to be this
    document's own."""


def between(first: str, last: str) -> list[str]:
    """The numbers or letters inside a range. Those of 3.1 to 3.4 keep their stem."""
    stem = first.rstrip("0123456789")
    if stem.endswith((".", "-")) and last.startswith(stem):
        return [stem + each for each in between(first[len(stem) :], last[len(stem) :])]
    if first.isdecimal() and last.isdecimal() and int(last) - int(first) <= MAX_RANGE:
        return [str(number) for number in range(int(first) + 1, int(last))]
    is_lettered = len(first + last) == 2 and (first + last).isascii() and first.islower()
    if is_lettered and first != "i":
        return [chr(code) for code in range(ord(first) + 1, ord(last))]
    return []
