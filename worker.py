"""Runs one worker for the business. Start as many as you like: `python worker.py`."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from functools import partial

from temporalio.client import Client, ScheduleIntervalSpec, ScheduleSpec
from temporalio.runtime import PrometheusConfig, Runtime, TelemetryConfig
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from activities.approvals import Approving
from activities.courier import Courier
from activities.decide import Deciding
from activities.desk import Desk
from activities.kitchen import Kitchen
from activities.resilience import HEARTBEAT_SECONDS, Resilience
from activities.sweep import Sweeping
from activities.toolbox import Toolbox
from activities.turns import Turns
from mostrador import process
from mostrador.connectors.registry import Connectors
from mostrador.deciders.team import Team
from mostrador.domain.business import Business
from mostrador.domain.business_file import load_business
from mostrador.settings import Settings
from mostrador.store.database import open_pool, prepare
from mostrador.store.live_business import LiveBusiness
from mostrador.temporal.connection import connect
from mostrador.temporal.setup import keep_schedule, register_search_attributes
from mostrador.temporal.waker import Waker
from workflows.approval import ApprovalWorkflow
from workflows.conversation import ConversationWorkflow
from workflows.kitchen import DailyReportWorkflow, FoodOrderWorkflow
from workflows.tools import CancellationWorkflow, ReplacementWorkflow
from workflows.upkeep import DeliveryWorkflow, SweepWorkflow

WORKFLOWS = (
    ConversationWorkflow,
    ReplacementWorkflow,
    CancellationWorkflow,
    ApprovalWorkflow,
    DeliveryWorkflow,
    SweepWorkflow,
    FoodOrderWorkflow,
    DailyReportWorkflow,
)


@asynccontextmanager
async def running_worker(settings: Settings) -> AsyncIterator[Worker]:
    url, business = settings.require("database_url"), load_business(settings.business)
    team, connectors = Team.of(settings), Connectors(settings)
    async with AsyncExitStack() as stack:
        pool = await process.patiently(partial(open_pool, url))
        stack.push_async_callback(pool.close)
        await process.patiently(partial(prepare, pool, business))
        live = LiveBusiness(pool, business)
        await team.prepare(await live.get())
        temporal = await process.patiently(partial(connect, settings, runtime=_runtime(settings)))
        await process.patiently(partial(_set_up, temporal, settings, business))
        desk = Desk(settings, pool, live, Waker(temporal, business.id), connectors)
        courier = Courier(desk)
        stack.push_async_callback(connectors.close)
        stack.push_async_callback(courier.finish)
        yield await stack.enter_async_context(_worker(temporal, business.id, desk, team, courier))


def _worker(temporal: Client, queue: str, desk: Desk, team: Team, courier: Courier) -> Worker:
    turns, approving = Turns(desk), Approving(desk)
    kitchen, sweeping = Kitchen(desk), Sweeping(desk)
    return Worker(
        temporal,
        task_queue=queue,
        workflows=WORKFLOWS,
        activities=[
            *(turns.next_turn, turns.reply, Deciding(desk, team).decide),
            *(Toolbox(desk, courier).run, courier.deliver),
            *(approving.ask_approver, approving.record_verdict),
            *(sweeping.wake_overdue, sweeping.erase_due),
            *(kitchen.follow_order, kitchen.mail_report),
        ],
        interceptors=[Resilience()],
        # The sandbox would reload modules for every turn. The replay tests run inside it instead.
        workflow_runner=UnsandboxedWorkflowRunner(),
        sticky_queue_schedule_to_start_timeout=timedelta(seconds=1),
        max_heartbeat_throttle_interval=timedelta(seconds=HEARTBEAT_SECONDS),
        graceful_shutdown_timeout=timedelta(seconds=10),
        max_cached_workflows=500,
        # What it does here is run workflow code on the event loop, and not in a pool of threads.
        debug_mode=True,
        # A task that finds a poller waiting is handed over without being written down.
        max_concurrent_workflow_task_polls=20,
        nonsticky_to_sticky_poll_ratio=0.4,
    )


async def _set_up(temporal: Client, settings: Settings, business: Business) -> None:
    await register_search_attributes(temporal)
    every = ScheduleIntervalSpec(timedelta(seconds=settings.sweep_seconds))
    spec = ScheduleSpec(intervals=[every])
    await keep_schedule(temporal, business.id, "sweep", "SweepWorkflow", spec)
    if business.restaurant:
        cron = f"{business.restaurant.report_at:%M %H} * * *"
        spec = ScheduleSpec(cron_expressions=[cron], time_zone_name=business.time_zone.key)
        await keep_schedule(temporal, business.id, "daily-report", "DailyReportWorkflow", spec)


def _runtime(settings: Settings) -> Runtime | None:
    if not settings.worker_metrics_port:
        return None
    metrics = PrometheusConfig(bind_address=f"{settings.host}:{settings.worker_metrics_port}")
    return Runtime(telemetry=TelemetryConfig(metrics=metrics))


async def main() -> None:
    stop = asyncio.Event()
    async with running_worker(Settings.load()) as worker:
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        logging.getLogger("mostrador").info("Working on the queue %s", worker.task_queue)
        await stop.wait()


if __name__ == "__main__":
    process.run(main)
