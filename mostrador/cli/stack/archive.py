"""A home's data as one zip file, and back."""

import re
import shutil
import sqlite3
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from mostrador.cli.stack.binaries import installed
from mostrador.cli.stack.home import Home
from mostrador.cli.stack.ports import Ports
from mostrador.cli.stack.postgres import Postgres
from mostrador.cli.stack.process import started
from mostrador.domain.errors import BadInput
from mostrador.settings import Settings, read_variables

MARK = b"Mostrador backup, format 1"
MEMBER = re.compile(r"(secrets|ports)\.env|temporal/temporal\.db|mail/mail\.db|\d+\.dump")


async def pack(settings: Settings, file: Path) -> None:
    """Works on a running stack too, because of the order of the copies.

    Temporal first: a history behind the database only repeats steps, which is safe, while one
    ahead of it would skip them. Mail last, so that whatever the database calls sent is there.
    """
    home = Home(settings.home)
    if not home.secrets_file.exists():
        raise BadInput(f"No stack has run in {home.folder}, so there is nothing to back up.")
    if file.exists():
        raise BadInput(f"{file} already exists. Choose another name.")
    with TemporaryDirectory(dir=file.parent, prefix=".mostrador-") as scratch:
        copy = Home(Path(scratch, "home"))
        copy.folder.mkdir()
        _copy_sqlite(home.temporal, copy.temporal)
        if home.postgres.exists() and not settings.database_url:
            async with _postgres(settings) as postgres:
                for number, database in enumerate(await postgres.databases()):
                    await postgres.dump(database, copy.folder / f"{number}.dump")
        _copy_sqlite(home.mail, copy.mail)
        for small in home.secrets_file, home.ports_file:
            if small.exists():
                shutil.copy(small, copy.folder)
        _zip(copy.folder, Path(scratch, "backup.zip")).rename(file)


async def unpack(file: Path, settings: Settings) -> None:
    """Builds the data aside and moves it in at the end, so a failure leaves the home empty."""
    home = Home(settings.home)
    with home.claimed(), TemporaryDirectory(dir=home.folder) as scratch:
        if any(part.exists() for part in _data_of(home)):
            raise BadInput(
                f"{home.folder} already holds data, which a restore never overwrites. "
                "Move that folder away, or set MOSTRADOR_HOME to a new one."
            )
        copy = Home(Path(scratch))
        _unzip(file, copy.folder)
        if dumps := list(copy.folder.glob("*.dump")):
            async with _postgres(settings.changed(home=scratch)) as postgres:
                for dump in dumps:
                    await postgres.load(dump)
        for part in *_data_of(copy), copy.ports_file:
            if part.exists():
                part.rename(home.folder / part.name)


def _data_of(home: Home) -> list[Path]:
    return [home.secrets_file, home.postgres, home.temporal.parent, home.mail.parent]


@asynccontextmanager
async def _postgres(settings: Settings) -> AsyncIterator[Postgres]:
    """That of the running stack, or else one that runs for the occasion."""
    home, programs = Home(settings.home), await installed(settings.cache)
    if home.is_claimed():
        yield Postgres(home, programs, int(read_variables(home.ports_file)["postgres"]))
        return
    with home.claimed(), Ports(settings) as ports:
        postgres = Postgres(home, programs, ports.choose("postgres"))
        async with started(postgres.process):
            yield postgres


def _copy_sqlite(source: Path, target: Path) -> None:
    if source.exists():
        target.parent.mkdir()
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)


def _zip(folder: Path, file: Path) -> Path:
    file.touch(mode=0o600)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.comment = MARK
        for member in filter(Path.is_file, folder.rglob("*")):
            archive.write(member, member.relative_to(folder))
    return file


def _unzip(file: Path, folder: Path) -> None:
    try:
        with ZipFile(file) as archive:
            names = archive.namelist()
            if archive.comment != MARK or not all(map(MEMBER.fullmatch, names)):
                raise BadInput(f"{file} was not made by `mostrador backup`.")
            if (
                sum(member.file_size for member in archive.filelist)
                > shutil.disk_usage(folder).free
            ):
                raise BadInput(f"The disk of {folder.parent} has no room for the data in {file}.")
            archive.extractall(folder)
    except (BadZipFile, zlib.error, EOFError) as error:
        raise BadInput(f"{file} is damaged or is not a backup: {error}.") from None
    for part in folder.iterdir():
        part.chmod(0o700 if part.is_dir() else 0o600)
