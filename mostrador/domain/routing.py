"""The coordinator: which specialists take a message, with which tools and how urgently."""

from collections.abc import Sequence

from mostrador.domain.base import Model
from mostrador.domain.business import Business, Priority
from mostrador.domain.calls import Call
from mostrador.domain.catalog import TALK, contracts_of
from mostrador.domain.contracts import Contract

# A question for what a tool lacks is that tool's work: "quiero pedir" is an order already.
ASKED_FOR = {
    "items": {"place_order"},
    "problem": {"file_complaint", "create_replacement_request"},
    "order_id": {"lookup_order"},
}


class Standing(Model):
    frequent: bool = False
    complained: bool = False


class Route(Model):
    leads: list[str]
    supporting: list[str] = []
    priority: Priority = Priority.MEDIUM
    standing: Standing = Standing()


def route(business: Business, reading: Sequence[Call], standing: Standing) -> Route:
    """`reading` is what the built-in decider would do: it classifies at no model's cost."""
    actions = [call for call in reading if call.tool != "answer"]
    fallback = business.coordinator.fallback or next(iter(business.specialists))
    leads = _owners(business, actions) or _owners(business, reading) or [fallback]
    return route_to(business, leads, standing)


def route_to(business: Business, leads: list[str], standing: Standing) -> Route:
    team = [business.specialists[lead] for lead in leads]
    supporting = [name for specialist in team for name in specialist.consults]
    priorities = [specialist.priority for specialist in team]
    if standing.frequent:
        priorities.append(Priority.MEDIUM)
    rule = business.coordinator.after_complaint
    if standing.complained and rule and rule.when in leads:
        supporting.append(rule.add)
        priorities.append(rule.priority)
    return Route(
        leads=leads,
        supporting=[name for name in dict.fromkeys(supporting) if name not in leads],
        priority=min(priorities, key=lambda priority: priority.key),
        standing=standing,
    )


def owner_of(business: Business, call: Call) -> str | None:
    tools = {call.tool}
    if call.tool == "ask":
        tools = ASKED_FOR.get(call.arguments.get("what", ""), tools)
    for name, specialist in business.specialists.items():
        if tools.intersection(specialist.tools) or call.arguments.get("topic") in specialist.topics:
            return name
    return None


def _owners(business: Business, calls: Sequence[Call]) -> list[str]:
    return list(dict.fromkeys(filter(None, (owner_of(business, call) for call in calls))))


def tools_of(business: Business, lead: str, route: Route) -> dict[str, Contract]:
    """Its own tools, talking, and only the reads of those who support it."""
    contracts, own = contracts_of(business), business.specialists[lead]
    lent = [
        tool
        for name in (*own.consults, *route.supporting)
        for tool in business.specialists[name].tools
        if contracts[tool].effect == "read"
    ]
    return {name: contracts[name] for name in (*own.tools, *lent, *TALK)}


def briefing(business: Business, lead: str, route: Route) -> str:
    lines = [business.specialists[lead].instructions]
    if others := [name for name in route.leads if name != lead]:
        lines.append(f"Do only your part of the message; {', '.join(others)} has the rest.")
    if route.standing.frequent:
        lines.append("This is a frequent customer.")
    if route.standing.complained:
        lines.append("This customer has complained before.")
    return " ".join(filter(None, lines))
