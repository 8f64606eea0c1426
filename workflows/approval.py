"""One approval: ask, remind, and take the first verdict or expire."""

from contextlib import suppress
from datetime import datetime

from temporalio import workflow

from activities.approvals import Announcement, Approving, Deadlines, Decided
from mostrador.domain.calls import Verdict
from workflows.policies import PATIENT


@workflow.defn
class ApprovalWorkflow:
    def __init__(self) -> None:
        self._verdict: Verdict | None = None

    @workflow.signal
    def decide(self, verdict: Verdict) -> None:
        self._verdict = self._verdict or verdict

    @workflow.run
    async def run(self, approval_id: int) -> Verdict | None:
        due = await self._ask(Announcement(approval_id=approval_id, occasion="request"))
        if due is None:
            return None
        await self._wait_until(min(due.remind_at, due.expires_at), "Wait for a verdict")
        if self._verdict is None and workflow.now() < due.expires_at:
            await self._ask(Announcement(approval_id=approval_id, occasion="reminder"))
            await self._wait_until(due.expires_at, "Wait until it expires")
        verdict = self._verdict or Verdict(decision="expired")
        await workflow.execute_activity_method(
            Approving.record_verdict,
            Decided(approval_id=approval_id, verdict=verdict),
            summary=f"Record it as {verdict.decision} and tell the conversation",
            **PATIENT,
        )
        return verdict

    async def _ask(self, announcement: Announcement) -> Deadlines | None:
        summary = f"Send the {announcement.occasion} to the approver"
        return await workflow.execute_activity_method(
            Approving.ask_approver, announcement, summary=summary, **PATIENT
        )

    async def _wait_until(self, moment: datetime, summary: str) -> None:
        if (left := moment - workflow.now()).total_seconds() > 0:
            with suppress(TimeoutError):
                await workflow.wait_condition(
                    lambda: self._verdict is not None, timeout=left, timeout_summary=summary
                )
