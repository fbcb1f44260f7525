"""Tool names that a chat model accepts."""

import hashlib
import re
import unicodedata
from collections.abc import Container

BUILT_IN_NAMES = frozenset(
    {
        "search_documents",
        "read_pages",
        "show_page",
        "list_documents",
        "show_changes",
        "current_time",
        "read_outline",
        "read_section",
        "read_tables",
        "find_occurrences",
        "read_changes",
        "look_at_page",
    }
)
_MAX_LENGTH = 64


def tool_name(wanted: str, taken: Container[str] = ()) -> str:
    """`wanted` if it will do, else the nearest name that will.

    The name is the same at every start, because a call that awaits confirmation is stored by it.
    """
    wanted = unicodedata.normalize("NFC", wanted)
    stem = re.sub(r"[^A-Za-z0-9_-]+", "_", wanted)
    if stem == wanted and len(stem) <= _MAX_LENGTH and stem not in taken:
        return wanted
    suffix = f"_{hashlib.sha256(wanted.encode()).hexdigest()[:6]}"
    return (stem.strip("_") or "plugin")[: _MAX_LENGTH - len(suffix)] + suffix
