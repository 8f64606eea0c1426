"""What the commands that talk to a running stack share."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from cyclopts import Parameter
from pydantic_core import to_jsonable_python

from mostrador.client import Client, open_client
from mostrador.domain.errors import Unavailable
from mostrador.settings import Settings
from mostrador.store.database import OUTAGES

AsJson = Annotated[bool, Parameter(name="--json", negative=(), help="Print JSON.")]


@asynccontextmanager
async def running_stack() -> AsyncIterator[Client]:
    try:
        async with open_client(Settings.load()) as client:
            yield client
    except BrokenPipeError:
        raise
    except OUTAGES as error:
        raise Unavailable(f"The stack stopped answering ({error}).") from None


def print_json(value: object) -> None:
    print(json.dumps(to_jsonable_python(value), ensure_ascii=False), flush=True)
