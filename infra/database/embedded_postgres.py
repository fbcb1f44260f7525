"""A private Postgres under DATA_DIR, shared by every command that uses that folder."""

import asyncio
import fcntl
import hashlib
import os
import pwd
import shutil
import subprocess
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from filelock import FileLock
from psycopg.conninfo import make_conninfo

from infra import programs
from infra.errors import UserError
from infra.settings import Settings

START_SECONDS = 90


class EmbeddedPostgres:
    def __init__(self, data_dir: Path, programs_dir: Path) -> None:
        self._bin = programs_dir / "bin"
        self._home = data_dir / "postgres"
        self._cluster = self._home / "cluster"
        self._starting = FileLock(data_dir / "postgres.lock")
        # Postgres refuses to run as root, which containers and CI are.
        self._stand_in = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
        # A socket's path is limited to about 100 bytes, so it cannot lie under DATA_DIR.
        digest = hashlib.sha256(bytes(data_dir.resolve())).hexdigest()[:16]
        self._socket_dir = Path("/tmp", f"mydata-bot-{digest}")

    @property
    def dsn(self) -> str:
        socket = str(self._socket_dir)
        return make_conninfo(host=socket, port=5432, user="postgres", dbname="postgres")

    def start(self) -> None:
        """Create and start the server, unless it is running already."""
        with self._starting:
            self._make_private(self._home)
            self._make_private(self._socket_dir)
            self._check_reachable()
            if not self._cluster.exists():
                self._create()
            deadline = time.monotonic() + START_SECONDS
            # After a kill, the old server's children take a moment to let go of the folder.
            while not self._is_ready() and not self._launch():
                if time.monotonic() > deadline:
                    raise UserError(f"Postgres did not start; see {self._home / 'server.log'}")
                time.sleep(0.5)

    def stop_if_last(self, users_lock: int) -> None:
        with self._starting:
            fcntl.flock(users_lock, fcntl.LOCK_UN)
            try:
                fcntl.flock(users_lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return
            self._run("pg_ctl", "stop", "-D", self._cluster, "-m", "fast")
            shutil.rmtree(self._socket_dir, ignore_errors=True)

    def _create(self) -> None:
        # Made beside its place and renamed, so that an interrupted first start is repeated.
        scratch = self._home / "cluster.new"
        shutil.rmtree(scratch, ignore_errors=True)
        locale = ("--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8")
        result = self._run("initdb", scratch, "-U", "postgres", "-A", "trust", "-EUTF8", *locale)
        if result.returncode:
            raise UserError(f"Could not create the database: {' '.join(result.stderr.split())}")
        scratch.rename(self._cluster)

    def _is_ready(self) -> bool:
        return self._run("pg_isready", "-d", self.dsn).returncode == 0

    def _launch(self) -> bool:
        options = f"-h '' -k {self._socket_dir} -p 5432 -c max_connections=200"
        log = self._home / "server.log"
        result = self._run("pg_ctl", "start", "-D", self._cluster, "-l", log, "-o", options)
        return result.returncode == 0

    def _make_private(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, exist_ok=True)
        owner = self._stand_in.pw_uid if self._stand_in else os.geteuid()
        if folder.is_symlink() or folder.stat().st_uid not in (owner, os.geteuid()):
            raise UserError(f"{folder} belongs to another user")
        if self._stand_in:
            os.chown(folder, owner, self._stand_in.pw_gid)

    def _check_reachable(self) -> None:
        for setting, folder in (("DATA_DIR", self._home), ("CACHE_DIR", self._bin)):
            if self._run_as_owner("test", "-x", folder).returncode:
                raise UserError(
                    f"As root, Postgres runs as the user nobody, who cannot reach {folder}: "
                    f"set {setting} to a folder that others may enter, such as one under /var/lib"
                )

    def _run(self, program: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        return self._run_as_owner(self._bin / program, *arguments)

    def _run_as_owner(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        user = self._stand_in
        return subprocess.run(
            command,
            user=user.pw_uid if user else None,
            group=user.pw_gid if user else None,
            extra_groups=[] if user else None,
            cwd="/",
            env={"PATH": os.defpath, "LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )


@asynccontextmanager
async def embedded_postgres(settings: Settings) -> AsyncIterator[EmbeddedPostgres]:
    """Run the server for as long as this or any other process is inside this block."""
    server = EmbeddedPostgres(
        settings.data_dir, await programs.install(settings, programs.POSTGRES)
    )
    settings.data_dir.mkdir(parents=True, exist_ok=True)
    if os.geteuid() == 0 and not any(settings.data_dir.iterdir()):
        # An empty folder handed to us is ours to open to the stand-in user; its parents are not.
        settings.data_dir.chmod(settings.data_dir.stat().st_mode | 0o011)
    # The kernel drops a killed process's lock, so the count of users cannot go stale.
    with (settings.data_dir / "users.lock").open("a") as users:
        await asyncio.to_thread(fcntl.flock, users, fcntl.LOCK_SH)
        try:
            await asyncio.to_thread(server.start)
            yield server
        finally:
            server.stop_if_last(users.fileno())
