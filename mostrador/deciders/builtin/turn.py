"""From a message's requests to the calls that serve them."""

from dataclasses import replace

from pydantic import ValidationError

from mostrador.deciders.builtin.context import requests_now
from mostrador.deciders.builtin.details import coupon_in, day_in, faults_in, place_in
from mostrador.deciders.builtin.examples import choice_of
from mostrador.deciders.builtin.filling import filled
from mostrador.deciders.builtin.food import Waiter, menu_questions
from mostrador.deciders.builtin.picking import order_in_focus, pick
from mostrador.deciders.builtin.reader import Reader
from mostrador.deciders.builtin.requests import COMPLAIN, LOOKUP, ORDER, WHICH, Request, tool_of
from mostrador.domain.base import Facts
from mostrador.domain.calls import Call
from mostrador.domain.consent import consent_in
from mostrador.domain.decisions import Decision, Situation

DECIDED_BY = "built-in"
LIST = Call(tool="list_orders")
ASK_ORDER = Call(tool="ask", arguments={"what": "order_id"})
ASK_AGAIN = Call(tool="ask", arguments={"what": "clarify"})
DECLINE = Call(tool="answer", arguments={"topic": "unsupported"})


class Turn:
    def __init__(self, situation: Situation, reader: Reader) -> None:
        self._situation, self._reader, self._tools = situation, reader, situation.tools
        restaurant = situation.business.restaurant
        self._waiter = (
            Waiter(situation, restaurant) if restaurant and ORDER in self._tools else None
        )
        self._unsure, self._done = False, True

    def decision(self) -> Decision:
        requests = requests_now(self._situation, self._reader)
        if self._situation.now.receipts:  # The first round served all but these.
            requests = [request for request in requests if self._lacks_its_order(request)]
        elif self._waiter and len(requests) == 1 and self._waiter.is_amended_by(requests[0]):
            requests = [Request(ORDER, requests[0].passage)]
        calls: list[Call] = []
        for request in requests:
            for call in map(self._checked, self._calls(request)):
                is_write = call.tool != ORDER and self._tools[call.tool].effect == "write"
                self._unsure |= is_write and not request.sure
                calls += [call] * (call not in calls)
        if self._only_agrees(calls):
            calls, self._unsure = [ASK_AGAIN], False
        return Decision(calls, DECIDED_BY, unsure=self._unsure, done=self._done)

    def _only_agrees(self, calls: list[Call]) -> bool:
        """ "Sí, cancélalo": calling it again would pass for a correction and void the yes."""
        proposed = self._situation.proposed
        consent = consent_in(self._situation.now.text[:200]) if proposed else None
        if not (consent and consent.agrees and calls):
            return False
        tools = {call.tool for call in proposed}
        return all(call in proposed for call in calls) or (
            calls == [LIST] and bool(tools - {ORDER}) and not self._done and self._settle()
        )

    def _settle(self) -> bool:
        self._done = True
        return True

    def _checked(self, call: Call) -> Call:
        if call.arguments.get("what") == "which":
            return call
        try:
            # Quoted arguments are cut from the customer's text, so they are their own evidence.
            return self._tools[call.tool].checked(call.arguments, _strings(call.arguments))
        except ValidationError:
            return ASK_AGAIN

    def _calls(self, request: Request) -> list[Call]:
        passage = request.passage
        if request.label == WHICH:
            if all(tool_of(label) in self._tools for label in request.options):
                return [
                    Call(tool="ask", arguments={"what": "which", "options": [*request.options]})
                ]
            return [ASK_AGAIN]
        if request.tool not in self._tools:
            return [DECLINE]
        if request.tool == ORDER and self._waiter:
            whole = self._reader.passage(self._situation.now.text)
            return self._waiter.calls(request, whole)
        if request.tool == "check_menu" and self._situation.business.restaurant:
            return menu_questions(passage)
        call = Call(tool=request.tool, arguments=self._arguments(request))
        return self._for_each_order(call, request) if self._takes_an_order(request) else [call]

    def _arguments(self, request: Request) -> Facts:
        contract, passage = self._tools[request.tool], request.passage
        value = request.label.partition(".")[2]
        chosen = {choice_of(contract)[0]: value} if value else {}
        match request.tool:
            case "answer" | "ask" | "hand_off":
                return chosen
            case "check_hours":
                return chosen | {"day": day_in(passage)}
            case "check_promotions":
                return {"coupon": coupon_in(passage)}
            case "check_delivery":
                return {"place": place_in(passage, expected=request.before is not None)}
            case tool if tool == COMPLAIN:
                faults = faults_in(passage)
                kind, *also = faults if value in faults else [value or "other", *faults]
                return {"kind": kind, "also": also or None}
        guessed = filled(contract.schema, request, self._reader, self._situation.business)
        self._unsure |= contract.effect == "write" and bool(guessed)
        return guessed | chosen

    def _takes_an_order(self, request: Request) -> bool:
        contract = self._tools.get(request.tool)
        return contract is not None and "order_id" in contract.arguments.model_fields

    def _named_orders(self, request: Request) -> list[str]:
        """An earlier message's number counts unless it was the one that could not be found."""
        earlier = self._situation.earlier
        missed = bool(earlier) and any(r.key == f"{LOOKUP}.not_found" for r in earlier[-1].receipts)
        passages = request.passages[:1] if missed else request.passages
        return next((passage.order_ids for passage in passages if passage.order_ids), [])

    def _lacks_its_order(self, request: Request) -> bool:
        if not self._takes_an_order(request) or self._named_orders(request):
            return False
        return self._tools[request.tool].arguments.model_fields["order_id"].is_required()

    def _for_each_order(self, call: Call, request: Request) -> list[Call]:
        if not self._lacks_its_order(request):
            ids = self._named_orders(request)
        elif LIST.tool in self._tools and not self._situation.now.receipts:
            self._done = False
            return [LIST]
        elif (listed := self._listed()) == []:
            return []
        else:
            ids = [*filter(None, [self._picked(request, listed)])]
            if not ids:
                asked = request.before is not None and request.before.tool == request.tool
                return [ASK_AGAIN if asked else ASK_ORDER]
        self._unsure |= len(ids) > 1 and self._tools[call.tool].effect == "write"
        calls = [call.arguments | {"order_id": order_id} for order_id in ids]
        return [Call(tool=call.tool, arguments=one) for one in calls] or [call]

    def _listed(self) -> list[Facts] | None:
        """None where orders cannot be listed; empty if the listing has already told them why not."""
        if LIST.tool not in self._tools:
            return None
        listings = [r for r in self._situation.now.receipts if r.tool == LIST.tool]
        return list(listings[-1].result.facts.get("orders", ())) if listings else []

    def _picked(self, request: Request, listed: list[Facts] | None) -> str | None:
        if listed is None:
            return order_in_focus(self._situation)
        return pick(request, listed, self._situation)


def _strings(value: object) -> str:
    if isinstance(value, dict | list):
        return "\n".join(map(_strings, value.values() if isinstance(value, dict) else value))
    return value if isinstance(value, str) else ""
