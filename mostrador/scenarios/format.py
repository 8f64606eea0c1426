"""What a scenario file holds."""

from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from mostrador.domain.base import Facts, Model, Money
from mostrador.domain.business import Business
from mostrador.domain.catalog import contracts_of
from mostrador.domain.errors import BadInput, explain
from mostrador.domain.names import missing
from mostrador.domain.orders import Order, Status
from mostrador.domain.phones import parse_phone
from mostrador.domain.yaml_file import read_yaml


class _Part(Model):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Expected(_Part):
    receipt: str
    """`tool` or `tool.outcome`; alternatives are separated by `|`."""
    arguments: Facts = {}
    facts: Facts = {}

    @property
    def alternatives(self) -> list[str]:
        return [name.strip() for name in self.receipt.split("|")]


def _spelled_out(value: object) -> object:
    return {"receipt": value} if isinstance(value, str) else value


class Move(_Part):
    """The customer says something, or staff act. Then what must have come of it."""

    say: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)] | None = None
    staff: Literal["approve", "deny", "preparing", "ready", "shipped", "delivered"] | None = None
    receipts: list[Annotated[Expected, BeforeValidator(_spelled_out)]] = []
    """Each must be there. Any other write counts as unasked, and any other read-back fails."""
    rows: dict[str, list[Facts]] = {}
    """By table. Each must match exactly one row; an empty list means an empty table."""
    mails: dict[str, int] | None = None
    """All that this move put in the mailbox, by recipient."""

    @model_validator(mode="after")
    def _one_actor(self) -> Self:
        if (self.say is None) == (self.staff is None):
            raise ValueError("give either `say` or `staff`")
        return self


class SampleOrder(_Part):
    order_id: str
    status: Status = Status.DELIVERED
    bought_days_ago: int | None = Field(default=3, ge=0, le=10_000)
    eta_in_days: int | None = Field(default=None, ge=-10_000, le=10_000)
    category: str | None = None
    price: Money | None = None
    product: str | None = None
    phone: str | None = None
    """The scenario's customer, if left out."""

    def order(self, business: Business, customer: str) -> Order:
        today, ago, ahead = business.today(), self.bought_days_ago, self.eta_in_days
        return Order(
            **self.model_dump(exclude={"bought_days_ago", "eta_in_days", "phone"}),
            customer_phone=self.phone or customer,
            purchase_date=None if ago is None else today - timedelta(ago),
            eta=None if ahead is None else today + timedelta(ahead),
        )


class Scenario(_Part):
    name: str
    phone: str = "+52 55 8811 2299"
    orders: list[SampleOrder] = []
    """Added to the rows of the folder's `samples.sql`."""
    turns: list[Move] = Field(min_length=1)


def load_scenarios(business: Business, paths: list[Path]) -> list[Scenario]:
    """From these files and folders."""
    files = [
        f for path in paths for f in (sorted(path.glob("*.y*ml")) if path.is_dir() else [path])
    ]
    if not (scenarios := [scenario for file in files for scenario in _read(business, file)]):
        raise BadInput(f"No scenarios in {', '.join(map(str, paths))}. Add a YAML file there.")
    return scenarios


def _read(business: Business, file: Path) -> Iterator[Scenario]:
    if not isinstance(entries := read_yaml(file) or [], list):
        raise BadInput(f"{file}: expected a list of scenarios, each starting with `- name:`.")
    for number, entry in enumerate(entries, start=1):
        try:
            yield _checked(business, Scenario.model_validate(entry))
        except (ValidationError, BadInput) as error:
            why = explain(error) if isinstance(error, ValidationError) else error
            name = entry.get("name") if isinstance(entry, dict) else None
            raise BadInput(f"{file}: {name or f'scenario {number}'}: {why}") from None


def _checked(business: Business, scenario: Scenario) -> Scenario:
    for phone in (scenario.phone, *(order.phone for order in scenario.orders if order.phone)):
        parse_phone(phone, business.region)
    expected = (receipt for move in scenario.turns for receipt in move.receipts)
    tools = (name.partition(".")[0] for receipt in expected for name in receipt.alternatives)
    for fault in missing("receipts", tools, contracts_of(business)):
        raise BadInput(fault)
    return scenario
