"""A restaurant's workflows: the life of one order, and the daily report."""

from contextlib import suppress

from temporalio import workflow

from activities.kitchen import Kitchen
from mostrador.domain.orders import Status
from workflows.policies import PATIENT


@workflow.defn
class FoodOrderWorkflow:
    """From received to delivered or cancelled. Staff move the row; this does what is owed."""

    def __init__(self) -> None:
        self._woken = False

    @workflow.signal
    def wake(self) -> None:
        self._woken = True

    @workflow.run
    async def run(self, order_id: str) -> Status | None:
        while True:
            self._woken = False
            progress = await workflow.execute_activity_method(
                Kitchen.follow_order,
                order_id,
                summary="Tell the customer if it is ready, and staff if it is late",
                **PATIENT,
            )
            if progress is None or progress.is_closed:
                return progress.status if progress else None
            with suppress(TimeoutError):
                await workflow.wait_condition(
                    lambda: self._woken,
                    timeout=progress.late_in_seconds,
                    timeout_summary=f"It is {progress.status}: wait until it moves or is late",
                )


@workflow.defn
class DailyReportWorkflow:
    """Started by a Schedule. A worker that comes late still reports on the right day."""

    @workflow.run
    async def run(self) -> int:
        return await workflow.execute_activity_method(
            Kitchen.mail_report,
            workflow.info().workflow_start_time,
            summary="Mail yesterday's report to the owner",
            **PATIENT,
        )
