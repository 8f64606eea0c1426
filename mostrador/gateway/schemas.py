"""What the API answers, for its OpenAPI document. Tests hold the answers to it; requests do not."""

from typing import Any, Literal

from pydantic import Field

from mostrador.domain.base import Facts, Model
from mostrador.domain.calls import Call, Row
from mostrador.domain.chats import Button

MEANINGS = {
    200: "The answer",
    202: "Stored, and not answered yet",
    400: "The request cannot be used as it is",
    401: "The key is missing or wrong",
    404: "There is no such message",
    413: "The request is too large",
    429: "The customer is past a limit, and the message was not taken",
    503: "A server is not answering. Try again",
}


class Evidence(Call):
    """The receipt of one tool call."""

    decided_by: str
    specialist: str = ""
    result: Facts
    """`outcome`, and the facts that filled the reply."""
    row: Row | None
    workflow_id: str
    run_id: str
    url: str | None


class Answer(Model):
    output: str
    buttons: list[Button]
    receipts: list[Evidence]


class Accepted(Model):
    status: Literal["accepted"]
    reply_url: str = Field(alias="replyUrl")


class Line(Model):
    id: tuple[str, str, Literal["HumanMessage", "AIMessage"]]
    kwargs: dict[Literal["content"], str]


class Transcript(Model):
    data: list[Line]


class Fault(Model):
    error: str


def documented(answers: dict[int, object], *faults: int) -> dict[int | str, dict[str, Any]]:
    models = answers | dict.fromkeys(faults, Fault)
    known: dict[int | str, dict[str, Any]] = {
        status: {"model": models[status], "description": MEANINGS[status]} for status in models
    }
    # Without a default, FastAPI would promise a 422 that we never send.
    return {**known, "default": {"description": "An unexpected failure"}}
