"""`mostrador up` and `mostrador status`."""

import asyncio
import signal
import sys
from contextlib import suppress
from json import dumps
from typing import Annotated

from cyclopts import Parameter

from mostrador.cli.stack.home import Home, write_variables
from mostrador.cli.stack.process import Process, together
from mostrador.cli.stack.services import gateway_answers
from mostrador.cli.stack.stack import Stack
from mostrador.domain.errors import Unavailable
from mostrador.settings import Settings

WATCH_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 30
LABELS = {
    "web_chat_url": "Web chat",
    "console_url": "Staff console",
    "chat_url": "Chat API (POST)",
    "temporal_ui_url": "Temporal UI",
    "mailbox_url": "Mailbox",
}
NEXT_COMMANDS = {
    "mostrador chat": "talk to it as a customer",
    "mostrador staff add NAME": "create a login for the console",
    "mostrador status --json": "the API key and every address",
}


async def up(*, business: str | None = None, port: int | None = None) -> None:
    """Run the whole stack in the foreground, until Ctrl-C. Its data persists.

    Example: `mostrador up --business taqueria`

    Parameters
    ----------
    business
        A shipped business (tutienda, taqueria) or a folder with a business.yaml.
    port
        The gateway's port. Without it: 8400, or a free one if that is busy.
    """
    options = {"business": business, "port": port}
    settings = Settings.own().changed(**{k: v for k, v in options.items() if v is not None})
    serving = asyncio.create_task(_serve(settings))
    for number in signal.SIGINT, signal.SIGTERM:
        asyncio.get_running_loop().add_signal_handler(number, serving.cancel)
    with suppress(asyncio.CancelledError):
        await serving
    print(f"Stopped. The data stays in {settings.home}.")


async def status(*, json: Annotated[bool, Parameter(negative=())] = False) -> None:
    """Show where the running stack is. Exits with 0 only once it can answer customers.

    Example: `mostrador status --json`

    Parameters
    ----------
    json
        Print JSON, which includes the API key and the database's address.
    """
    settings = Settings.load()
    home = Home(settings.home)
    if home.stack_file.exists() and not home.is_claimed():
        raise Unavailable(
            f"The stack in {home.folder} was killed and is not running. "
            "Start it again with `mostrador up`; its data is kept."
        )
    addresses = _addresses(settings)
    if not await gateway_answers(settings, "/ready"):
        raise Unavailable(
            f"The stack at {settings.base_url} is not ready. If that lasts, "
            f"see the logs in {home.log('gateway').parent}."
        )
    print(dumps(addresses, indent=2) if json else f"Ready.\n\n{_listing(addresses)}")


async def _serve(settings: Settings) -> None:
    async with Stack(settings) as stack:
        stack_file = stack.servers.home.stack_file
        settled = stack.settings.environment.items() - settings.chosen().items()
        try:
            write_variables(stack_file, dict(sorted(settled)))
            print(_summary(stack), flush=True)
            await together(_keep_alive(process) for process in stack.processes.values())
        finally:
            stack_file.unlink(missing_ok=True)


async def _keep_alive(process: Process) -> None:
    pause = WATCH_SECONDS
    while True:
        await asyncio.sleep(pause)
        if process.pid:
            pause = WATCH_SECONDS
            continue
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
        print(
            f"The {process.name} process ended; restarting it. See {process.log}", file=sys.stderr
        )
        try:
            await process.start()
        except Unavailable as error:
            print(error, file=sys.stderr)
            await process.kill()


def _addresses(settings: Settings) -> dict[str, str]:
    return {
        "chat_url": f"{settings.base_url}/chat",
        "web_chat_url": f"{settings.base_url}/web",
        "console_url": f"{settings.base_url}/console",
        "api_key": settings.require("api_key"),
        "database_url": settings.require("database_url"),
        "temporal_address": settings.environment.get("TEMPORAL_ADDRESS", ""),
        "temporal_ui_url": settings.temporal_ui_url,
        "mailbox_url": settings.mailbox_url,
    }


def _listing(addresses: dict[str, str]) -> str:
    return _columns({label: addresses[key] for key, label in LABELS.items() if addresses[key]})


def _columns(rows: dict[str, str]) -> str:
    width = max(map(len, rows))
    return "\n".join(f"  {left:{width}}  {right}" for left, right in rows.items())


def _summary(stack: Stack) -> str:
    settings = stack.settings
    return (
        f"{stack.business.name} is ready.\n\n{_listing(_addresses(settings))}\n\n"
        f"In another terminal:\n\n{_columns(NEXT_COMMANDS)}\n\n"
        f"Data and logs are in {settings.home}. Ctrl-C stops everything."
    )
