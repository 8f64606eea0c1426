"""Work that goes on outside any turn."""

from temporalio import workflow

from activities.courier import Courier
from activities.sweep import Sweeping
from mostrador.domain.parcels import DeliveryState
from workflows.policies import DELIVERY, PATIENT


@workflow.defn
class DeliveryWorkflow:
    """Keeps at one delivery until it is sent, has failed or is in doubt."""

    @workflow.run
    async def run(self, delivery_id: int) -> DeliveryState | None:
        return await workflow.execute_activity_method(
            Courier.deliver, delivery_id, summary=f"Delivery {delivery_id}", **DELIVERY
        )


@workflow.defn
class SweepWorkflow:
    """Started by a Schedule."""

    @workflow.run
    async def run(self) -> dict[str, int]:
        woken = await workflow.execute_activity_method(
            Sweeping.wake_overdue, summary="Wake whatever is overdue", **PATIENT
        )
        erased = await workflow.execute_activity_method(
            Sweeping.erase_due, summary="Erase what is past its time", **PATIENT
        )
        return woken | {"erased": erased}
