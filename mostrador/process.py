"""What the worker and the gateway share as processes: logs, a patient start, a clean exit."""

import asyncio
import json
import logging
import sys
import time
import traceback
from collections.abc import Awaitable, Callable, Coroutine
from datetime import UTC, datetime
from typing import TypeVar

import uvloop
from temporalio.service import RPCError

from mostrador.domain.errors import MostradorError, Unavailable
from mostrador.store.database import OUTAGES

PATIENCE_SECONDS = 60

Started = TypeVar("Started")


class JsonLines(logging.Formatter):
    """An exception's message may quote a customer, so only its type and place are kept."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info and (error := record.exc_info[1]):
            error = error.__cause__ or error
            frames = traceback.extract_tb(error.__traceback__)
            line["error"] = type(error).__name__
            line["at"] = [f"{frame.filename}:{frame.lineno}" for frame in frames[-6:]]
        return json.dumps(line, ensure_ascii=False)


def run(main: Callable[[], Coroutine[None, None, None]]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("mostrador").setLevel(logging.INFO)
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
