"""The contracts of a restaurant's tools."""

from typing import Annotated, Literal

from pydantic import Field, create_model

from mostrador.domain.contracts import IDENTITY, Arguments, Contract, OrderId, Quoted, Then, one_of
from mostrador.domain.restaurant.hours import Weekday as Weekday
from mostrador.domain.restaurant.settings import ComplaintKind, Restaurant


class Complaint(Arguments):
    kind: ComplaintKind
    also: list[ComplaintKind] | None = Field(None, description="Other faults that they name")
    order_id: OrderId | None = Field(None, description="Only if they give it")


class Cancellation(Arguments):
    order_id: OrderId


class Day(Arguments):
    day: Literal[Weekday, "today", "tomorrow"] | None = None


class Place(Arguments):
    place: Quoted | None = Field(None, description="Neighbourhood, postcode or address, verbatim")


class Coupon(Arguments):
    coupon: Quoted | None = None


class Checkout(Coupon):
    delivery: bool | None = Field(None, description="Only if they ask for delivery")
    place: Quoted | None = Field(None, description="Where to deliver, verbatim")
    use_points: bool | None = None


def restaurant_contracts(restaurant: Restaurant) -> tuple[Contract, ...]:
    dish = one_of(restaurant.menu)
    usual = ", ".join(group.default for group in restaurant.groups.values() if group.default)
    line = create_model(
        "Line",
        __base__=Arguments,
        item=(dish, Field(description=f"If they name no kind: {usual}" if usual else None)),
        quantity=(Annotated[int, Field(ge=1, le=500)], 1),
        note=(Quoted | None, Field(None, description="Verbatim, such as: sin cebolla")),
    )
    lines = Annotated[list[line], Field(min_length=1, max_length=40)]
    order = create_model("Order", __base__=Checkout, items=(lines, ...))
    menu_question = create_model(
        "MenuQuestion",
        __base__=Arguments,
        item=(dish | None, None),
        group=(one_of(restaurant.groups) | None, None),
    )
    return (
        Contract("check_menu", "read", "What there is and what it costs.", menu_question),
        Contract("check_hours", "read", "Opening hours, and whether it is open now.", Day),
        Contract("check_promotions", "read", "Offers, or whether a coupon is good.", Coupon),
        Contract("check_points", "read", "The customer's loyalty points.", injected=IDENTITY),
        Contract("check_delivery", "read", "Whether we deliver somewhere, fee and time.", Place),
        Contract("quote_order", "read", arguments=order, injected=IDENTITY),
        Contract(
            "place_order",
            "write",
            "Order food. It checks stock, prices it and asks the customer to confirm. "
            "To change an unconfirmed order, call it again with every item.",
            order,
            injected=IDENTITY,
            first="quote_order",
            confirm="always",
            recall=("order_id",),
        ),
        Contract(
            "file_complaint",
            "write",
            "A complaint about food or service. It opens a ticket and works out the remedy.",
            Complaint,
            injected=IDENTITY,
            unkeyed=("also",),
            then=(Then("notify_support_team", on=("remedied", "for_a_person")),),
            confirm="in_doubt",
            recall=("ticket_id",),
        ),
        # In place of a shop's: food cannot wait for an approval.
        Contract(
            "cancel_order",
            "write",
            "Cancel an order that was placed. If the kitchen has begun, it asks a person.",
            Cancellation,
            injected=IDENTITY,
            first="lookup_order",
            confirm="in_doubt",
            recall=("order_id",),
        ),
        Contract("tell_order_news", "talk"),
    )
