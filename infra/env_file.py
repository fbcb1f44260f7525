"""Finding the lines of `.env` that would otherwise be passed over in silence."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path

from dotenv.parser import parse_stream

# Other keys are left alone, because plugins and compose keep theirs in the same file.
LIKENESS_OF_A_TYPO = 0.85


def doubtful_lines(file: Path, settings: Collection[str]) -> Iterator[str]:
    """A warning for each such line. It never repeats a value, which may be a secret."""
    if not file.is_file():
        return
    with file.open(encoding="utf-8-sig") as stream:
        bindings = list(parse_stream(stream))
    seen: set[str] = set()
    for binding in bindings:
        text = binding.original.string
        blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
        place = f"{file.name}, line {binding.original.line + blank_lines}"
        if binding.error or (binding.key and binding.value is None):
            yield f"{place} is ignored: write it as NAME=value, with any quotation mark closed"
        elif binding.key and (key := binding.key.upper()) not in settings:
            plain = unicodedata.normalize("NFKC", key)
            for meant in difflib.get_close_matches(plain, settings, 1, LIKENESS_OF_A_TYPO):
                yield f"{place} is ignored: there is no setting {binding.key}. Is it {meant}?"
        elif binding.key and binding.value:
            if key in seen:
                yield f"{place} sets {key} again, and the earlier line is ignored"
            seen.add(key)
            if re.search(r"(^|\S)# ", binding.value) and text.rstrip().endswith(binding.value):
                yield f"{place}: the comment is taken as part of {key}. Put a space before its #"
            if any(unicodedata.category(character) == "Cf" for character in binding.value):
                yield f"{place}: {key} holds an invisible character. Type it again"
