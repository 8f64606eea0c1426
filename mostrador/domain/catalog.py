"""The contracts of every tool that a business has."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from pydantic import Field, create_model

from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.contracts import (
    IDENTITY,
    Arguments,
    Contract,
    FreeText,
    OrderId,
    Then,
    one_of,
)
from mostrador.domain.declared.contracts import declared_contract, declared_then
from mostrador.domain.parcels import Parcel
from mostrador.domain.restaurant.contracts import restaurant_contracts
from mostrador.domain.wording import Voice

TALK = ("answer", "ask", "hand_off")
"""Offered to every specialist."""
USUAL_TOPICS = ("greeting", "thanks", "goodbye", "unsupported")


class OneOrder(Arguments):
    order_id: OrderId


class OrderRequest(OneOrder):
    reason: FreeText = ""


class Question(Arguments):
    what: Literal["order_id", "problem", "items", "clarify"]


class HandOff(Arguments):
    reason: Literal["person", "refund", "legal", "injury", "other"] = "other"


ORDER_TOOLS = (
    Contract(
        "lookup_order",
        "read",
        "Status of one order: where it is, when it arrives, a delay, its replacement request.",
        OneOrder,
        injected=IDENTITY,
        recall=("order_id", "status", "product"),
    ),
    Contract(
        "list_orders",
        "read",
        "Recent orders, newest first, each with its status. Use when they give no order number.",
        injected=IDENTITY,
        recall=("orders",),
    ),
    Contract(
        "create_replacement_request",
        "write",
        "The customer wants a replacement for a damaged, faulty, incomplete or lost order. "
        "Not for a delay or a what-if. It checks the order and the policy and tells the team.",
        OrderRequest,
        injected=IDENTITY,
        unkeyed=("reason",),
        first="lookup_order",
        then=(
            Then(
                "notify_support_team",
                on=("approved", "rejected", "pending_approval", "denied", "expired"),
            ),
            Then("notify_customer", on=("approved",)),
        ),
        confirm="in_doubt",
        child=True,
        recall=("request_id", "order_id", "decision"),
    ),
    Contract(
        "cancel_order",
        "write",
        "The customer wants to cancel an order. It checks the order and asks staff.",
        OrderRequest,
        injected=IDENTITY,
        unkeyed=("reason",),
        first="lookup_order",
        then=(Then("notify_support_team", on=("cancelled", "sent", "passed_on")),),
        confirm="in_doubt",
        approval=True,
        child=True,
        recall=("order_id",),
    ),
)

CONVERSATION_TOOLS = (
    Contract("ask", "talk", "Ask for what is missing, or for a clearer message.", Question),
    Contract(
        "hand_off",
        "write",
        "Call in a person: on request, or for refunds, discounts, legal threats, injury, illness.",
        HandOff,
        then=(Then("notify_support_team", on=("opened", "raised")),),
    ),
    Contract("propose", "talk"),
    Contract("acknowledge", "talk"),
    Contract("send_reply", "delivery"),
)


def _answer(business: Business) -> Contract:
    hints = {"unsupported": "no tool or topic fits"}
    hints |= {topic: answer.about for topic, answer in business.answers.items() if answer.about}
    topic = one_of(dict.fromkeys([*business.answers, *USUAL_TOPICS]))
    hint = "; ".join(f"{name}: {about}" for name, about in hints.items())
    arguments = create_model("Topic", __base__=Arguments, topic=(topic, Field(description=hint)))
    return Contract("answer", "talk", "Give the business's own answer on a topic.", arguments)


def _mail_tools(business: Business) -> tuple[Contract, ...]:
    def to_team(tool: str, facts: Facts) -> Parcel:
        if own := business.tools.get(tool):
            details = {name: facts.get(name) for name in (*own.arguments, *own.facts)}
            facts = facts | {"details": details}
        return Voice(business).mail(f"{tool}.mail", business.recipient(tool), **facts).parcel()

    def to_customer(tool: str, facts: Facts) -> Parcel | None:
        if not (address := facts.get("customer_email")):
            return None
        voice = Voice(business, facts["language"])
        return voice.mail(f"{tool}.customer_mail", address, **facts).parcel()

    return (
        Contract("notify_support_team", "delivery", compose=to_team),
        Contract("notify_customer", "delivery", compose=to_customer),
    )


def built_in_contracts(business: Business) -> tuple[Contract, ...]:
    return (
        *ORDER_TOOLS,
        *(restaurant_contracts(business.restaurant) if business.restaurant else ()),
        _answer(business),
        *CONVERSATION_TOOLS,
        *_mail_tools(business),
    )


@lru_cache(maxsize=16)
def contracts_of(business: Business) -> dict[str, Contract]:
    declared = (declared_contract(name, tool) for name, tool in business.tools.items())
    return {
        tool.name: replace(tool, then=(*tool.then, *declared_then(business, tool.name)))
        for tool in (*built_in_contracts(business), *declared)
    }


@lru_cache(maxsize=16)
def offered_by(business: Business) -> dict[str, Contract]:
    """The tools that some specialist has, which are all that a customer can reach."""
    names = [tool for specialist in business.specialists.values() for tool in specialist.tools]
    return {name: contracts_of(business)[name] for name in (*names, *TALK)}
