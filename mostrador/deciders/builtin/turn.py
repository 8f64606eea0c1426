"""From a message's requests to the calls that serve them."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from mostrador.deciders.builtin.context import requests_now
from mostrador.deciders.builtin.details import coupon_in, day_in, faults_in, place_in
from mostrador.deciders.builtin.filling import Filler
from mostrador.deciders.builtin.food import Waiter, menu_questions
from mostrador.deciders.builtin.orders import ASK_AGAIN, LIST, Orders
from mostrador.deciders.builtin.reader import Reader
from mostrador.deciders.builtin.requests import (
    CANCEL,
    CLARIFY,
    COMPLAIN,
    HAND_OFF,
    NO_REQUEST,
    ORDER,
    SURE,
    WHICH,
    Request,
    tool_of,
)
from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.calls import Call
from mostrador.domain.consent import consent_in
from mostrador.domain.decisions import Decision, Situation
from mostrador.domain.labels import choice_of
from mostrador.domain.plans import proposed_call

DECIDED_BY = "built-in"
DECLINE = Call(tool="answer", arguments={"topic": "unsupported"})

Interpreter = Callable[[Situation], Decision]


def interpreter(business: Business, cache: Path) -> Interpreter:
    reader = Reader(business, cache)
    return lambda situation: _Turn(situation, reader).decision()


class _Turn:
    def __init__(self, situation: Situation, reader: Reader) -> None:
        self._situation, self._reader, self._tools = situation, reader, situation.tools
        self._message = reader.passage(situation.now.text)
        menu = situation.business.restaurant
        self._waiter = Waiter(situation, menu) if menu and ORDER in self._tools else None
        self._orders = Orders(situation)

    def decision(self) -> Decision:
        requests = requests_now(self._message, self._situation, self._reader)
        if len(requests) == 1:
            requests = [self._as_correction(requests[0]) or requests[0]]
        # A later round may follow a model that failed, or staff who took over and handed back.
        made = self._situation.now.receipts
        served = {proposed_call(r).tool if r.tool == "propose" else r.tool for r in made}
        calls: list[Call] = []
        unsure, done = False, True
        for request in requests:
            looks = self._orders.looks_before(request)
            if looks and not made:
                calls, done = [*calls, *looks], False
            elif looks or request.tool not in served:
                own = [*map(self._checked, self._calls(request))]
                calls += own
                unsure |= self._is_doubtful(request, own) or (bool(looks) and self._writes(own))
        calls = [call for index, call in enumerate(calls) if call not in calls[:index]]
        if self._only_agrees(requests, calls):
            return Decision([ASK_AGAIN], DECIDED_BY, done=True)
        return Decision(calls, DECIDED_BY, unsure=unsure, done=done)

    def _as_correction(self, request: Request) -> Request | None:
        """Fragments such as "mejor 4" or "el viernes" mean little without the read-back."""
        if self._waiter and self._waiter.is_amended_by(request):
            return Request(ORDER, self._message)
        is_fragment = request.label in NO_REQUEST or request.chance < SURE
        for call in self._situation.proposed:
            if call.tool == ORDER and request.tool == CANCEL and not self._message.order_ids:
                return Request(CLARIFY, self._message)  # They mean this one, not an earlier one.
            if filler := self._filler(call.tool):
                changes = call.arguments | filler.typed(self._message) != call.arguments
                if request.tool == call.tool or (is_fragment and changes):
                    return replace(request, label=call.tool, sure=False, given=call.arguments)
        return None

    def _writes(self, calls: list[Call]) -> bool:
        """Beside an order of food, which is read back in any case."""
        return any(c.tool != ORDER and self._tools[c.tool].effect == "write" for c in calls)

    def _is_doubtful(self, request: Request, calls: list[Call]) -> bool:
        names = {name for call in calls for name, value in call.arguments.items() if value}
        is_guessed = bool(names - {"order_id"}) and request.tool not in (COMPLAIN, HAND_OFF)
        return self._writes(calls) and (not request.sure or len(calls) > 1 or is_guessed)

    def _only_agrees(self, requests: list[Request], calls: list[Call]) -> bool:
        """To call it again after "sí, cancélalo" would pass for a correction and void the yes."""
        proposed = self._situation.proposed
        consent = consent_in(self._message.text) if proposed else None
        return (
            bool(consent and consent.agrees and calls)
            and {request.tool for request in requests} <= {call.tool for call in proposed}
            and all(call in proposed or call == LIST for call in calls)
        )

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
            which = Call(tool="ask", arguments={"what": "which", "options": [*request.options]})
            are_offered = all(tool_of(label) in self._tools for label in request.options)
            return [which if are_offered else ASK_AGAIN]
        if request.tool not in self._tools:
            return [DECLINE]
        if request.tool == ORDER and self._waiter:
            return self._waiter.calls(request, self._message)
        if request.tool == "check_menu" and self._situation.business.restaurant:
            # The menu lists no allergens, so a person is offered with it.
            return [*menu_questions(passage), *[DECLINE] * ("allergy" in self._message.meanings)]
        found = {k: v for k, v in self._arguments(request).items() if v is not None}
        call = Call(tool=request.tool, arguments=request.given | found)
        return self._orders.for_each(call, request)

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
            case tool if tool == COMPLAIN and not request.given:
                faults = faults_in(passage)
                kind, *also = faults if value in faults else [value or "other", *faults]
                return {"kind": kind, "also": also or None}
        filler = self._filler(request.tool)
        return (filler.arguments(request) if filler else {}) | chosen

    def _filler(self, tool: str) -> Filler | None:
        business = self._situation.business
        declared = business.tools.get(tool)
        return Filler(declared, self._reader, business) if declared else None


def _strings(value: object) -> str:
    if isinstance(value, dict | list):
        return "\n".join(map(_strings, value.values() if isinstance(value, dict) else value))
    return value if isinstance(value, str) else ""
