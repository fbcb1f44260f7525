"""Keeping enough of the disk free to go on answering."""

import asyncio
import os
import shutil
from itertools import repeat
from pathlib import Path

from infra.errors import UserError

# Postgres and the keyword index need this much to record questions and to stay sound.
RESERVE_BYTES = 128 * 2**20
# A file takes room for itself, its rendition, its pages and the database's log of them.
ROOM_FOR_EACH_BYTE = 4
SPARE_FILE, SPARE_BYTES = "spare-room", 64 * 2**20
# Postgres adds to its log in files of 16 MB, and stops if one does not fit.
LAST_BYTES = 32 * 2**20


class DiskFullError(UserError):
    def __str__(self) -> str:
        return "the server's disk is full: free some space, and add it again"

    @property
    def phrase(self) -> tuple[str, dict[str, object]]:
        return "refused_disk_full", {}


def is_full(folder: Path, adding_bytes: int = 0) -> bool:
    return _free_bytes(folder) < RESERVE_BYTES + ROOM_FOR_EACH_BYTE * adding_bytes


async def keep_spare_room(folder: Path) -> None:
    """Hold some of the disk in a file, and give it up when another program has taken the rest.

    Postgres cannot record a question on a disk that is full to the last byte.
    """
    spare, free = folder / SPARE_FILE, _free_bytes(folder)
    if free < LAST_BYTES:
        spare.unlink(missing_ok=True)
    elif free > RESERVE_BYTES + 2 * SPARE_BYTES and not spare.exists():
        folder.mkdir(parents=True, exist_ok=True)
        await asyncio.to_thread(_fill, spare)


def _fill(file: Path) -> None:
    with file.open("wb") as spare:
        # Not zeros, which a file system that compresses would store in no room at all.
        spare.writelines(repeat(os.urandom(2**20), SPARE_BYTES // 2**20))


def _free_bytes(folder: Path) -> int:
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    return shutil.disk_usage(existing).free
