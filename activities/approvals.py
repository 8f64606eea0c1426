"""Asking staff for a verdict, and passing it on to the conversation."""

from datetime import datetime, timedelta
from typing import Literal

from temporalio import activity

from activities.desk import Desk
from mostrador.domain import tokens
from mostrador.domain.base import Model
from mostrador.domain.business import Business
from mostrador.domain.calls import ToolCall, Verdict
from mostrador.domain.parcels import Parcel
from mostrador.domain.text import storable
from mostrador.domain.wording import Voice
from mostrador.store import approvals, deliveries, messages
from mostrador.store.approvals import Approval
from mostrador.store.database import transaction

# The link outlives the approval, so that a late click is told what happened.
LINK_GRACE = timedelta(days=30)


class Announcement(Model):
    approval_id: int
    occasion: Literal["request", "reminder"]


class Deadlines(Model):
    remind_at: datetime
    expires_at: datetime


class Decided(Model):
    approval_id: int
    verdict: Verdict


class Approving:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._pool = desk, desk.pool

    @activity.defn
    async def ask_approver(self, announcement: Announcement) -> Deadlines | None:
        """None if the approval no longer waits."""
        approval = await approvals.find(self._pool, announcement.approval_id)
        if approval is None or approval.state != "pending":
            return None
        business, occasion = await self._desk.business.get(), announcement.occasion
        for parcel in self._parcels(business, approval, reminder=occasion == "reminder"):
            key = approvals.announcement_key(approval.id, occasion, parcel.connector)
            delivery_id = await deliveries.enqueue(
                self._pool, key, "ask_approver", parcel, approval.conversation_id, approval.call_key
            )
            await self._desk.waker.start("delivery", delivery_id)
        return Deadlines(remind_at=approval.remind_at, expires_at=approval.expires_at)

    @activity.defn
    async def record_verdict(self, decided: Decided) -> None:
        """The call goes back into its conversation, where it checks the facts and runs."""
        given = decided.verdict
        verdict = Verdict(decision=given.decision, by=storable(given.by), note=storable(given.note))
        async with transaction(self._pool) as db:
            if approval := await approvals.settle(db, decided.approval_id, verdict):
                call = ToolCall(
                    tool=approval.tool,
                    arguments=approval.arguments,
                    decided_by="staff",
                    verdict=verdict,
                )
                await messages.add_event(
                    db, approval.conversation_id, approvals.topic(approval.id), call
                )
        if approval := await approvals.find(self._pool, decided.approval_id):
            await self._desk.waker.conversation(
                approval.conversation_id, approval.facts["customer"]
            )

    def _parcels(self, business: Business, approval: Approval, *, reminder: bool) -> list[Parcel]:
        voice, rules, settings = Voice(business), business.approvals, self._desk.settings
        token = tokens.issue(
            settings.require("secret_key"),
            tokens.APPROVAL_LINK,
            f"{approval.id}:{approval.call_key}",
            rules.expire_after + LINK_GRACE,
        )
        facts = approval.facts | {
            "action": voice.say(f"{approval.tool}.action", **approval.facts),
            "approval_id": approval.id,
            "approver": rules.approver,
            "expires_at": approval.expires_at.astimezone(business.time_zone),
            "link": f"{settings.base_url}/approve/{token}",
            "reminder": reminder,
        }
        parcels = [voice.mail("approval.request", business.recipient("approver"), **facts).parcel()]
        if rules.slack_channel:
            buttons = [
                {"id": act, "title": voice.say(f"approval.{act}"), "value": str(approval.id)}
                for act in ("approve", "deny")
            ]
            text = voice.say("approval.summary", **facts)
            content = {"channel": rules.slack_channel, "text": text, "buttons": buttons}
            parcels.append(Parcel(connector="slack", content=content))
        return parcels
