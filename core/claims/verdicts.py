"""What is put to the check, and what comes back."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from core.answers.answer import Passage, Related, Status
from core.whole.units import Stretch

Fault = Literal["contradicted", "unsupported", "incomplete"]


@dataclass(frozen=True)
class CitedClaim:
    text: str
    quotations: Sequence[Passage] = ()
    """If there are none, the judge looks for some among `Case.shown`."""
    under: str = ""
    """The heading or lead-in above it, which may be its subject."""
    calculations: Sequence[str] = ()
    """As its writer declares them, such as `40 - 30`."""


@dataclass(frozen=True)
class Case:
    """What the claims of one check have in common."""

    question: str = ""
    """Its facts may be premises of a claim. It is never the source of a rule."""
    earlier: str = ""
    """The question before it."""
    answer: str = ""
    """The text that the claims were cut from."""
    shown: Sequence[Passage] = ()
    """The passages that the writer was given."""
    facts: Sequence[str] = ()
    """What tools returned besides passages."""
    is_over_budget: bool = False
    """The chat model may not be asked."""
    provisions: Sequence[Stretch] = ()
    """The cited provisions in full, and what they depend on."""
    related_to: Callable[[Sequence[Passage]], Awaitable[Sequence[Related]]] | None = None
    """What some quotations depend on, for a judge that takes one claim at a time."""


@dataclass(frozen=True)
class Verdict:
    status: Status
    quotations: Sequence[Passage] = ()
    """What bears the claim out or, if it is not checked, what to compare it with."""
    reason: str = ""
    """Why it is not checked, in English. A chat model's words are untrusted text."""
    fault: Fault | None = None
    """Set if it is doubted: the source says otherwise, does not say it, or says more."""
    calculations: Sequence[str] = ()
    """Those that the judge relied on, where the writer declared none."""
    is_calculated: bool = False
    """A figure in it is not printed, and code worked it out again."""
    is_applied: bool = False
    """It applies a cited rule to facts that the asker gave."""
    is_from_tool: bool = False
    is_conclusion: bool = False
    """It is the yes, no or other conclusion that the question asks for."""


def doubted(fault: Fault, reason: str, quotations: Sequence[Passage] = ()) -> Verdict:
    return Verdict("doubted", quotations, reason, fault)


def unchecked(reason: str, quotations: Sequence[Passage] = ()) -> Verdict:
    return Verdict("unchecked", quotations, reason)
