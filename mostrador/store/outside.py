"""Other people's PostgreSQL databases, which the business file names."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import date, datetime
from decimal import Decimal
from functools import partial
from uuid import UUID
from zoneinfo import ZoneInfo

import asyncpg

from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.declared.placeholders import numbered, secret
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.store.database import OUTAGES, Connection, Pool, connection_options

CONNECTIONS = 4
MOST_ROWS = 200


class OutsideDatabases:
    """Errors are Unavailable where waiting may help, else BadInput. Neither holds a value."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = environment
        self._pools: dict[str, Pool] = {}

    @asynccontextmanager
    async def session(
        self, variable: str, business: Business, seconds: float, *, readonly: bool = True
    ) -> AsyncIterator[Connection]:
        """One transaction. Its settings end with it, as a pooler in between requires."""
        try:
            async with asyncio.timeout(seconds):
                pool = await self._pool(variable)
                async with pool.acquire() as db, db.transaction(readonly=readonly):
                    await db.execute(
                        """SELECT set_config('statement_timeout', $1, true),
                                  set_config('TimeZone', $2, true)""",
                        *(str(max(1, int(seconds * 1000))), business.time_zone.key),
                    )
                    yield db
        except (asyncpg.ClientConfigurationError, ValueError):
            raise BadInput(f"{variable} is not a postgresql:// address.") from None
        except OUTAGES as error:
            why = type(error).__name__
            raise Unavailable(f"The database in {variable} is not answering ({why}).") from None
        except asyncpg.DataError as error:
            raise BadInput(f"The query failed on its data ({type(error).__name__}).") from None
        except asyncpg.PostgresError as error:
            raise BadInput(f"The database in {variable} says: {error.args[0]}.") from None

    async def close(self) -> None:
        while self._pools:
            self._pools.popitem()[1].terminate()

    async def _pool(self, variable: str) -> Pool:
        if variable not in self._pools:
            options = connection_options(secret(variable, self._environment))
            # It connects only when used. No cache: the owner may alter a table while we run.
            options["statement_cache_size"] = 0
            self._pools[variable] = await asyncpg.create_pool(
                **options, min_size=0, max_size=CONNECTIONS
            )
        return self._pools[variable]


async def fetch(db: Connection, query: str, values: Facts) -> list[Facts]:
    """Binds each `:name` as the type that its place wants. One that cannot be matches nothing."""
    text, names = numbered(query)
    statement, zone = await db.prepare(text), db.get_settings().TimeZone
    try:
        bound = [
            _fitted(values.get(name), parameter.name.removesuffix("[]"), zone)
            for name, parameter in zip(names, statement.get_parameters(), strict=True)
        ]
    except (ValueError, ArithmeticError):
        return []
    cursor = await statement.cursor(*bound)
    return [dict(row) for row in await cursor.fetch(MOST_ROWS)]


async def columns_of(db: Connection, query: str) -> dict[str, str]:
    """The name and type of each column that the query would give, without running it."""
    statement = await db.prepare(numbered(query)[0])
    return {column.name: column.type.name for column in statement.get_attributes()}


def _integer(bits: int, text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,19}", text) or not -(2**bits) <= int(text) < 2**bits:
        raise ValueError("out of range")
    return int(text)


_READERS: dict[str, Callable[[str], object]] = {
    **{f"int{size}": partial(_integer, size * 8 - 1) for size in (2, 4, 8)},
    **dict.fromkeys(("float4", "float8"), float),
    "timestamp": datetime.fromisoformat,
    "numeric": Decimal,
    "date": date.fromisoformat,
    "uuid": UUID,
    "bool": lambda text: text.lower() == "true",
}


def _fitted(value: object, kind: str, zone: str) -> object:
    if value is None:
        return None
    if kind == "timestamptz":
        moment = datetime.fromisoformat(str(value))
        return moment.replace(tzinfo=moment.tzinfo or ZoneInfo(zone))
    if not isinstance(value, list):
        return _READERS.get(kind, str)(str(value))
    fitting = []
    for item in value:
        with suppress(ValueError, ArithmeticError):
            fitting.append(_fitted(item, kind, zone))
    return fitting
