"""Programs from conda-forge, installed once a machine into the cache folder."""

import asyncio
import hashlib
import os
import shutil
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

import structlog
from filelock import AsyncFileLock

from infra.errors import UserError
from infra.settings import Settings

log = structlog.get_logger()


@dataclass(frozen=True)
class NpmPackage:
    release: str
    sha256: str


@dataclass(frozen=True)
class Program:
    name: str
    packages: tuple[str, ...]
    download_mb: int
    npm: NpmPackage | None = None
    """Unpacked into `package/` in the program's folder. None of its scripts is run."""


# The major version is pinned because another one refuses the data folder.
POSTGRES = Program("postgresql-18", ("postgresql=18", "pgvector"), 42)
TESSERACT = Program("tesseract-5", ("tesseract=5",), 220)
# Not pinned: later releases mend leaks of credentials, and keep up with the drives' sign-in.
RCLONE = Program("rclone-1", ("rclone>=1.73,<2",), 44)
# The HWP converter is WebAssembly, which its makers publish for Node.js.
RHWP = Program(
    "rhwp-0.8.6",
    ("nodejs=24",),
    55,
    NpmPackage(
        "@rhwp/core@0.8.6", "4e1f5aeceed38f72cade226b291977f35a9bf76da0f4f4138d1ae5113f6b1933"
    ),
)
CONVERTERS = (RHWP,)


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
            if program.npm:
                await asyncio.to_thread(_unpack, settings, program.npm, prefix)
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
                [settings.conda_channel],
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


def _unpack(settings: Settings, package: NpmPackage, prefix: Path) -> None:
    saved = settings.cache_dir / "packages" / f"{package.sha256}.tgz"
    if not saved.exists():
        if settings.offline:
            raise UserError(
                f"{package.release} is not in CACHE_DIR, and OFFLINE is set: run `prefetch`"
            )
        _fetch_with_npm(package, prefix).replace(saved)
    with tarfile.open(saved) as archive:
        archive.extractall(prefix, filter="data")


def _fetch_with_npm(package: NpmPackage, prefix: Path) -> Path:
    """npm knows where packages are, and follows the user's own registry and proxy settings."""
    path = os.pathsep.join([str(prefix / "bin"), os.environ.get("PATH", os.defpath)])
    # npm heeds neither of the variables by which Python is told of a private CA.
    bundle = os.environ.get("SSL_CERT_FILE") or os.environ.get("REQUESTS_CA_BUNDLE")
    trusted = {"NODE_EXTRA_CA_CERTS": bundle} if bundle else {}
    options = ["--ignore-scripts", "--loglevel=error", f"--cache={prefix / 'npm-cache'}"]
    result = subprocess.run(
        [prefix / "bin" / "npm", "pack", package.release, *options],
        cwd=prefix,
        env={**trusted, **os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if result.returncode:
        reason = result.stderr.strip().partition("\n")[0]
        raise UserError(f"Could not fetch {package.release} with npm: {reason}")
    file = prefix / result.stdout.split()[-1]
    if hashlib.sha256(file.read_bytes()).hexdigest() != package.sha256:
        raise UserError(f"{package.release} was fetched, but its checksum is not the pinned one")
    return file
