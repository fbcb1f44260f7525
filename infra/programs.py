"""Programs from conda-forge, installed once a machine into the cache folder."""

import asyncio
import shutil
from dataclasses import dataclass
from pathlib import Path

import structlog
from filelock import AsyncFileLock

from infra.errors import UserError
from infra.settings import Settings

log = structlog.get_logger()


@dataclass(frozen=True)
class Program:
    name: str
    packages: tuple[str, ...]
    download_mb: int


# The major version is pinned because another one refuses the data folder.
POSTGRES = Program("postgresql-18", ("postgresql=18", "pgvector"), 42)
TESSERACT = Program("tesseract-5", ("tesseract=5",), 220)
RCLONE = Program("rclone-1.73", ("rclone=1.73",), 44)
KOREAN_FONTS = Program("noto-cjk-2.004", ("font-ttf-noto-cjk=2.004",), 180)
# Only its npm is used, to fetch the HWP converter from wherever the user's npm settings say.
NODE = Program("nodejs-24", ("nodejs=24",), 50)


def installed(settings: Settings, program: Program) -> Path | None:
    """The program's folder (with `bin/` inside), if it is whole and usable where it lies."""
    prefix = _prefix(settings, program)
    marker = prefix / ".installed-at"
    # Conda packages have their folder's path written into them, so a moved copy is linked anew.
    return prefix if marker.exists() and marker.read_text() == str(prefix) else None


async def install(settings: Settings, program: Program) -> Path:
    """Return the program's folder, installing it first if need be."""
    if prefix := installed(settings, program):
        return prefix
    prefix = _prefix(settings, program)
    prefix.parent.mkdir(parents=True, exist_ok=True)
    async with AsyncFileLock(f"{prefix}.lock"):
        if not installed(settings, program):
            await asyncio.to_thread(shutil.rmtree, prefix, ignore_errors=True)
            await _install(settings, program, prefix)
            (prefix / ".installed-at").write_text(str(prefix))
    return prefix


def _prefix(settings: Settings, program: Program) -> Path:
    return settings.cache_dir / "programs" / program.name


async def _install(settings: Settings, program: Program, prefix: Path) -> None:
    import rattler

    # With these records and the package cache, a carried-in folder installs without a network.
    saved = prefix.with_name(f"{program.name}.records")
    if settings.offline and not saved.exists():
        raise UserError(f"{program.name} is not in CACHE_DIR, and OFFLINE is set: run `prefetch`")
    records: list[rattler.RepoDataRecord]
    try:
        if saved.exists():
            records = [rattler.PrefixRecord.from_path(path) for path in saved.glob("*.json")]
        else:
            log.info(f"Installing {program.name} from conda-forge ({program.download_mb} MB, once)")
            records = await rattler.solve(
                ["conda-forge"],
                program.packages,
                gateway=rattler.Gateway(cache_dir=settings.cache_dir / "repodata"),
                virtual_packages=rattler.VirtualPackage.detect(),
            )
        packages = settings.cache_dir / "packages"
        await rattler.install(records, prefix, cache_dir=packages, show_progress=False)
    except Exception as error:  # rattler's errors share no base class
        reason = str(error).partition("\n")[0]
        raise UserError(f"Could not install {program.name} from conda-forge: {reason}") from error
    if not saved.exists():
        copy = shutil.copytree(prefix / "conda-meta", prefix / "records")
        Path(copy).rename(saved)
