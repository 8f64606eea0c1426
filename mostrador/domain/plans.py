"""From a decision to a plan: the contracts become steps that a workflow can follow blindly."""

from collections.abc import Sequence
from dataclasses import dataclass

from mostrador.domain.base import Model, digest
from mostrador.domain.business import Business
from mostrador.domain.calls import Call, Receipt, Retry, ToolCall, omitted_when_empty
from mostrador.domain.catalog import contracts_of
from mostrador.domain.chats import Cause
from mostrador.domain.contracts import Contract
from mostrador.domain.decisions import Decision, Situation
from mostrador.domain.routing import Route, owner_of
from mostrador.domain.text import quoted

MAX_CALLS = 8
MISSES = (
    Call(tool="ask", arguments={"what": "clarify"}),
    Call(tool="answer", arguments={"topic": "unsupported"}),
)


class Step(Model):
    call: ToolCall
    retry: Retry = Retry()
    child: bool = omitted_when_empty(False)
    first: "Step | None" = omitted_when_empty()
    read_back: "Step | None" = omitted_when_empty()
    """Runs in place of the call, unless the customer agreed to the terms that `first` gives."""


class Plan(Model):
    steps: list[Step]
    done: bool = True
    route: Route | None = omitted_when_empty()


def acknowledge(what: str) -> Call:
    return Call(tool="acknowledge", arguments={"what": what})


def hand_off(reason: str) -> Call:
    return Call(tool="hand_off", arguments={"reason": reason})


def key_of(message_id: int, tool: str, *identity: object) -> str:
    return f"{tool}-{message_id}-{digest(*identity)[:12]}"


def proposed_call(proposal: Receipt) -> Call:
    return Call(**proposal.call.arguments)


def is_miss(call: Call) -> bool:
    return any((call.tool, call.arguments) == (miss.tool, miss.arguments) for miss in MISSES)


@dataclass(frozen=True)
class Planner:
    business: Business
    cause: Cause
    decided_by: str = "system"
    route: Route | None = None

    def step(self, call: Call, *, unsure: bool = False) -> Step:
        contract = self._contract(call)
        if contract.injected and self.cause.phone is None:
            return self._bare(acknowledge("identity"))
        return self._guarded(call, read_back=self._needs_yes(contract, call, unsure))

    def agreed(self, proposal: Receipt) -> Step:
        terms = proposal.result.terms or None
        step = self._guarded(proposed_call(proposal), read_back=terms is not None)
        return step.model_copy(update={"call": step.call.model_copy(update={"agreed": terms})})

    def event(self, call: ToolCall) -> Step:
        """Runs as it stands: it was checked when it was first asked for, and checks again."""
        contract, message_id = self._contract(call), self.cause.message_id
        update = {"key": call.key or key_of(message_id, call.tool), "message_id": message_id}
        return Step(
            call=call.model_copy(update=update),
            retry=contract.retry,
            child=contract.child and call.delivery_id is None,
        )

    def _needs_yes(self, contract: Contract, call: Call, unsure: bool) -> bool:
        order_id = call.arguments.get("order_id")
        picked = order_id is not None and not quoted(str(order_id), self.cause.said)
        return contract.confirm == "always" or (
            contract.confirm == "in_doubt" and (unsure or picked)
        )

    def _guarded(self, call: Call, *, read_back: bool) -> Step:
        first = None
        if name := self._contract(call).first:
            wanted = contracts_of(self.business)[name].arguments.model_fields
            arguments = {key: value for key, value in call.arguments.items() if key in wanted}
            first = self._bare(Call(tool=name, arguments=arguments), on_behalf_of=call)
        after = first.call.key if first else None
        proposal = Call(tool="propose", arguments=call.model_dump())
        guards = {
            "first": first,
            "read_back": self._bare(proposal, after, on_behalf_of=call) if read_back else None,
        }
        return self._bare(call, after).model_copy(update=guards)

    def _bare(self, call: Call, after: str | None = None, on_behalf_of: Call | None = None) -> Step:
        contract, message_id = self._contract(call), self.cause.message_id
        identity = contract.keyed(call.arguments)
        if call.tool == "propose" and on_behalf_of:
            identity = {
                on_behalf_of.tool: self._contract(on_behalf_of).keyed(on_behalf_of.arguments)
            }
        tool_call = ToolCall(
            tool=call.tool,
            arguments=call.arguments | dict.fromkeys(contract.injected, self.cause.phone),
            key=key_of(message_id, call.tool, identity),
            message_id=message_id,
            decided_by=self.decided_by,
            specialist=self._specialist(on_behalf_of or call),
            after=after,
        )
        return Step(call=tool_call, retry=contract.retry, child=contract.child)

    def _specialist(self, call: Call) -> str:
        if self.route is None:
            return ""
        owner = owner_of(self.business, call)
        return owner if owner in self.route.leads else self.route.leads[0]

    def _contract(self, call: Call) -> Contract:
        return contracts_of(self.business)[call.tool]


def calls_to_make(decision: Decision, situation: Situation) -> list[Call]:
    """The decider's calls, held to the limits of a turn."""
    calls = list(decision.calls or (() if situation.now.receipts else MISSES[:1]))
    if any(receipt.tool != "list_orders" for receipt in situation.now.receipts):
        calls = [call for call in calls if not is_miss(call)]
    elif calls and all(map(is_miss, calls)) and _missed_last_time(situation):
        return [hand_off("not_understood")]
    return calls if len(calls) <= MAX_CALLS else [*calls[:MAX_CALLS], acknowledge("too_much")]


def _missed_last_time(situation: Situation) -> bool:
    last: Sequence[Receipt] = situation.earlier[-1].receipts if situation.earlier else ()
    return bool(last) and all(is_miss(receipt.call) for receipt in last)


def ends_turn(decision: Decision, business: Business) -> bool:
    if decision.done is not None:
        return decision.done
    contracts = contracts_of(business)
    return not decision.calls or any(contracts[c.tool].effect != "read" for c in decision.calls)
