"""For every activity: a heartbeat, and a line between an outage and a fault."""

import asyncio
from typing import Any

from temporalio import activity
from temporalio.exceptions import ApplicationError
from temporalio.service import RPCError
from temporalio.worker import ActivityInboundInterceptor, ExecuteActivityInput, Interceptor

from mostrador.domain.errors import Unavailable
from mostrador.store.database import OUTAGES

HEARTBEAT_SECONDS = 1
ATTEMPTS_AT_A_FAULT = 3


class Resilience(Interceptor):
    def intercept_activity(self, next: ActivityInboundInterceptor) -> ActivityInboundInterceptor:
        return _Resilient(next)


class _Resilient(ActivityInboundInterceptor):
    async def execute_activity(self, input: ExecuteActivityInput) -> Any:
        info = activity.info()
        beating = asyncio.create_task(_beat()) if info.heartbeat_timeout else None
        try:
            return await super().execute_activity(input)
        except (*OUTAGES, RPCError, Unavailable) as outage:
            raise ApplicationError(str(outage), type=type(outage).__name__) from None
        except ApplicationError:
            raise
        except Exception as fault:
            # Waiting will not cure it, and retrying for ever would keep the chat silent.
            hopeless = info.attempt >= ATTEMPTS_AT_A_FAULT
            raise ApplicationError(type(fault).__name__, non_retryable=hopeless) from fault
        finally:
            if beating:
                beating.cancel()


async def _beat() -> None:
    """Lets Temporal notice a dead worker in seconds, however long the activity may take."""
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        activity.heartbeat()
