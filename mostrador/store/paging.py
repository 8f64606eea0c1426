"""Long lists, a page at a time, and what staff search them by."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from asyncpg import Record

from mostrador.domain.orders import spellings_of
from mostrador.domain.phones import normalised
from mostrador.domain.text import storable
from mostrador.store.database import Database
from mostrador.store.orders import tail_of

PAGE_SIZE = 25


@dataclass(frozen=True)
class Page:
    rows: list[Record]
    number: int
    has_more: bool


async def fetch_page(db: Database, number: int, query: str, *arguments: object) -> Page:
    """The query says `LIMIT $1 OFFSET $2`, and its own arguments follow."""
    rows = await db.fetch(query, PAGE_SIZE + 1, (number - 1) * PAGE_SIZE, *arguments)
    return Page(rows[:PAGE_SIZE], number, len(rows) > PAGE_SIZE)


class Search(NamedTuple):
    """What was typed, read both as an order number and as a phone."""

    order_ids: list[str]
    phone_tail: str
    phone: str | None
    """None where the number is not whole, and any phone with that tail will do."""

    @classmethod
    def of(cls, typed: str, region: str) -> "Search | None":
        if not (typed := storable(typed).strip()):
            return None
        # Copied from a chat app, a phone brings invisible marks and odd dashes with it.
        digits = re.sub(r"[^\d+]", "", typed)
        return cls(spellings_of(typed), tail_of(digits), normalised(digits, region))
