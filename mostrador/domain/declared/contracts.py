"""A declared tool as a contract like any other."""

from datetime import date
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, Field, create_model

from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.calls import Retry
from mostrador.domain.contracts import (
    IDENTITY,
    Arguments,
    Contract,
    FreeText,
    OrderId,
    Quoted,
    Then,
    one_of,
)
from mostrador.domain.declared.placeholders import PHONE_NAMES, phone_values
from mostrador.domain.declared.tool import Argument, DeclaredTool
from mostrador.domain.orders import Order
from mostrador.domain.parcels import Parcel

ORDER_FACTS = Order.model_fields.keys() - {"customer_phone"}
SPARE_SECONDS = 10
"""What an activity gets beyond the outside call, to store its receipt."""


def declared_contract(name: str, tool: DeclaredTool) -> Contract:
    if tool.effect == "delivery":
        return Contract(name, "delivery", compose=partial(_follow_up, name, tool))
    fields: dict[str, Any] = {key: _field(argument) for key, argument in tool.arguments.items()}
    anonymous = tool.public and not (
        tool.first or tool.belongs_to or tool.target.uses & {*PHONE_NAMES}
    )
    reads = tool.effect == "read"
    return Contract(
        name,
        tool.effect,
        tool.description,
        create_model(name, __base__=Arguments, **fields),
        injected=() if anonymous else IDENTITY,
        unkeyed=tuple(tool.arguments_of("note")),
        first=tool.first,
        confirm="never" if reads else tool.confirm,
        approval=tool.approval,
        retry=Retry(seconds=tool.seconds + SPARE_SECONDS, attempts=tool.attempts)
        if reads
        else Retry(),
        recall=tuple(tool.recall),
    )


def declared_then(business: Business, tool: str) -> tuple[Then, ...]:
    return tuple(
        Then(follow_up, on=(occasion.removeprefix(f"{tool}."),))
        for occasion, follow_ups in business.then.items()
        if occasion.startswith(f"{tool}.")
        for follow_up in follow_ups
    )


def found_first(business: Business, tool: DeclaredTool) -> set[str]:
    """The facts that a tool has from its `first`. They win over arguments of the same name."""
    if first := business.tools.get(tool.first or ""):
        return set(first.facts)
    return set(ORDER_FACTS) if tool.first == "lookup_order" else set()


def parcel_of(name: str, tool: DeclaredTool, values: Facts) -> Parcel:
    """Only values: the address and the secrets are added when it is sent."""
    return Parcel(connector=name, content={key: values.get(key) for key in tool.target.uses})


def _follow_up(name: str, tool: DeclaredTool, _source: str, facts: Facts) -> Parcel:
    return parcel_of(name, tool, facts | phone_values(facts["customer_phone"]))


def _was_said(words: str | None) -> str:
    if words is None:
        raise ValueError("the customer did not write this")
    return words


def _field(argument: Argument) -> tuple[Any, Any]:
    kind: Any
    match argument.type:
        case "integer":
            kind = Annotated[int, Field(ge=int(argument.min), le=int(argument.max))]
        case "number":
            kind = Annotated[float, Field(ge=argument.min, le=argument.max)]
        case "choice":
            kind = one_of(argument.choices)
        case "words" if argument.required:
            kind = Annotated[Quoted, AfterValidator(_was_said)]
        case other:
            kind = {"order_id": OrderId, "date": date, "words": Quoted, "note": FreeText}[other]
    return kind, Field(... if argument.required else None, description=argument.about or None)
