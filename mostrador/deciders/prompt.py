"""The request that a model gets: short, structured, and free of identity and policy numbers."""

import json
from collections.abc import Iterator

from mostrador.domain.base import Facts
from mostrador.domain.calls import Call, Receipt
from mostrador.domain.catalog import contracts_of, offered_by
from mostrador.domain.contracts import Contract
from mostrador.domain.decisions import Exchange, Situation
from mostrador.domain.plans import proposed_call

RULES = (
    "You choose the tool calls for {name}'s support chat. The customer never sees your text: "
    "replies are written from the results. Call a tool for every request in the message, all at "
    "once, and only for what they ask for now. Tools check ownership and policy themselves. "
    "Never guess an order number: ask, or list the orders if they describe one. "
    "Set done=false only if you need the results for another round."
)
REMEMBERED_LENGTH = 400
UNRECALLED = ("price", "eta", "purchase_date", "category", "customer_email")


def tools_for(situation: Situation) -> list[Facts]:
    return [_tool(contract) for contract in situation.tools.values()]


def _tool(contract: Contract) -> Facts:
    schema = contract.schema
    if contract.effect != "talk":
        schema = schema | {"properties": schema["properties"] | {"done": {"type": "boolean"}}}
    if contract.effect == "read":
        # A read that keeps silent on this costs a second model call.
        schema["required"] = [*schema.get("required", ()), "done"]
    function = {"name": contract.name, "description": contract.purpose, "parameters": schema}
    return {"type": "function", "function": function}


def messages_for(situation: Situation) -> list[Facts]:
    rules = f"{RULES.format(name=situation.business.name)} {situation.briefing}".strip()
    messages: list[Facts] = [{"role": "system", "content": rules}]
    for turn, exchange in enumerate((*situation.earlier, situation.now)):
        if exchange.text:
            length = None if exchange is situation.now else REMEMBERED_LENGTH
            messages.append({"role": "user", "content": exchange.text[:length]})
        if len(messages) > 1:
            messages += _calls_and_results(situation, exchange, turn)
    return messages


def _calls_and_results(situation: Situation, exchange: Exchange, turn: int) -> Iterator[Facts]:
    for position, receipt in enumerate(exchange.receipts):
        if not (recalled := _recalled(situation, receipt)):
            continue
        call, result = recalled
        # Nine letters or digits: the one shape of id that every chat template accepts.
        call_id = f"c{turn:04}{position:04}"
        function = {"name": call.tool, "arguments": _json(call.arguments)}
        made = {"id": call_id, "type": "function", "function": function}
        yield {"role": "assistant", "content": None, "tool_calls": [made]}
        yield {"role": "tool", "tool_call_id": call_id, "content": _json(result)}


def _recalled(situation: Situation, receipt: Receipt) -> tuple[Call, Facts] | None:
    """The call as the model could have made it, and as much of its result as it may see."""
    call: Call = receipt.call
    result: Facts = {"outcome": receipt.result.outcome}
    if receipt.tool == "propose":
        call, result = proposed_call(receipt), {"outcome": "not done, awaiting the customer's yes"}
    elif receipt.tool == "acknowledge":
        return None
    elif not receipt.result.ok and receipt.tool not in offered_by(situation.business):
        call = _write_behind(situation, receipt) or call
    if call.tool not in offered_by(situation.business):
        return None
    contract = contracts_of(situation.business)[call.tool]
    facts = {name: v for name, v in receipt.result.facts.items() if name in contract.recall}
    fields = contract.arguments.model_fields
    arguments = {name: value for name, value in call.arguments.items() if name in fields}
    return Call(tool=call.tool, arguments=arguments), result | _slim(facts)


def _write_behind(situation: Situation, refusal: Receipt) -> Call | None:
    """The write that a system's own `first` call stopped."""
    for contract in offered_by(situation.business).values():
        if contract.first == refusal.tool:
            return Call(tool=contract.name, arguments=refusal.call.arguments)
    return None


def _slim(facts: Facts) -> Facts:
    return {
        name: [_slim(item) if isinstance(item, dict) else item for item in value]
        if isinstance(value, list)
        else value
        for name, value in facts.items()
        if value is not None and name not in UNRECALLED
    }


def _json(value: Facts) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
