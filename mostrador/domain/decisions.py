"""The one interface of the deciders: a situation in, the next calls out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from mostrador.domain.base import Language
from mostrador.domain.business import Business
from mostrador.domain.calls import Call, Receipt
from mostrador.domain.contracts import Contract


@dataclass(frozen=True)
class Exchange:
    """What the customer wrote and what was done about it. Memory keeps no prose of the agent's."""

    text: str
    """Empty for what happened by itself, such as an approval."""
    receipts: Sequence[Receipt] = ()


@dataclass(frozen=True)
class Situation:
    business: Business
    tools: Mapping[str, Contract]
    language: Language
    now: Exchange
    """The message to handle, with the receipts of the rounds so far."""
    earlier: Sequence[Exchange] = ()
    """Oldest first."""
    proposed: Sequence[Call] = ()
    """Writes that were read back and wait for a yes. Calling one again corrects it."""
    briefing: str = ""
    """The specialist's instructions and what the coordinator knows of the customer."""

    @property
    def said(self) -> str:
        return "\n".join(exchange.text for exchange in (*self.earlier, self.now))


@dataclass(frozen=True)
class Decision:
    calls: Sequence[Call]
    """Valid under the contracts of the situation's tools."""
    decided_by: str
    unsure: bool = False
    """Its writes are read back before they run."""
    done: bool | None = None
    """Nothing in the message is left. Where it is None, only a read asks again."""
    model_calls: int = 0
    tokens: int = 0


class Decider(Protocol):
    async def decide(self, situation: Situation) -> Decision: ...
