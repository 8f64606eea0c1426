"""Messages that code settles without a decider: events, buttons, a yes or a no, a lone photo."""

from collections.abc import Sequence

from mostrador.domain.business import Business
from mostrador.domain.calls import Call, Receipt
from mostrador.domain.catalog import contracts_of, offered_by
from mostrador.domain.chats import Cause
from mostrador.domain.consent import Consent, consent_in, gives_thanks
from mostrador.domain.plans import Planner, Step, acknowledge
from mostrador.domain.routing import Route

CUSTOMER = "customer"
"""What `decided_by` says of a call that the customer's own yes or no brought about."""


def consent_of(cause: Cause) -> Consent | None:
    if cause.button:
        return Consent(agrees=cause.button.startswith("yes:"), alone=True)
    return consent_in(cause.text)


def shortcut(
    business: Business, cause: Cause, pending: Sequence[Receipt], route: Route | None
) -> list[Step] | None:
    system = Planner(business, cause, route=route)
    if cause.event:
        return [system.event(cause.event)]
    if cause.call:
        return [Planner(business, cause, "caller", route).step(cause.call)]
    if (consent := consent_of(cause)) and consent.alone:
        return answer_to_read_back(business, cause, pending, consent, route)
    if cause.text:
        return None
    if cause.location and "check_delivery" in offered_by(business):
        return [system.step(Call(tool="check_delivery"))]
    return [system.step(acknowledge("attachment"))]


def answer_to_read_back(
    business: Business,
    cause: Cause,
    pending: Sequence[Receipt],
    consent: Consent,
    route: Route | None,
) -> list[Step]:
    system, customer = Planner(business, cause), Planner(business, cause, CUSTOMER, route)
    if cause.button and cause.button.partition(":")[2] != str(cause.proposal_message_id):
        return [system.step(acknowledge("too_late"))]
    if cause.proposed_at and cause.written_by < cause.proposed_at:
        # Written before the read-back existed, so it answers something else.
        return [system.step(acknowledge("quietly"))]
    if not consent.agrees:
        return [customer.step(acknowledge("declined" if consent.alone else "quietly"))]
    if pending:
        return [customer.agreed(proposal) for proposal in pending]
    if not cause.proposed_at and gives_thanks(cause.text):
        return [system.step(Call(tool="answer", arguments={"topic": "thanks"}))]
    return [system.step(acknowledge("too_late" if cause.proposed_at else "nothing_pending"))]


def stands_beside(business: Business, calls: Sequence[Call]) -> bool:
    """Whether a leading yes or no still counts: not if the rest of the message is a correction."""
    return all(contracts_of(business)[call.tool].effect != "write" for call in calls)
