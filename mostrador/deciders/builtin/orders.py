"""Giving a call its order: the one that was typed, or one found by a first look."""

from itertools import pairwise

from mostrador.deciders.builtin.concepts import FAULTS, FILLERS
from mostrador.deciders.builtin.picking import last_receipts, order_in_focus, pick
from mostrador.deciders.builtin.reader import Passage
from mostrador.deciders.builtin.requests import CUES, LOOKUP, Request
from mostrador.deciders.builtin.tokens import JOINS, ORDER_ID, PAUSES
from mostrador.domain.calls import Call, Receipt
from mostrador.domain.contracts import Contract
from mostrador.domain.decisions import Situation

LIST = Call(tool="list_orders")
ASK_ORDER = Call(tool="ask", arguments={"what": "order_id"})
ASK_AGAIN = Call(tool="ask", arguments={"what": "clarify"})


def takes_an_order(contract: Contract | None) -> bool:
    return contract is not None and "order_id" in contract.arguments.model_fields


class Orders:
    def __init__(self, situation: Situation) -> None:
        self._situation, self._tools = situation, situation.tools

    def looks_before(self, request: Request) -> list[Call]:
        """Reads whose results the request needs, in a round of their own."""
        if not takes_an_order(self._tools.get(request.tool)):
            return []
        if self._lacks_its_order(request):
            return [LIST] * (LIST.tool in self._tools)
        is_write = self._tools[request.tool].effect == "write"
        if is_write and "theirs" in request.passage.meanings and LOOKUP in self._tools:
            return [self._tools[LOOKUP].checked({"order_id": one}) for one in self._named(request)]
        return []

    def for_each(self, call: Call, request: Request) -> list[Call]:
        if not takes_an_order(self._tools[call.tool]):
            return [call]
        if self._lacks_its_order(request):
            return self._for_the_likeliest(call, request)
        if not (ids := self._named(request)):
            return [call]
        if self.looks_before(request):  # Said to be someone else's, and it may yet be their own.
            found = {r.call.arguments["order_id"] for r in self._looked(LOOKUP) if r.result.ok}
            ids = [order_id for order_id in ids if order_id in found]
        return [_on(call, order_id) for order_id in ids]

    def _for_the_likeliest(self, call: Call, request: Request) -> list[Call]:
        if LIST.tool not in self._tools:
            picked = order_in_focus(self._situation)
        elif listed := [
            o for r in self._looked(LIST.tool) for o in r.result.facts.get("orders", ())
        ]:
            picked = pick(request, listed, self._situation)
        else:
            return []  # The listing has told them that there is none.
        if picked:
            return [_on(call, picked)]
        has_asked = request.before is not None and request.before.tool == request.tool
        return [ASK_AGAIN if has_asked else ASK_ORDER]

    def _looked(self, tool: str) -> list[Receipt]:
        return [receipt for receipt in self._situation.now.receipts if receipt.tool == tool]

    def _lacks_its_order(self, request: Request) -> bool:
        needs_one = self._tools[request.tool].arguments.model_fields["order_id"].is_required()
        return needs_one and not self._named(request) and "order_id" not in request.given

    def _named(self, request: Request) -> list[str]:
        """An earlier message's number counts, unless it has just failed to be found."""
        last = last_receipts(self._situation)
        has_failed = any(receipt.key == f"{LOOKUP}.not_found" for receipt in last)
        passages = request.passages[:1] if has_failed else request.passages
        passage = next((passage for passage in passages if passage.order_ids), request.passage)
        if request.tool == LOOKUP:
            return passage.order_ids
        meant = _concerned(passage, CUES.get(request.tool, frozenset()) | FAULTS)
        return meant if meant and len(passage.order_ids) > 1 else passage.order_ids


def _concerned(passage: Passage, concepts: frozenset[str]) -> list[str]:
    """The orders in clauses that affirm one of these, and not those that are said to be fine."""
    found: list[str] = []
    listed: list[str] = []
    applies = False
    for start, end in pairwise(passage.cuts if passage.words else ()):
        clause = passage.part(start, end)
        continues_a_list = set(clause.words) <= FILLERS | JOINS | PAUSES
        applies = bool(clause.meanings & concepts) or (applies and continues_a_list)
        named = [one for one in clause.order_ids if one in passage.order_ids]
        listed = [*listed, *named] if clause.words[0] in ("y", "and") else named
        found += listed if applies else []
        only_names = clause.meanings <= {"order", "greeting"} and clause.words[-1] == ORDER_ID
        if not only_names:  # In "el 1 y el 2 llegaron rotos", the first waits for its verb.
            listed = []
    return list(dict.fromkeys(found))


def _on(call: Call, order_id: str) -> Call:
    return Call(tool=call.tool, arguments=call.arguments | {"order_id": order_id})
