"""A customer's right to see and to erase what is kept about them."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter
from rich.prompt import Confirm

from mostrador.cli.session import running_stack
from mostrador.client import TEMPORAL_DOWN, Client
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.domain.phones import parse_phone
from mostrador.domain.text import storable
from mostrador.privacy import erasing, records
from mostrador.store import customers, erasure
from mostrador.temporal import runs

app = App(name="customer", help="Export or erase what is kept about one customer.")

Phone = Annotated[str, Parameter(help="In any spelling.")]
ChannelId = Annotated[
    str, Parameter(name="--id", help="For a customer without a phone, as the console shows it.")
]
WAIT_SECONDS = 150


@app.command
async def export(*, phone: Phone = "", channel_id: ChannelId = "", out: Path | None = None) -> None:
    """Write everything about one customer as JSON, Temporal's histories included.

    Example: `mostrador customer export --phone +525588112299 --out customer.json`
    """
    async with _about(phone, channel_id) as (client, name):
        content = await records.export(client, name)
    if out is None:
        return print(content.decode())
    try:
        out.touch(mode=0o600)
        out.write_bytes(content)
    except OSError as error:
        raise BadInput(f"{out}: {error.strerror}.") from None
    return print(f"Wrote {out}.")


@app.command
async def erase(
    *,
    phone: Phone = "",
    channel_id: ChannelId = "",
    yes: Annotated[bool, Parameter(negative=(), help="Do not ask first.")] = False,
) -> None:
    """Erase one customer for good. Their orders stay in the books, with nobody's name on them.

    If it stops halfway, run it again, or leave it to a worker.

    Example: `mostrador customer erase --phone +525588112299`
    """
    async with _about(phone, channel_id) as (client, name):
        customer = await customers.find(client.pool, name, (await client.business.get()).region)
        if counts := await customers.counts(client.pool, customer):
            print(_summary(name, counts))
            if not (yes or _confirmed()):
                raise BadInput("Nothing was erased. Answer y, or pass --yes.")
        else:
            print(f"No table has a row about {name}.")
        await erasing.erase_rows(client, name)
        await _delete_histories(client)


@asynccontextmanager
async def _about(phone: str, channel_id: str) -> AsyncIterator[tuple[Client, str]]:
    if bool(phone) == bool(channel_id.strip()):
        raise BadInput("Name the customer with either --phone or --id.")
    async with running_stack() as client:
        region = (await client.business.get()).region
        try:
            yield client, parse_phone(phone, region) if phone else storable(channel_id).strip()
        except TEMPORAL_DOWN:
            raise Unavailable("Temporal is not answering. Run this again when it is.") from None


def _summary(name: str, counts: dict[str, int]) -> str:
    lines = (
        f"{count:>7}  {table}{' (kept, without their name)' if table in erasure.BOOKS else ''}"
        for table, count in counts.items()
    )
    return "\n".join([f"Rows about {name}:", *lines])


def _confirmed() -> bool:
    try:
        return Confirm.ask("Erase them for good, with whatever is still open?", default=False)
    except EOFError:
        return False


async def _delete_histories(client: Client) -> None:
    """The whole queue, so that this also finishes an earlier attempt."""
    ids, deleted = await erasure.queued_workflows(client.pool), set[runs.Run]()
    for _ in range(WAIT_SECONDS):
        if not (left := await erasing.runs_left(client.pool, client.temporal, ids)):
            return print(f"Done. Temporal deleted {len(deleted)} runs.")
        if not deleted:
            print(f"Waiting for Temporal to delete {len(left)} runs.", file=sys.stderr)
        for run in set(left) - deleted:
            await runs.delete(client.temporal, run)
            deleted.add(run)
        await asyncio.sleep(1)
    raise Unavailable("The rows are erased, and Temporal is still deleting. A worker sees to it.")
