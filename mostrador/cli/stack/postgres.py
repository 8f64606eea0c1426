"""The embedded PostgreSQL."""

import os
import shutil
import signal
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import quote

import asyncpg
import psutil

from mostrador.cli.stack.home import DATABASE_PASSWORD, Home
from mostrador.cli.stack.ports import LOOPBACK
from mostrador.cli.stack.process import Process, kill_all, run
from mostrador.domain.errors import Unavailable

USER = "mostrador"
NOBODY = 65534
OPTIONS = {
    "listen_addresses": LOOPBACK,
    "unix_socket_directories": "",
    "max_connections": 200,
    "timezone": "UTC",
    # The details of an error quote the row, and rows hold customers' text.
    "log_error_verbosity": "terse",
}


class Postgres:
    def __init__(self, home: Home, programs: Path, port: int) -> None:
        self._home = home
        self._programs = programs
        self._port = port
        self._password = home.secrets()[DATABASE_PASSWORD]
        options = [f"--{name}={value}" for name, value in OPTIONS.items()]
        self.process = Process(
            "postgres",
            [*_not_as_root(), programs / "postgres", "-D", home.postgres, f"-p{port}", *options],
            home.server_environment(),
            home.log("postgres"),
            is_ready=self._is_ready,
            prepare=self._prepare,
            stop_signal=signal.SIGINT,  # SIGTERM would wait for every client to leave.
        )

    def url(self, database: str) -> str:
        return f"postgresql://{USER}:{self._password}@{LOOPBACK}:{self._port}/{quote(database)}"

    async def create(self, database: str) -> None:
        """Unless it exists."""
        if database not in await self.databases():
            quoted = database.replace('"', '""')
            with suppress(asyncpg.DuplicateDatabaseError, asyncpg.UniqueViolationError):
                await self._query(f'CREATE DATABASE "{quoted}"')

    async def databases(self) -> list[str]:
        rows = await self._query(
            "SELECT datname FROM pg_database WHERE NOT datistemplate AND datname <> 'postgres'"
        )
        return [row["datname"] for row in rows]

    async def dump(self, database: str, file: Path) -> None:
        options = ("--format=custom", f"--file={file}")
        await self._run_client("pg_dump", database, *options, purpose=f"copy {database}")

    async def load(self, dump: Path) -> None:
        """Creates the database that the dump names."""
        options = ("--dbname=postgres", "--create", "--exit-on-error", str(dump))
        await self._run_client("pg_restore", "postgres", *options, purpose="load a database")

    async def _run_client(self, program: str, database: str, *options: str, purpose: str) -> None:
        # Not as a URL among the arguments, where every user of the machine could read the password.
        address = {
            "PGHOST": LOOPBACK,
            "PGPORT": str(self._port),
            "PGUSER": USER,
            "PGPASSWORD": self._password,
            "PGDATABASE": database,
        }
        await run(self._programs / program, *options, environment=address, purpose=purpose)

    async def _query(self, sql: str) -> list[asyncpg.Record]:
        connection = await asyncpg.connect(self.url("postgres"), ssl=False)
        try:
            return await connection.fetch(sql)
        finally:
            await connection.close()

    async def _is_ready(self) -> bool:
        try:
            await self._query("SELECT")
        except asyncpg.InvalidPasswordError:
            raise Unavailable(
                f"The database in {self._home.postgres} does not accept the password in "
                f"{self._home.secrets_file}. Put the original file back."
            ) from None
        except (OSError, asyncpg.CannotConnectNowError, asyncpg.PostgresConnectionError):
            return False
        return True

    async def _prepare(self) -> None:
        data = self._home.postgres
        if not data.exists():
            await self._initialise(data)
        # After a crash: backends may linger, and the recorded pid may be another program's by now.
        await kill_all(_working_in(data.resolve()))
        (data / "postmaster.pid").unlink(missing_ok=True)

    async def _initialise(self, data: Path) -> None:
        draft = data.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        with NamedTemporaryFile("w", dir=self._home.folder) as password:
            print(self._password, file=password, flush=True)
            await run(
                *_not_as_root(),
                self._programs / "initdb",
                f"--pgdata={draft}",
                f"--username={USER}",
                f"--pwfile={password.name}",
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--locale-provider=builtin",
                "--builtin-locale=C.UTF-8",
                environment=self._home.server_environment() | {"TZ": "UTC"},
                purpose="create the database",
            )
        draft.rename(data)


def _working_in(data: Path) -> list[psutil.Process]:
    return [
        process
        for process in psutil.process_iter(["name", "cwd"])
        if process.info == {"name": "postgres", "cwd": str(data)}
    ]


def _not_as_root() -> list[str]:
    """PostgreSQL refuses root, and root's folders are closed to other users.

    So it runs as `nobody` and keeps one of root's powers, that of passing file permissions.
    Containers grant this by default, unlike user namespaces.
    """
    if os.geteuid() != 0:
        return []
    if not (setpriv := shutil.which("setpriv")):
        raise Unavailable(
            "PostgreSQL does not run as root. Run Mostrador as another user, "
            "or install `setpriv` (part of util-linux)."
        )
    return [
        setpriv,
        f"--reuid={NOBODY}",
        f"--regid={NOBODY}",
        "--clear-groups",
        "--inh-caps=+dac_override",
        "--ambient-caps=+dac_override",
        "--securebits=+no_setuid_fixup",  # Or access(2) would overlook the capability.
        "--no-new-privs",
    ]
