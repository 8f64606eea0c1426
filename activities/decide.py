"""The `decide` activity: from a stored message to the next steps."""

import time
from dataclasses import replace
from datetime import date

from temporalio import activity

from activities.desk import Desk
from mostrador.deciders.team import Team
from mostrador.domain.business import Business
from mostrador.domain.calls import Receipt
from mostrador.domain.catalog import offered_by
from mostrador.domain.chats import Cause
from mostrador.domain.decisions import Situation
from mostrador.domain.plans import Plan, Planner, calls_to_make, ends_turn, is_miss, proposed_call
from mostrador.domain.routing import Route, Standing, route
from mostrador.domain.shortcuts import (
    answer_to_read_back,
    consent_of,
    shortcut,
    stands_beside,
)
from mostrador.domain.text import language_of
from mostrador.domain.turns import Turn
from mostrador.store import messages, receipts
from mostrador.store.database import Pool

RECOUNT_SECONDS = 60


class Spending:
    """The day's model tokens: this worker's at once, the other workers' within a minute."""

    def __init__(self, pool: Pool) -> None:
        self._pool, self._counted_at = pool, float("-inf")
        self._day: date | None = None
        self.tokens = 0

    async def in_budget(self, business: Business) -> bool:
        now = business.now()
        if now.date() != self._day or time.monotonic() - self._counted_at > RECOUNT_SECONDS:
            midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
            self.tokens = await messages.tokens_since(self._pool, midnight)
            self._day, self._counted_at = now.date(), time.monotonic()
        return self.tokens < business.limits.model_tokens_per_day


class Deciding:
    def __init__(self, desk: Desk, team: Team) -> None:
        self._desk, self._pool, self._team = desk, desk.pool, team
        self._spending = Spending(desk.pool)

    @activity.defn
    async def decide(self, turn: Turn) -> Plan:
        """Loads the memory itself, so that no prompt enters the history."""
        business = await self._desk.business.get()
        cause = await messages.cause(self._pool, turn.message_id)
        if cause is None or cause.answered or cause.silenced:
            return Plan(steps=[])
        pending = await receipts.open_proposals(self._pool, business, cause)
        standing, routed = Standing(), None
        if len(business.specialists) > 1:
            standing = await messages.standing(
                self._pool, business, cause.customer, turn.message_id
            )
            routed = route(business, [*map(proposed_call, pending)], standing) if pending else None
        if (steps := shortcut(business, cause, pending, routed)) is not None:
            return Plan(steps=steps, route=routed)
        return await self._ask_team(business, cause, pending, standing)

    async def _ask_team(
        self, business: Business, cause: Cause, pending: list[Receipt], standing: Standing
    ) -> Plan:
        *earlier, now = await receipts.memory(self._pool, cause, business.chats.remembered_turns)
        language = language_of(cause.text, cause.language)
        proposed = [proposed_call(proposal) for proposal in pending]
        situation = Situation(business, offered_by(business), language, now, earlier, proposed)
        in_budget = await self._spending.in_budget(business)
        decision, routed = await self._team.decide(situation, standing, in_budget=in_budget)
        self._spending.tokens += decision.tokens
        await messages.note_decision(
            self._pool, cause.message_id, language, routed, decision.model_calls, decision.tokens
        )
        shown: Route | None = routed if len(business.specialists) > 1 else None
        steps, consent = [], consent_of(cause)
        if pending and consent and not now.receipts and stands_beside(business, decision.calls):
            # The yes or no was understood, so the rest of the message need not be.
            decision = replace(decision, calls=[c for c in decision.calls if not is_miss(c)])
            consent = replace(consent, alone=not decision.calls)
            steps = answer_to_read_back(business, cause, pending, consent, shown)
        planner = Planner(business, cause, decision.decided_by, shown)
        calls = calls_to_make(decision, situation) if decision.calls or not steps else []
        steps += [planner.step(call, unsure=decision.unsure) for call in calls]
        return Plan(steps=steps, done=ends_turn(decision, business), route=shown)
