"""The business's tools as another agent sees them. Each call is a message like any other."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from uuid import uuid4

from pydantic import BaseModel, Field

from mostrador.client import MAX_ROW_ID
from mostrador.domain.base import Facts, digest
from mostrador.domain.business import Business
from mostrador.domain.calls import Receipt
from mostrador.domain.catalog import contracts_of, offered_by
from mostrador.domain.chats import Incoming, Reply, Sender
from mostrador.domain.contracts import Contract
from mostrador.domain.errors import BadInput
from mostrador.domain.text import storable
from mostrador.domain.wording import Voice
from mostrador.gateway.front_desk import FrontDesk
from mostrador.store import replies

CONFIRM, REPLIES, RETRY_KEY = "mostrador_confirm", "mostrador_replies", "idempotency_key"
MOST_REPLIES = 50

RETRY_KEY_SCHEMA = {
    "type": "string",
    "description": "Any new string. Repeating a call with it returns the first call's result.",
}


class Confirmation(BaseModel):
    """Give the customer's yes or no to a result whose status is needs_confirmation."""

    confirmation_id: int = Field(ge=1, le=MAX_ROW_ID)
    agree: bool


class LateReplies(BaseModel):
    """Replies that came after a call returned: an approval's outcome, or a word from staff."""

    after: int = Field(0, ge=0, le=MAX_ROW_ID, description="The last reply_id that you have seen")
    wait_seconds: float = Field(0, ge=0, le=25, description="How long to wait if there is none")


@dataclass(frozen=True)
class Counter:
    """The tools, for one customer."""

    front: FrontDesk
    business: Business
    sender: Sender

    @property
    def contracts(self) -> dict[str, Contract]:
        # `ask` puts a question to the customer, which the calling agent does by itself.
        return {name: each for name, each in offered_by(self.business).items() if name != "ask"}

    def listed(self) -> list[Facts]:
        return [
            *map(_listed, self.contracts.values()),
            _own(CONFIRM, Confirmation, read_only=False),
            _own(REPLIES, LateReplies, read_only=True),
        ]

    async def call(self, name: str, arguments: Facts) -> tuple[str, Facts]:
        """The words for the customer, and the structured result."""
        if name == REPLIES:
            return await self._late_replies(LateReplies.model_validate(arguments))
        if name == CONFIRM:
            incoming = self._confirmation(Confirmation.model_validate(arguments))
        elif contract := self.contracts.get(name):
            incoming = self._call(contract, arguments)
        else:
            raise BadInput(f"There is no such tool. Use one of: {', '.join(self.contracts)}.")
        _, reply = await self.front.send(incoming)
        if reply is None:
            text = f"The call is stored and not answered yet. Its reply will be in {REPLIES}."
            return text, {"status": "accepted", "text": text}
        return reply.text, self._shown(reply)

    def _call(self, contract: Contract, arguments: Facts) -> Incoming:
        # The caller speaks for the customer, so its arguments count as the customer's own words.
        call = contract.checked(arguments, said=storable(_spelled(arguments)))
        key = arguments.get(RETRY_KEY)
        return Incoming(
            sender=self.sender,
            external_id=digest(key, call.model_dump()) if key else uuid4().hex,
            text=f"{call.tool}: {_spelled(call.arguments)}".removesuffix(": "),
            call=call,
        )

    def _confirmation(self, given: Confirmation) -> Incoming:
        word = "yes" if given.agree else "no"
        button, title = (
            f"{word}:{given.confirmation_id}",
            Voice(self.business).say(f"propose.{word}"),
        )
        return Incoming(sender=self.sender, external_id=button, text=title, button=button)

    async def _late_replies(self, asked: LateReplies) -> tuple[str, Facts]:
        client, chat_id = self.front.client, self.sender.conversation_id(self.business)
        probe = partial(replies.since, client.pool, chat_id, asked.after)
        # Asked again outside the wait, which would pass an outage off as "no replies".
        found = await client.listener.until(chat_id, probe, asked.wait_seconds) or await probe()
        page = found[:MOST_REPLIES]
        text = "\n\n".join(reply.text for reply in page) or "There are no new replies."
        return text, {"replies": [*map(self._shown, page)], "more": len(found) > len(page)}

    def _shown(self, reply: Reply) -> Facts:
        shown = {
            "status": "answered",
            "reply_id": reply.id,
            "text": reply.text,
            "author": reply.author,
            "receipts": [self._receipt(receipt) for receipt in reply.receipts],
        }
        if reply.buttons:
            confirmation_id = int(reply.buttons[0].id.partition(":")[2])
            shown |= {"status": "needs_confirmation", "confirmation_id": confirmation_id}
        return shown

    def _receipt(self, receipt: Receipt) -> Facts:
        """Only the facts that the contract lets a model see."""
        contract, result = contracts_of(self.business).get(receipt.tool), receipt.result
        public = contract.recall if contract else ()
        facts = {name: value for name, value in result.facts.items() if name in public}
        return {"tool": receipt.tool, "outcome": result.outcome, "ok": result.ok, "facts": facts}


def _listed(contract: Contract) -> Facts:
    schema, writes = contract.schema, contract.effect == "write"
    properties = schema.get("properties", {}) | ({RETRY_KEY: RETRY_KEY_SCHEMA} if writes else {})
    return {
        "name": contract.name,
        "description": contract.purpose,
        "inputSchema": schema | {"properties": properties},
        "annotations": {"readOnlyHint": not writes},
    }


def _own(name: str, arguments: type[BaseModel], *, read_only: bool) -> Facts:
    schema = arguments.model_json_schema()
    return {
        "name": name,
        "description": schema.pop("description"),
        "inputSchema": schema,
        "annotations": {"readOnlyHint": read_only, "idempotentHint": True},
    }


def _spelled(arguments: Facts) -> str:
    return ", ".join(_values(arguments))


def _values(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _values(inner)
    elif value not in (None, ""):
        yield str(value)
