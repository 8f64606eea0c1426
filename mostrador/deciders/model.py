"""The model decider: any server that speaks OpenAI's Chat Completions."""

import asyncio
import json
import re
from contextlib import suppress
from typing import Any

import openai
from pydantic import BaseModel, Field, ValidationError

from mostrador.deciders.failure import ModelFailure
from mostrador.deciders.prompt import messages_for, tools_for
from mostrador.domain.base import Facts
from mostrador.domain.calls import Call
from mostrador.domain.decisions import Decision, Situation
from mostrador.domain.errors import BadInput
from mostrador.settings import Settings

MAX_OUTPUT_TOKENS = 600
OUT_OF_CREDIT = re.compile(r"insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_exc")


class _Function(BaseModel):
    name: str
    arguments: Any = None


class _ToolCall(BaseModel):
    function: _Function


class _Message(BaseModel):
    tool_calls: list[_ToolCall] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    total_tokens: int = Field(default=0, ge=0, lt=10**8)


class _Completion(BaseModel):
    """Only what we read, and as loosely as compatible servers write it."""

    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


def options_for(settings: Settings) -> Facts:
    """What this model takes. MOSTRADOR_MODEL_OPTIONS adds to it, and its nulls remove."""
    name = settings.model.rpartition("/")[2]
    from_openai = re.match(r"gpt-\d|o\d", name)
    options: Facts = {"max_completion_tokens" if from_openai else "max_tokens": MAX_OUTPUT_TOKENS}
    if re.match(r"gpt-(5\.\d|[6-9])", name):
        # On Chat Completions these take tools only without reasoning.
        options["reasoning_effort"] = "none"
    try:
        options |= json.loads(settings.model_options or "{}")
    except (ValueError, TypeError):
        raise BadInput('MOSTRADOR_MODEL_OPTIONS must be a JSON object: {"seed": 1}') from None
    return {name: value for name, value in options.items() if value is not None}


class ModelDecider:
    def __init__(self, settings: Settings) -> None:
        self._name, self._seconds = settings.model, settings.model_timeout_seconds
        self._options = options_for(settings)
        self._client = openai.AsyncOpenAI(
            api_key=settings.openai_api_key or "unused",
            base_url=settings.openai_base_url or None,
            max_retries=0,
        )

    def request_for(self, situation: Situation) -> Facts:
        return {
            "model": self._name,
            "messages": messages_for(situation),
            "tools": tools_for(situation),
            # Once there are results, plain text is how the model says that it has finished.
            "tool_choice": "auto" if situation.now.receipts else "required",
            **self._options,
        }

    async def decide(self, situation: Situation) -> Decision:
        completion = await self._complete(self.request_for(situation))
        choice, tokens = (
            completion.choices[0],
            completion.usage.total_tokens if completion.usage else 0,
        )
        if choice.message.refusal or choice.finish_reason in ("length", "content_filter"):
            raise ModelFailure("cut off or refused", tokens=tokens)
        try:
            calls, done = _calls(choice.message.tool_calls or [], situation)
        except (ValueError, RecursionError):
            raise ModelFailure("invalid arguments", tokens=tokens) from None
        if not calls and not situation.now.receipts:
            raise ModelFailure("no tool call", tokens=tokens)
        return Decision(calls, self._name, done=done, model_calls=1, tokens=tokens)

    async def _complete(self, body: Facts) -> _Completion:
        try:
            async with asyncio.timeout(self._seconds):
                # The typed method would walk and copy the whole body on every call.
                answer = await self._client.post("/chat/completions", body=body, cast_to=str)
            return _Completion.model_validate_json(answer)
        except (TimeoutError, openai.APITimeoutError):
            raise ModelFailure("timed out", rest_seconds=15) from None
        except openai.RateLimitError as error:
            if OUT_OF_CREDIT.search(f"{error.type} {error.code}"):
                raise ModelFailure("out of quota", rest_seconds=300) from None
            raise ModelFailure("rate limited", rest_seconds=_retry_after(error)) from None
        except openai.APIStatusError as error:
            detail = " ".join(filter(None, (str(error.status_code), error.code, error.param)))
            raise ModelFailure(f"HTTP {detail[:80]}") from None
        except openai.APIError:
            raise ModelFailure("unreachable") from None
        except ValidationError:
            raise ModelFailure("not a completion") from None


def _calls(made: list[_ToolCall], situation: Situation) -> tuple[list[Call], bool | None]:
    """Calls to tools that were not offered, such as the mail that is owed anyway, are dropped."""
    calls, said_done = [], []
    for function in (call.function for call in made):
        if contract := situation.tools.get(function.name):
            given = function.arguments or {}
            arguments = json.loads(given) if isinstance(given, str) else given
            calls.append(contract.checked(arguments, situation.said))
            if isinstance(arguments.get("done"), bool):
                said_done.append(arguments["done"])
    return calls, all(said_done) if said_done else None


def _retry_after(error: openai.APIStatusError) -> float:
    for header, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return min(float(error.response.headers[header]) / per_second, 120)
    return 2
