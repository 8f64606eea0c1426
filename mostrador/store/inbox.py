"""What waits for a person."""

from mostrador.domain.base import Model
from mostrador.store.database import Database


class Counter(Model):
    waiting: int
    paused_by: str | None


async def counter(db: Database) -> Counter:
    [row] = await db.fetch(
        """SELECT paused_by, (SELECT count(*) FROM approvals WHERE state = 'pending') AS waiting
        FROM business"""
    )
    return Counter(**row)
