"""Everything that is kept about one customer."""

import re

from pydantic_core import to_json
from temporalio.client import Client as Temporal

from mostrador.client import Client
from mostrador.store import customers
from mostrador.store.customers import Customer
from mostrador.store.database import Database
from mostrador.temporal import runs
from mostrador.temporal.waker import launch_of

# The mail to the approver holds a link that decides. A customer must not get their own.
APPROVAL_TOKEN = re.compile(rb"(?<=/approve/)[\w-]+\.[\w-]+\.[\w-]+")


async def export(client: Client, name: str) -> bytes:
    """As JSON. `name` is a phone in E.164 or a channel's id."""
    business = await client.business.get()
    async with client.pool.acquire() as db, db.transaction(isolation="repeatable_read"):
        customer = await customers.find(db, name, business.region)
        tables = await customers.rows(db, customer)
        ids = await workflows_of(db, business.id, customer)
    ids += await runs.tagged(client.temporal, business.id, customer.names)
    everything = {
        "business": business.name,
        "customer": name,
        "exported_at": business.now(),
        "tables": tables,
        "histories": await _histories(client.temporal, ids),
    }
    return APPROVAL_TOKEN.sub(b"withheld", to_json(everything, indent=2, bytes_mode="base64"))


async def workflows_of(db: Database, business_id: str, customer: Customer) -> list[str]:
    """Those that rows name. One that the sweep started carries no customer's tag."""
    return [
        launch_of(business_id, subject, name).id if subject else name
        for subject, name in await customers.workflows(db, customer)
    ]


async def _histories(temporal: Temporal, workflow_ids: list[str]) -> list[object]:
    return [
        {
            "workflow_id": run.workflow_id,
            "run_id": run.run_id,
            "events": await runs.events(temporal, run),
        }
        for run in await runs.of_workflows(temporal, workflow_ids)
    ]
