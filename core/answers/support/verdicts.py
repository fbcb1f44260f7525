"""What a check says about a claim."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["follows", "conflicts", "unsupported"]


@dataclass(frozen=True)
class Support:
    verdict: Verdict
    """`conflicts` if the source says otherwise, and `unsupported` if it does not say."""
    reason: str = ""
    """Why the claim does not follow, in English."""
    calculated: bool = False
    """A figure in the claim is not printed in the source, but code worked it out from there."""
    complete: bool = True
    """False if only rules were applied, because the model is off, missing or loading."""
    advice: str = ""
    """How to mend the claim. It is for the model that repairs it, and people never see it."""


def conflict(reason: str, advice: str = "") -> Support:
    return Support("conflicts", reason, advice=advice)


def unsupported(reason: str, advice: str = "") -> Support:
    return Support("unsupported", reason, advice=advice)
