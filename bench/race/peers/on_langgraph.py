# mypy: disable-error-code="import-not-found, untyped-decorator"
"""LangGraph's prebuilt agent, with the PostgreSQL checkpointer and synchronous durability."""

import os
from datetime import UTC, datetime
from operator import call

import uvloop
from langchain.agents import create_agent
from langchain.tools import ToolRuntime, tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from psycopg.rows import dict_row
from psycopg_pool import AsyncConnectionPool

from bench.race.peers import shop
from bench.race.peers.shop import TEXTS, Message, OrderId, Reason, RequestId, SoughtOrder, Summary


@tool(description=TEXTS["lookup_order"])
async def lookup_order(order_id: SoughtOrder, runtime: ToolRuntime[Message]) -> str:
    return shop.to_json(await shop.select_order(order_id, runtime.context.phone))


@tool(description=TEXTS["create_replacement_request"])
async def create_replacement_request(
    order_id: OrderId, reason: Reason, runtime: ToolRuntime[Message]
) -> str:
    phone = runtime.context.phone
    ruling = shop.apply_policy(await shop.select_order(order_id, phone), datetime.now(UTC).date())
    return shop.to_json(await shop.insert_request(order_id, phone, *ruling))


@tool(description=TEXTS["notify_support_team"])
async def notify_support_team(request_id: RequestId, summary: Summary) -> str:
    return await shop.send_mail(request_id, summary)


@tool("create_replacement_request", description=TEXTS["one_call.tool"], return_direct=True)
async def do_everything(order_id: OrderId, reason: Reason, runtime: ToolRuntime[Message]) -> str:
    today = datetime.now(UTC).date()
    return await shop.do_everything(call, order_id, runtime.context.phone, reason, today)


async def main() -> None:
    await shop.open_store()
    options = {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}
    url = os.environ["DATABASE_URL"]
    async with AsyncConnectionPool(url, max_size=20, kwargs=options, open=False) as pool:
        checkpointer = AsyncPostgresSaver(pool)
        await checkpointer.setup()
        stepwise = [lookup_order, create_replacement_request, notify_support_team]
        agent = create_agent(
            ChatOpenAI(model=shop.MODEL, use_responses_api=False),
            tools=[do_everything] if shop.ONE_CALL else stepwise,
            system_prompt=shop.INSTRUCTIONS,
            context_schema=Message,
            checkpointer=checkpointer,
        )

        async def answer(message: Message) -> str:
            state = await agent.ainvoke(
                {"messages": [{"role": "user", "content": message.text}]},
                {"configurable": {"thread_id": message.session_id}},
                context=message,
                durability="sync",
            )
            return str(state["messages"][-1].content)

        await shop.serve(answer)


if __name__ == "__main__":
    uvloop.run(main())
