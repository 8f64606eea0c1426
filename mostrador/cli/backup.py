"""`mostrador backup` and `mostrador restore`."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import asyncpg

from mostrador.cli.stack.archive import pack, unpack
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.settings import Settings


async def backup(file: Path, /) -> None:
    """Save the embedded stack's databases, histories, mail and keys in one file.

    The stack may be running. Example: `mostrador backup monday.zip`

    Parameters
    ----------
    file
        The zip file to create.
    """
    settings = Settings.own()
    with _explained(f"write {file}"):
        await pack(settings, file)
    print(f"Saved {settings.home} in {file}. It holds keys and customers' data: keep it private.")
    if settings.database_url:
        print("The database at MOSTRADOR_DATABASE_URL is NOT in it: back that up with pg_dump.")


async def restore(file: Path, /) -> None:
    """Fill an empty home from a backup.

    Example: `MOSTRADOR_HOME=~/restored mostrador restore monday.zip`

    Parameters
    ----------
    file
        A file made by `mostrador backup`.
    """
    settings = Settings.own()
    with _explained(f"restore {file}"):
        await unpack(file, settings)
    print(f"Restored {file} into {settings.home}. Start it with `mostrador up`.")


@contextmanager
def _explained(action: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"Could not {action}: {error.strerror or error}.") from None
    except (sqlite3.Error, asyncpg.PostgresError) as error:
        raise Unavailable(f"Could not {action}: {error}.") from None
