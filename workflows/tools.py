"""Making one tool call from a workflow, and the tools that are workflows themselves."""

from contextlib import suppress

from temporalio import workflow
from temporalio.common import Priority, SearchAttributePair, TypedSearchAttributes
from temporalio.exceptions import WorkflowAlreadyStartedError

from mostrador.domain.calls import Result, Retry, ToolCall
from mostrador.domain.plans import Step
from mostrador.temporal.waker import BUSINESS, CUSTOMER, ORDER, TASK_TIMEOUT
from workflows.policies import local_options, options


async def run_tool(step: Step, priority: Priority = Priority.default) -> Result:
    call = step.call
    if step.child:
        return await _run_child(call, priority)
    result: Result = await workflow.execute_activity(
        call.tool,
        call,
        result_type=Result,
        summary=summary_of(call),
        priority=priority,
        **options(step.retry),
    )
    await _launch(call, result)
    return result


async def _run_child(call: ToolCall, priority: Priority) -> Result:
    result: Result = await workflow.execute_child_workflow(
        call.tool,
        call,
        id=f"{workflow.info().workflow_id}-{call.key}",
        result_type=Result,
        static_summary=f"{call.tool} • {summary_of(call)}",
        search_attributes=_search_attributes(call),
        task_timeout=TASK_TIMEOUT,
        priority=priority,
    )
    return result


def summary_of(call: ToolCall) -> str:
    """Short, and free of anybody's own words: the Web UI reads a summary as Markdown."""
    shown = ("order_id", "topic", "what", "tool", "kind")
    details = [str(call.arguments[name]) for name in shown if name in call.arguments]
    if call.delivery_id:
        details.append(f"delivery {call.delivery_id}")
    if call.verdict:
        details.append(call.verdict.decision)
    if call.decided_by != "system":
        details.append(f"by {call.decided_by}")
    return " · ".join(filter(None, (call.specialist, *details)))[:120]


async def _launch(call: ToolCall, result: Result) -> None:
    for launch in result.launches:
        with suppress(WorkflowAlreadyStartedError):
            await workflow.start_child_workflow(
                launch.workflow,
                launch.argument,
                id=launch.id,
                parent_close_policy=workflow.ParentClosePolicy.ABANDON,
                search_attributes=_search_attributes(call),
                task_timeout=TASK_TIMEOUT,
            )


def order_in(call: ToolCall) -> str | None:
    return str(call.arguments.get("order_id") or "") or None


def _search_attributes(call: ToolCall) -> TypedSearchAttributes:
    own = workflow.info().typed_search_attributes
    values = {BUSINESS: own.get(BUSINESS), CUSTOMER: own.get(CUSTOMER), ORDER: order_in(call)}
    return TypedSearchAttributes([SearchAttributePair(k, v) for k, v in values.items() if v])


async def _decide_and_record(call: ToolCall, summary: str) -> Result:
    """One idempotent transaction, so it runs as a local activity. Then staff are asked, if due."""
    info = workflow.info()
    own = {"tool": info.workflow_type, "key": call.key or f"{info.workflow_type}-{info.run_id}"}
    result: Result = await workflow.execute_local_activity(
        info.workflow_type,
        call.model_copy(update=own),
        result_type=Result,
        summary=summary,
        **local_options(Retry()),
    )
    await _launch(call, result)
    return result


@workflow.defn(name="create_replacement_request")
class ReplacementWorkflow:
    """Trusts nobody, so it is safe to start by hand. Returns request_id, decision and reason."""

    @workflow.run
    async def run(self, call: ToolCall) -> Result:
        return await _decide_and_record(call, "Read the order again, apply the policy, record it")


@workflow.defn(name="cancel_order")
class CancellationWorkflow:
    """Runs twice: to ask staff, and with their verdict, when it checks the order once more."""

    @workflow.run
    async def run(self, call: ToolCall) -> Result:
        return await _decide_and_record(call, "Check that it has not shipped, then ask or cancel")
