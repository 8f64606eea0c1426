"""One conversation: answers its waiting messages in order, and ends when none is left."""

from temporalio import workflow
from temporalio.common import Priority
from temporalio.exceptions import ActivityError, ChildWorkflowError, is_cancelled_exception

from activities.decide import Deciding
from activities.turns import Turns
from mostrador.domain.calls import Result, ToolCall
from mostrador.domain.plans import Plan, Step, key_of
from mostrador.domain.turns import Turn
from mostrador.temporal.waker import ORDER
from workflows.policies import BOOKKEEPING, PATIENT
from workflows.tools import order_in, run_tool

MAX_ROUNDS = 4
TURNS_PER_RUN = 20


@workflow.defn
class ConversationWorkflow:
    def __init__(self) -> None:
        self._woken = False

    @workflow.signal
    def wake(self) -> None:
        """There may be a new message. The table is the queue; this is only the bell."""
        self._woken = True

    @workflow.run
    async def run(self, conversation_id: str) -> None:
        turn = await self._next_turn(conversation_id)
        for _ in range(TURNS_PER_RUN):
            if turn is None and not self._woken:
                return
            if turn and not turn.wait_seconds:
                turn = await self._answer(turn)
                continue
            if turn:
                await workflow.sleep(turn.wait_seconds, summary="Wait for more fragments")
            turn = await self._next_turn(conversation_id)
        workflow.continue_as_new(conversation_id)

    async def _next_turn(self, conversation_id: str) -> Turn | None:
        self._woken = False
        return await workflow.execute_local_activity_method(
            Turns.next_turn, conversation_id, summary="Take the next message", **BOOKKEEPING
        )

    async def _answer(self, turn: Turn) -> Turn | None:
        """Returns the turn that waits behind this one."""
        work = _Work(turn)
        await work.carry_out()
        if work.was_stopped:
            return await self._next_turn(turn.conversation_id)
        replied = await workflow.execute_local_activity_method(
            Turns.reply, turn, summary="Write the reply from the receipts", **BOOKKEEPING
        )
        if replied.delivery:
            await run_tool(Step(call=replied.delivery))
        if work.order_id:  # Last, so that it is indexed together with the run's end.
            workflow.upsert_search_attributes([ORDER.value_set(work.order_id)])
        return replied.next_turn


class _Work:
    """The tool calls of one turn. It knows no tool: contracts reach it as steps."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._results: dict[str, Result] = {}
        self._priority = Priority.default
        self.order_id: str | None = None

    @property
    def was_stopped(self) -> bool:
        """Staff took over before a write. If they hand the message back, it starts over."""
        return any(result.outcome == "stopped" for result in self._results.values())

    async def carry_out(self) -> None:
        for _ in range(MAX_ROUNDS):
            made_before = len(self._results)
            try:
                plan = await self._decide()
            except ActivityError as error:
                return await self._call_a_person(error)
            for step in plan.steps:
                try:
                    await self._take(step)
                except (ActivityError, ChildWorkflowError) as error:
                    await self._call_a_person(error)
            if plan.done or len(self._results) == made_before:
                break
        return None

    async def _decide(self) -> Plan:
        plan = await workflow.execute_activity_method(
            Deciding.decide,
            self._turn,
            summary=f"Choose the tools for message {self._turn.message_id}",
            priority=self._priority,
            **PATIENT,
        )
        if plan.route:
            self._priority = Priority(priority_key=plan.route.priority.key)
        for step in plan.steps:
            self.order_id = self.order_id or order_in(step.call)
        return plan

    async def _take(self, step: Step) -> None:
        found = await self._call(step.first) if step.first else None
        if found and not found.ok:
            return
        agreed = found is not None and step.call.agreed == found.terms
        await self._call(step.read_back if step.read_back and not agreed else step)

    async def _call(self, step: Step) -> Result:
        """Makes a call once, however often it is asked for, and then whatever it owes."""
        if (result := self._results.get(step.call.key)) is None:
            result = self._results[step.call.key] = await run_tool(step, self._priority)
            for owed in result.owed:
                await self._call(Step(call=owed))
        return result

    async def _call_a_person(self, error: Exception) -> None:
        if is_cancelled_exception(error):
            raise error
        message_id = self._turn.message_id
        call = ToolCall(
            tool="hand_off",
            arguments={"reason": "failure"},
            key=key_of(message_id, "hand_off", "failure"),
            message_id=message_id,
        )
        await self._call(Step(call=call))
