"""The result of one of `doctor`'s checks."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    name: str
    state: Literal["ok", "off", "failed"]
    detail: str
    remedy: str = ""
    """What mends it, or what turns it on."""
