"""Noticing damage to the keyword index's files before a search reads them.

Tantivy ends each file with a checksum, but does not check it when it reads. A damaged file
would give wrong results, or end the process.
"""

import json
import struct
import zlib
from pathlib import Path

_PARTS = ("term", "idx", "pos", "fast", "fieldnorm", "store")

Stamp = tuple[Path, int, int]
"""A file, its size and when it was last written."""


def sound_files(folder: Path, known: frozenset[Stamp]) -> frozenset[Stamp] | None:
    """The files of the index, or None if one is missing or damaged. `known` ones are not read."""
    try:
        stamps = frozenset(map(_stamp, _files(folder)))
        return stamps if all(_is_sound(path) for path, _, _ in stamps - known) else None
    except (OSError, ValueError, LookupError, TypeError, struct.error):
        return None


def _files(folder: Path) -> list[Path]:
    files = []
    for segment in json.loads((folder / "meta.json").read_bytes())["segments"]:
        parts = [*_PARTS, f"{segment['deletes']['opstamp']}.del"] if segment["deletes"] else _PARTS
        files += [folder / f"{segment['segment_id'].replace('-', '')}.{part}" for part in parts]
    return files


def _stamp(path: Path) -> Stamp:
    status = path.stat()
    return path, status.st_size, status.st_mtime_ns


def _is_sound(path: Path) -> bool:
    """A file is its content, a footer in JSON, the footer's length and a magic number."""
    data = memoryview(path.read_bytes())
    length, _ = struct.unpack("<II", data[-8:])
    footer = json.loads(bytes(data[-8 - length : -8]))
    return bool(zlib.crc32(data[: -8 - length]) == footer["crc"])
