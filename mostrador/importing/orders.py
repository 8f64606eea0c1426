"""Putting an order together from its lines."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import Any

from mostrador.domain.business import Business
from mostrador.importing.amounts import LARGEST, rounded
from mostrador.importing.findings import Findings
from mostrador.importing.layouts import Table, key_of
from mostrador.importing.lines import Line
from mostrador.importing.mapping import Mapping, Role
from mostrador.importing.statuses import StatusReader
from mostrador.importing.wording import Refused
from mostrador.store.order_imports import OrderRow, identity

OF_A_LINE: set[Role] = {"product", "category", "line_price", "quantity"}
MAX_PRODUCT_LENGTH = 254


def lines_by_order(lines: Iterable[Line], table: Table, findings: Findings) -> list[list[Line]]:
    orders: dict[str, list[Line]] = {}
    current: list[Line] | None = None
    for line in lines:
        if order_id := line.values.get("order_id"):
            current = orders.setdefault(identity(order_id), [])
            current.append(line)
        elif current and line.values.keys() <= OF_A_LINE:
            current.append(line)
        elif "order_id" not in line.values:
            findings.error(line.row, Refused("no_id"), table.headings[table.columns["order_id"][0]])
    return list(orders.values())


class OrderBuilder:
    def __init__(
        self, table: Table, business: Business, mapping: Mapping, findings: Findings
    ) -> None:
        self._table, self._business, self._findings = table, business, findings
        self._statuses = StatusReader(table.layout, business, mapping, findings)
        self._price_is_total = bool(table.layout.marks) or "price" in mapping.columns
        self._key = cache(key_of)
        self._window = cache(business.replacements.window_for)
        # A file says "Electrónica" where the policy says `electronics`.
        self._policy_names = {
            key_of(word): name
            for name, phrase in business.wording.get("category", {}).items()
            for word in (*phrase.variants("es"), *phrase.variants("en"))
            if name in business.replacements.window_days_by_category
        }

    def build(self, lines: list[Line]) -> OrderRow:
        order = self._agreed(lines)
        products = dict.fromkeys(filter(None, (line.values.get("product") for line in lines)))
        product = ", ".join(products)
        if len(product) > MAX_PRODUCT_LENGTH:
            product = product[: MAX_PRODUCT_LENGTH - 1] + "…"
        return OrderRow(
            order_id=order["order_id"],
            customer_phone=order.get("customer_phone"),
            status=self._statuses.word(order),
            eta=order.get("eta"),
            category=self._category(order["order_id"], lines),
            purchase_date=order.get("purchase_date"),
            price=self._price(order, lines),
            product=product or None,
            customer_email=order.get("customer_email"),
        )

    def _agreed(self, lines: list[Line]) -> dict[Role, Any]:
        """What holds for the whole order, which one line says or all repeat."""
        order: dict[Role, Any] = {}
        sources: dict[Role, Line] = {}
        for line in lines:
            for role, value in line.values.items():
                if value is None or role in OF_A_LINE:
                    continue
                first = sources.setdefault(role, line)
                order.setdefault(role, value)
                if first is line or role == "order_id":
                    continue
                if role == "price" and not self._price_is_total and not _same_item(first, line):
                    self._error(line, role, Refused("priced_twice", row=first.row))
                elif str(value).lower() != str(order[role]).lower():
                    self._error(line, role, Refused("disagrees", row=first.row))
        return order

    def _price(self, order: dict[Role, Any], lines: list[Line]) -> Decimal | None:
        if order.get("currency", self._business.currency) != self._business.currency:
            self._findings.note("other_currency", order["currency"])
            return None
        if "price" in order or any(line.values.get("line_price") is None for line in lines):
            return order.get("price")
        items = [(line.values["line_price"], line.values.get("quantity")) for line in lines]
        total = sum((price * (1 if count is None else count) for price, count in items), Decimal())
        if total > LARGEST:
            self._error(lines[0], "line_price", Refused("bad_amount"))
            return None
        return rounded(total)

    def _category(self, order_id: str, lines: list[Line]) -> str | None:
        cells = filter(None, (line.values.get("category") for line in lines))
        categories = [self._deciding_category(cell) for cell in cells]
        if len({self._window(category) for category in categories}) > 1:
            self._findings.note("mixed_categories", order_id)
            return None
        return next(iter(categories), None)

    def _deciding_category(self, cell: str) -> str:
        """Of an item's categories, the one that has a replacement window of its own."""
        separator = self._table.layout.category_separator
        parts = filter(None, map(str.strip, cell.split(separator) if separator else [cell]))
        names = [self._policy_names.get(self._key(part), part) for part in parts] or [cell]
        usual = self._business.replacements.window_days
        return next((name for name in names if self._window(name) != usual), names[0])

    def _error(self, line: Line, role: Role, why: Refused) -> None:
        places = self._table.columns.get(role)
        heading = self._table.headings[places[0]] if places else role
        self._findings.error(line.row, why, heading, str(line.values[role]))


def _same_item(one: Line, other: Line) -> bool:
    return one.values.get("product") == other.values.get("product")
