# mypy: disable-error-code="import-not-found, import-untyped, untyped-decorator"
"""The OpenAI Agents SDK on Temporal, by the official plugin: front and worker in one process."""

import os
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Any
from uuid import uuid4

import uvloop
from agents import (
    Agent,
    OpenAIProvider,
    RunContextWrapper,
    Runner,
    function_tool,
    set_trace_processors,
)
from openai import AsyncOpenAI
from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.openai_agents import ModelActivityParameters, OpenAIAgentsPlugin
from temporalio.worker import Worker

from bench.race.peers import shop
from bench.race.peers.shop import TEXTS, Message, OrderId, Reason, RequestId, SoughtOrder, Summary

QUEUE = "peer"
EFFECTS: list[Callable[..., Any]] = [
    shop.select_order,
    shop.insert_request,
    shop.send_mail,
    shop.load_memory,
    shop.save_memory,
]
ACTIVITIES = [activity.defn(effect) for effect in EFFECTS]


async def step(effect: Callable[..., Awaitable[Any]], *args: object) -> Any:
    timeout = timedelta(seconds=10)
    return await workflow.execute_activity(effect, args=args, start_to_close_timeout=timeout)


# Both workflows skip the sandbox, which would load this module again for each run.
@workflow.defn(sandboxed=False)
class CreateReplacementRequest:
    @workflow.run
    async def run(self, order_id: int, phone: str) -> str:
        order = await step(shop.select_order, order_id, phone)
        ruling = shop.apply_policy(order, workflow.now().date())
        return shop.to_json(await step(shop.insert_request, order_id, phone, *ruling))


@function_tool(description_override=TEXTS["lookup_order"])
async def lookup_order(run: RunContextWrapper[Message], order_id: SoughtOrder) -> str:
    return shop.to_json(await step(shop.select_order, order_id, run.context.phone))


@function_tool(description_override=TEXTS["create_replacement_request"])
async def create_replacement_request(
    run: RunContextWrapper[Message], order_id: OrderId, reason: Reason
) -> str:
    args = [order_id, run.context.phone]
    return await workflow.execute_child_workflow(CreateReplacementRequest.run, args=args)


@function_tool(description_override=TEXTS["notify_support_team"])
async def notify_support_team(request_id: RequestId, summary: Summary) -> str:
    return str(await step(shop.send_mail, request_id, summary))


@function_tool(
    name_override="create_replacement_request", description_override=TEXTS["one_call.tool"]
)
async def do_everything(run: RunContextWrapper[Message], order_id: OrderId, reason: Reason) -> str:
    today = workflow.now().date()
    return await shop.do_everything(step, order_id, run.context.phone, reason, today)


@workflow.defn(sandboxed=False)
class ChatTurn:
    @workflow.run
    async def run(self, message: Message) -> str:
        history = await step(shop.load_memory, message.session_id)
        # Content goes as parts: a plain string does not survive the plugin's payload converter.
        items = [
            {"role": said["role"], "content": [{"type": "input_text", "text": said["content"]}]}
            for said in (*history, {"role": "user", "content": message.text})
        ]
        stepwise = [lookup_order, create_replacement_request, notify_support_team]
        agent = Agent(
            "soporte",
            instructions=shop.INSTRUCTIONS,
            model=shop.MODEL,
            tools=[do_everything] if shop.ONE_CALL else stepwise,
            tool_use_behavior="stop_on_first_tool" if shop.ONE_CALL else "run_llm_again",
        )
        reply: str = (await Runner.run(agent, items, context=message)).final_output
        await step(shop.save_memory, message.session_id, message.text, reply)
        return reply


async def main() -> None:
    set_trace_processors([])
    await shop.open_store()
    plugin = OpenAIAgentsPlugin(
        ModelActivityParameters(start_to_close_timeout=timedelta(seconds=30)),
        OpenAIProvider(openai_client=AsyncOpenAI(max_retries=0), use_responses=False),
        add_temporal_spans=False,
    )
    client = await Client.connect(os.environ["TEMPORAL_ADDRESS"], plugins=[plugin])

    async def answer(message: Message) -> str:
        return await client.execute_workflow(
            ChatTurn.run, message, id=f"turn-{uuid4()}", task_queue=QUEUE
        )

    workflows = [ChatTurn, CreateReplacementRequest]
    async with Worker(client, task_queue=QUEUE, workflows=workflows, activities=ACTIVITIES):
        await shop.serve(answer)


if __name__ == "__main__":
    uvloop.run(main())
