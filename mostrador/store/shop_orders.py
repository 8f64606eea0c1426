"""Orders in a shop's own table, read through its mapping. Every read is for one customer."""

from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.errors import BadInput
from mostrador.domain.orders import IN_WAREHOUSE, Order, Status, spellings_of
from mostrador.domain.orders_table import OrdersTable
from mostrador.domain.phones import normalised
from mostrador.store.database import Connection
from mostrador.store.orders import tail_in, tail_of
from mostrador.store.outside import OutsideDatabases, fetch

SECONDS = 5
DATES = ("eta", "purchase_date")


def _quoted(name: str) -> str:
    return f'"{name}"'


@dataclass(frozen=True)
class ShopOrders:
    databases: OutsideDatabases
    business: Business
    mapping: OrdersTable

    async def find(self, order_id: str, phone: str) -> Order | None:
        """None alike for an order that is missing and for one that is someone else's."""
        where = f"{self.column('order_id')} = ANY(:ids)"
        found = await self._owned(where, {"ids": spellings_of(order_id)}, phone)
        return next(iter(found), None)

    async def recent(self, phone: str, most: int) -> list[Order]:
        found = await self._owned(f"{self.phone_tail} = :tail", {"tail": tail_of(phone)}, phone)
        return found[:most]

    async def cancel(self, order: Order) -> bool:
        """One UPDATE, which holds only while the order is still theirs and in the warehouse."""
        order_id, phone, status = map(self.column, ("order_id", "customer_phone", "status"))
        theirs = f"{order_id} = :id AND {phone}::text = :phone"
        read = f"SELECT {status}::text AS word FROM {self.table} WHERE {theirs}"
        update = f"""UPDATE {self.table} SET {status} = :cancelled
            WHERE {theirs} AND {status}::text = :word RETURNING 1"""
        words = self.business.status_words
        values = {"id": order.order_id, "phone": order.customer_phone}
        values["cancelled"] = words.word(Status.CANCELLED)
        async with self.session(readonly=False) as db:
            seen = await fetch(db, read, values)
            if len(seen) > 1:
                raise BadInput("The table has several rows for this order. Cancel it by hand.")
            if not seen or words.meaning(seen[0]["word"]) not in IN_WAREHOUSE:
                return False
            if await fetch(db, update, values | seen[0]):
                return True
            if await fetch(db, read, values) == seen:
                raise BadInput("The table ignored the new status. Check `statuses.cancelled`.")
        return False

    def session(self, *, readonly: bool = True) -> AbstractAsyncContextManager[Connection]:
        variable = self.mapping.database
        return self.databases.session(variable, self.business, SECONDS, readonly=readonly)

    @property
    def table(self) -> str:
        return ".".join(map(_quoted, self.mapping.table.split(".", 1)))

    @property
    def phone_tail(self) -> str:
        return tail_in(f"{self.column('customer_phone')}::text")

    def column(self, name: str) -> str:
        return _quoted(getattr(self.mapping.columns, name))

    async def _owned(self, where: str, values: Facts, phone: str) -> list[Order]:
        mapped = self.mapping.columns.model_dump(exclude_none=True)
        # Dates and amounts come as JSON writes them, whatever their type and the server's locale.
        selected = ", ".join(
            f"to_jsonb({self.column(name)}) #>> '{{}}' AS {name}" for name in mapped
        )
        newest = "purchase_date DESC NULLS LAST, " * ("purchase_date" in mapped)
        query = f"""WITH own AS MATERIALIZED (SELECT {selected} FROM {self.table} WHERE {where})
            SELECT * FROM own ORDER BY {newest} length(order_id) DESC, order_id DESC"""
        async with self.session() as db:
            rows = await fetch(db, query, values)
        region = self.business.region
        return [
            self._read(row)
            for row in rows
            if row["order_id"] and normalised(row["customer_phone"] or "", region) == phone
        ]

    def _read(self, row: Facts) -> Order:
        """A date or an amount that cannot be read is a missing fact, which staff then judge."""
        days = {name: self._day(row.get(name)) for name in DATES}
        status = self.business.status_words.meaning(row["status"])
        return Order(**row | days | {"status": status, "price": _amount(row.get("price"))})

    def _day(self, written: str | None) -> date | None:
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(written or "")
            return (moment.astimezone(self.business.time_zone) if moment.tzinfo else moment).date()
        return None


def _amount(written: str | None) -> Decimal | None:
    with suppress(ArithmeticError):
        amount = Decimal(written or "")
        return amount if amount.is_finite() else None
    return None
