"""Connecting to PostgreSQL and bringing it up to date."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import asyncpg
from pydantic_core import to_json

from mostrador.domain.business import Business
from mostrador.domain.business_file import is_sample
from mostrador.domain.errors import BadInput, Unavailable

MIGRATIONS = Path(__file__).parent / "migrations"

if TYPE_CHECKING:
    Pool = asyncpg.Pool[asyncpg.Record]
    Connection = (
        asyncpg.Connection[asyncpg.Record] | asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
    )
else:
    Pool, Connection = asyncpg.Pool, asyncpg.Connection
Database = Pool | Connection
"""For a query that may stand alone or be part of a transaction."""

OUTAGES = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.TransactionRollbackError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
"""What waiting may cure."""


def connection_options(url: str) -> dict[str, Any]:
    """Hosted providers put options in their URLs that asyncpg would pass on to the server."""
    parts = urlsplit(url)
    query = dict(parse_qsl(parts.query))
    query.pop("channel_binding", None)
    pooled = query.pop("pgbouncer", "") == "true"
    dsn = f"{parts.scheme}://{parts.netloc}{parts.path}?{urlencode(query)}"
    return {"dsn": dsn, "timeout": 5, "statement_cache_size": 0 if pooled else 256}


async def _speak_json(connection: Connection) -> None:
    await connection.set_type_codec(
        "jsonb", schema="pg_catalog", encoder=lambda v: to_json(v).decode(), decoder=json.loads
    )


async def _nothing_to_reset(_: Connection) -> None:
    """We keep no session state, so a release needs no round trip."""


async def open_pool(url: str, size: int = 8) -> Pool:
    try:
        return await asyncpg.create_pool(
            **connection_options(url),
            min_size=1,
            max_size=size,
            init=_speak_json,
            reset=_nothing_to_reset,
        )
    except (ValueError, asyncpg.InvalidAuthorizationSpecificationError) as error:
        raise BadInput(f"The database address was not accepted: {error}") from None
    except (*OUTAGES, asyncpg.InvalidCatalogNameError) as error:
        where = urlsplit(url).netloc.rpartition("@")[2]
        raise Unavailable(
            f"PostgreSQL at {where} is not answering ({error}). Is `mostrador up` running?"
        ) from None


@asynccontextmanager
async def transaction(pool: Pool) -> AsyncIterator[Connection]:
    async with pool.acquire() as connection, connection.transaction():
        yield connection


async def lock(db: Database, name: str) -> None:
    """Waits for whoever holds this name, and holds it to the end of the transaction."""
    await db.execute("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", name)


async def prepare(pool: Pool, business: Business) -> None:
    """Applies what is missing, all or nothing. Any number of processes may call it at once."""
    async with transaction(pool) as db:
        await lock(db, "migrations")
        await _migrate(db)
        is_new = await db.fetchval(
            "INSERT INTO business (id) VALUES ($1) ON CONFLICT DO NOTHING RETURNING true",
            business.id,
        )
        if (owner := await db.fetchval("SELECT id FROM business")) != business.id:
            raise BadInput(f"This database holds {owner!r}. Give {business.id!r} one of its own.")
        if is_new and is_sample(business):
            await load_samples(db, business)


async def _migrate(db: Connection) -> None:
    await db.execute("CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY)")
    applied = {row["name"] for row in await db.fetch("SELECT name FROM migrations")}
    files = {file.stem: file for file in MIGRATIONS.glob("*.sql")}
    if newer := applied - files.keys():
        raise BadInput(f"A newer Mostrador wrote this database ({max(newer)}). Upgrade first.")
    for name in sorted(files.keys() - applied):
        try:
            await db.execute(files[name].read_text(encoding="utf-8"))
        except asyncpg.DuplicateTableError as error:
            raise BadInput(
                f"Mostrador needs a database of its own, and in this one {error}. To use a "
                "shop's table, map it under `orders_table` in the business file."
            ) from None
        await db.execute("INSERT INTO migrations VALUES ($1)", name)


async def load_samples(db: Connection, business: Business) -> None:
    """Runs the folder's `samples.sql`, if any, inside the caller's transaction."""
    if (samples := business.folder / "samples.sql").exists():
        await db.execute("SELECT set_config('TimeZone', $1, true)", business.time_zone.key)
        await db.execute(samples.read_text(encoding="utf-8"))
