"""The owner's own word on how to read a file."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, ValidationError

from mostrador.domain.base import Model
from mostrador.domain.errors import BadInput, explain
from mostrador.domain.orders import Status

Role = Literal[
    "order_id",
    "customer_phone",
    "status",
    "eta",
    "category",
    "purchase_date",
    "price",
    "product",
    "customer_email",
    "line_price",
    "quantity",
    "currency",
    "payment",
    "order_state",
    "shipped_at",
    "delivered_at",
    "cancelled_at",
]
"""What a column says."""

DateOrder = Literal["day_first", "month_first"]


def _listed(value: object) -> object:
    items = value if isinstance(value, list) else [value]
    return [str(item) if isinstance(item, int) else item for item in items]


Words = Annotated[list[str], BeforeValidator(_listed), Field(min_length=1, max_length=100)]


class Mapping(Model):
    columns: dict[Role, Words] = {}
    """Headings. Of several, the first with a value in the row counts."""
    statuses: dict[Status, Words] = {}
    dates: DateOrder | None = None
    decimal_mark: Literal[".", ","] | None = None
    delivered_after_days: int | None = Field(default=None, ge=0, le=365)
    sheet: str | None = None


def mapping_of(content: object, delivered_after_days: int | None = None) -> Mapping:
    """`content` is what a mapping file holds. The days, if given, win over the file's."""
    if not isinstance(content, dict):
        raise BadInput("The mapping should hold settings such as `columns: {order_id: Folio}`.")
    if delivered_after_days is not None:
        content = content | {"delivered_after_days": delivered_after_days}
    try:
        return Mapping.model_validate(content)
    except ValidationError as error:
        raise BadInput(f"The mapping does not fit. {explain(error)}") from None
