"""What a check says about a claim."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["follows", "conflicts", "unsupported"]


@dataclass(frozen=True)
class Support:
    verdict: Verdict
    """`conflicts` if the source says otherwise, and `unsupported` if it does not say."""
    reason: str = ""
    """Why the claim does not follow, in English, for the model that repairs it."""
    calculated: bool = False
    """A figure in the claim is not printed in the source, but code worked it out from there."""
    complete: bool = True
    """False if only rules were applied, because the model is off, missing or loading."""


def conflict(reason: str) -> Support:
    return Support("conflicts", reason)


def unsupported(reason: str) -> Support:
    return Support("unsupported", reason)
