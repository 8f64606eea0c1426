"""A shop's own orders table, in another database, as the business file maps it."""

from typing import Annotated

from pydantic import StringConstraints

from mostrador.domain.base import Model

ORDERS_TABLE = "orders_table"
"""The connector that writes a cancellation there."""

Variable = Annotated[str, StringConstraints(pattern=r"^[A-Z][A-Z0-9_]{0,63}$")]
"""The name of an environment variable, never its value."""
Identifier = Annotated[str, StringConstraints(pattern=r'^[^"\x00]{1,127}$')]


class Columns(Model):
    """The table's name for each of ours. Leave out an optional one that it does not have."""

    order_id: Identifier
    customer_phone: Identifier
    status: Identifier
    eta: Identifier | None = None
    category: Identifier | None = None
    purchase_date: Identifier | None = None
    price: Identifier | None = None
    product: Identifier | None = None
    customer_email: Identifier | None = None


class OrdersTable(Model):
    database: Variable
    """The environment variable that holds the database's postgresql:// address."""
    table: Identifier
    """A table or a view, with its schema if need be: `shop.orders`."""
    columns: Columns
    may_cancel: bool = False
    """Whether an approved cancellation changes the status there. If not, the team is mailed."""
