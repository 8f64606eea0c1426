"""A tool call on its way from a decider to a receipt. These are the payloads of a history."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_jsonable_python

from mostrador.domain.base import Facts, Model
from mostrador.domain.parcels import Parcel


def omitted_when_empty(default: Any = None) -> Any:
    """A field that stays out of payloads until it says something, so histories read well."""
    return Field(default=default, exclude_if=lambda value: not value)


class Call(Model):
    """What a decider chooses."""

    tool: str
    arguments: Facts = {}


class Verdict(Model):
    decision: Literal["approved", "denied", "expired"]
    by: str = ""
    note: str = ""


class Retry(Model):
    seconds: float = 15
    """The longest that one attempt may take."""
    attempts: int = 0
    """Zero: for as long as an outage lasts."""


class ToolCall(Call):
    """What an activity receives: the call with the injected arguments, its key and its cause."""

    tool: str = ""
    key: str = ""
    """Calls with one key take effect once."""
    message_id: int | None = None
    decided_by: str = "system"
    specialist: str = omitted_when_empty("")
    after: str | None = omitted_when_empty()
    """The key of the `first` call that cleared the way."""
    agreed: str | None = omitted_when_empty()
    """The terms that the customer said yes to."""
    verdict: Verdict | None = omitted_when_empty()
    delivery_id: int | None = omitted_when_empty()
    """Set when the call is to carry out a delivery that is already in the ledger."""


class Row(Model):
    """Where a claim can be read back: some row of `table` has these values, for good."""

    table: str
    match: Facts
    for_now: Facts = omitted_when_empty({})
    """More values, true until a later receipt about the same row gives others."""


class Launch(Model):
    """A workflow that a result starts and that outlives the turn."""

    workflow: str
    id: str
    argument: int | str


class Result(BaseModel):
    """What a tool did. Its other keys are the facts that fill the wording `tool.outcome`."""

    model_config = ConfigDict(frozen=True, extra="allow")

    outcome: str
    ok: bool = True
    """False: a `first` call stops what follows it, and a write did not happen."""
    terms: str = omitted_when_empty("")
    """What a yes would be bound to, such as the lines and the total."""
    row: Row | None = omitted_when_empty()
    owed: tuple[ToolCall, ...] = omitted_when_empty(())
    launches: tuple[Launch, ...] = omitted_when_empty(())
    parcel: Parcel | None = Field(default=None, exclude=True)
    """The outside write that is this tool's effect. It goes into the ledger."""

    @classmethod
    def of(cls, outcome: str, /, **facts: object) -> Self:
        own = {name: facts.pop(name) for name in cls.model_fields.keys() & facts.keys()}
        return cls.model_validate({**to_jsonable_python(facts), **own, "outcome": outcome})

    @classmethod
    def refusal(cls, outcome: str, /, **facts: object) -> Self:
        return cls.of(outcome, ok=False, **facts)

    @property
    def facts(self) -> Facts:
        return self.model_extra or {}


class Receipt(Model):
    """Proof of one call, written in the same transaction as its effect."""

    call: ToolCall
    result: Result
    workflow_id: str
    run_id: str
    created_at: datetime | None = None

    @property
    def tool(self) -> str:
        return self.call.tool

    @property
    def key(self) -> str:
        """The sentence in the wording that this receipt, and nothing else, may fill."""
        return f"{self.tool}.{self.result.outcome}"
