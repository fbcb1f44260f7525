"""Finding Tesseract, or installing it."""

import asyncio
import shutil
from asyncio.subprocess import PIPE
from pathlib import Path

from infra import programs
from infra.errors import UserError
from infra.settings import OFF, Settings


async def find_tesseract(settings: Settings, *, install: bool) -> Path | None:
    """A Tesseract that has OCR_LANGUAGES: the one on PATH, or else our own from conda-forge.

    With `install` it is fetched if need be, and a UserError says why it cannot be had.
    OCR_LANGUAGES=none switches it off.
    """
    if settings.ocr_languages == (OFF,):
        return None
    on_path = shutil.which("tesseract")
    if on_path and not await _missing_languages(Path(on_path), settings):
        return Path(on_path)
    if install:
        await programs.install(settings, programs.TESSERACT)
    if not (prefix := programs.installed(settings, programs.TESSERACT)):
        return None
    program = prefix / "bin" / "tesseract"
    if missing := await _missing_languages(program, settings):
        raise UserError(f"Tesseract has no language {', '.join(missing)} (OCR_LANGUAGES)")
    return program


async def _missing_languages(program: Path, settings: Settings) -> list[str]:
    process = await asyncio.create_subprocess_exec(
        program, "--list-langs", stdout=PIPE, stderr=PIPE
    )
    listing, _ = await process.communicate()
    # "osd" is what finds which way up a page is.
    return [
        name for name in (*settings.ocr_languages, "osd") if name.encode() not in listing.split()
    ]
