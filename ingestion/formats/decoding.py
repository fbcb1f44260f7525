"""From bytes to text."""

import charset_normalizer

from ingestion.refusals import RefusedError

# What Korean and Western systems save. Given every encoding, short Korean text passes for Chinese.
ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]


def decode(content: bytes) -> str:
    match = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS).best()
    if match is None:
        raise RefusedError("encoding")
    return str(match)
