"""The coordinator and its specialists at work, with the built-in decider behind the model."""

import asyncio
import logging
import time
from dataclasses import replace
from functools import lru_cache

from pydantic import create_model

from mostrador.deciders.builtin import BuiltIn
from mostrador.deciders.failure import ModelFailure
from mostrador.domain.business import Business
from mostrador.domain.contracts import Arguments, Contract, one_of
from mostrador.domain.decisions import Decider, Decision, Situation
from mostrador.domain.plans import is_miss
from mostrador.domain.routing import Route, Standing, briefing, route, route_to, tools_of
from mostrador.settings import Settings

log = logging.getLogger(__name__)


class Team:
    def __init__(self, built_in: BuiltIn, model: Decider | None = None) -> None:
        self._built_in, self._model = built_in, model
        self._trained_for: Business | None = None
        self._training = asyncio.Lock()
        self._failure: ModelFailure | None = None
        self._rests_until = 0.0

    @classmethod
    def of(cls, settings: Settings) -> "Team":
        if not settings.uses_model:
            return cls(BuiltIn(settings.cache))
        from mostrador.deciders.model import ModelDecider  # `openai` takes most of a second

        return cls(BuiltIn(settings.cache), ModelDecider(settings))

    async def prepare(self, business: Business) -> None:
        async with self._training:
            if business is not self._trained_for:
                await asyncio.to_thread(self._built_in.prepare, business)
                self._trained_for = business

    async def read(self, situation: Situation) -> Decision:
        await self.prepare(situation.business)
        return self._built_in.read(situation)

    async def decide(
        self, situation: Situation, standing: Standing, *, in_budget: bool = True
    ) -> tuple[Decision, Route]:
        business = situation.business
        if self._model is None:
            decision = await self.read(situation)
            return decision, route(business, decision.calls, standing)
        reading = await self.read(situation) if len(business.specialists) > 1 else None
        routed = route(business, reading.calls if reading else (), standing)
        try:
            return await self._ask_model(self._model, situation, routed, in_budget)
        except ModelFailure as failure:
            log.warning("The built-in decider stands in for the model: %s", failure)
            reading = reading or await self.read(situation)
            marked = f"{reading.decided_by} (model: {failure})"
            calls = int(failure.tokens > 0)
            return replace(
                reading, decided_by=marked, model_calls=calls, tokens=failure.tokens
            ), routed

    async def _ask_model(
        self, model: Decider, situation: Situation, routed: Route, in_budget: bool
    ) -> tuple[Decision, Route]:
        if not in_budget:
            raise ModelFailure("past the day's budget")
        if self._failure:
            if time.monotonic() < self._rests_until:
                raise ModelFailure(str(self._failure))
            # This message tries the model again; the others do not wait to see how that goes.
            self._rests_until = time.monotonic() + self._failure.rest_seconds
        try:
            decided = await _ask_specialists(model, situation, routed)
        except ModelFailure as failure:
            self._failure, self._rests_until = failure, time.monotonic() + failure.rest_seconds
            raise
        self._failure = None
        return decided


async def _ask_specialists(
    model: Decider, situation: Situation, routed: Route
) -> tuple[Decision, Route]:
    """One call for each lead, side by side, and one more round only if a lead passes it on."""
    business = situation.business

    async def ask(leads: list[str], routed: Route, *, may_transfer: bool) -> list[Decision]:
        extra = {"transfer": _transfer(business)} if may_transfer else {}
        views = (
            replace(
                situation,
                tools=tools_of(business, lead, routed) | extra,
                briefing=briefing(business, lead, routed),
            )
            for lead in leads
        )
        return await asyncio.gather(*map(model.decide, views))

    decisions = await ask(routed.leads, routed, may_transfer=len(business.specialists) > 1)
    wanted = [c.arguments["to"] for d in decisions for c in d.calls if c.tool == "transfer"]
    if called_in := [name for name in dict.fromkeys(wanted) if name not in routed.leads][:2]:
        worked = [
            lead
            for lead, decision in zip(routed.leads, decisions, strict=True)
            if any(call.tool != "transfer" for call in decision.calls)
        ]
        routed = route_to(business, [*worked, *called_in], routed.standing)
        decisions += await ask(called_in, routed, may_transfer=False)
    return _merged(decisions), routed


def _merged(decisions: list[Decision]) -> Decision:
    calls = [call for decision in decisions for call in decision.calls if call.tool != "transfer"]
    tokens = sum(decision.tokens for decision in decisions)
    if len(decisions) > 1:
        # One specialist's "not mine" is no miss when another had the answer.
        calls = [call for call in calls if not is_miss(call)] or calls
    if not calls and any(decision.calls for decision in decisions):
        raise ModelFailure("no specialist took it", tokens=tokens)
    said_done = [decision.done for decision in decisions if decision.done is not None]
    done = all(said_done) if said_done else None
    return replace(decisions[0], calls=calls, done=done, model_calls=len(decisions), tokens=tokens)


@lru_cache(maxsize=4)
def _transfer(business: Business) -> Contract:
    to = one_of(business.specialists)
    arguments = create_model("Transfer", __base__=Arguments, to=(to, ...))
    purpose = "Pass a request that none of your tools fits to another specialist."
    return Contract("transfer", "talk", purpose, arguments)
