"""What the worker and the gateway share as processes: logs, a patient start, a clean exit."""

import asyncio
import gc
import json
import logging
import os
import re
import sys
import time
import traceback
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import replace
from datetime import UTC, datetime
from typing import TypeVar

import uvloop
from temporalio import activity
from temporalio.runtime import LogForwardingConfig, LoggingConfig, Runtime, TelemetryConfig
from temporalio.service import RPCError

from mostrador.domain.errors import MostradorError, Unavailable
from mostrador.store.database import OUTAGES

PATIENCE_SECONDS = 60
DISCREET = ("mostrador", "activities", "workflows", "uvicorn")
QUOTING = re.compile(r"""[:({\['"\n]""")
CORE_LOGS = replace(
    LoggingConfig.default,
    forwarding=LogForwardingConfig(
        logging.getLogger("temporalio.core"),
        append_target_to_name=False,
        prepend_target_on_message=False,
        append_log_fields_to_message=False,
    ),
)
"""Left to itself, Temporal's Rust core prints failures, with their messages, to the console."""

Started = TypeVar("Started")


class JsonLines(logging.Formatter):
    """Exceptions and libraries may quote a customer, so neither is passed on whole."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _message(record),
        }
        if activity.in_activity():
            info = activity.info()
            line |= {"activity": info.activity_type, "attempt": info.attempt}
            line |= {"workflow_id": info.workflow_id, "run_id": info.workflow_run_id}
        if record.exc_info and (error := record.exc_info[1]):
            error = error.__cause__ or error
            frames = traceback.extract_tb(error.__traceback__)
            line["error"] = type(error).__name__
            line["at"] = [f"{frame.filename}:{frame.lineno}" for frame in frames[-6:]]
        return json.dumps(line, ensure_ascii=False)


def _message(record: logging.LogRecord) -> str:
    package = record.name.partition(".")[0]
    if package in DISCREET:
        return record.getMessage()
    # Temporal fills its templates with ids. Of other libraries only the template is kept.
    written = record.getMessage() if package == "temporalio" else str(record.msg)
    return QUOTING.split(written, maxsplit=1)[0].strip()


def run(main: Callable[[], Coroutine[None, None, None]]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("mostrador").setLevel(logging.INFO)
    # At the default of 700, a turn would set off dozens of collections. Full ones must still come
    # soon: a workflow that waited in the cache leaves cycles that only they free.
    gc.set_threshold(20_000, 1, 1)
    gc.freeze()  # What was imported stays, so those need not walk through it.
    os.environ.setdefault("TOKIO_WORKER_THREADS", "1")  # More would only wake each other up.
    Runtime.set_default(Runtime(telemetry=TelemetryConfig(logging=CORE_LOGS)))
    try:
        uvloop.run(main())
    except MostradorError as error:
        sys.exit(str(error))


async def patiently(start: Callable[[], Awaitable[Started]]) -> Started:
    """Servers that start beside us may need a moment."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return await start()
        except (Unavailable, RPCError, *OUTAGES) as error:
            if time.monotonic() > deadline:
                raise Unavailable(str(error)) from None
        await asyncio.sleep(0.1)
