"""Telling whether a cached model is still as it was when it was fetched.

Damage in the middle of the weights does not stop a model from loading. It only makes it wrong.
"""

import hashlib
from pathlib import Path

CHECKSUMS = "checksums.txt"


def record(folder: Path) -> None:
    (folder / CHECKSUMS).write_bytes(_listing(folder, _file_names(folder)))


def is_intact(folder: Path) -> bool | None:
    """None for a folder without checksums, such as one that the first release made."""
    if not (folder / CHECKSUMS).exists():
        return None
    recorded = (folder / CHECKSUMS).read_bytes()
    # Only the recorded files count, because copying a folder can add others, such as .DS_Store.
    names = [name for name in _file_names(folder) if f"  {name}\n".encode() in recorded]
    return bool(names) and recorded == _listing(folder, names)


def _file_names(folder: Path) -> list[str]:
    return sorted(p.name for p in folder.iterdir() if p.is_file() and p.name != CHECKSUMS)


def _listing(folder: Path, names: list[str]) -> bytes:
    """In the format that `sha256sum --check` reads."""
    lines = []
    for name in names:
        with (folder / name).open("rb") as file:
            lines.append(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {name}\n")
    return "".join(lines).encode()
