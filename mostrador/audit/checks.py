"""The audit: every claim must be in the history, the tables and the mailbox, and nothing more."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from temporalio.api.workflowservice.v1 import DescribeNamespaceRequest

from mostrador.audit.history import Trace, trace_of
from mostrador.client import TEMPORAL_DOWN, Client
from mostrador.connectors.mailbox import mailbox_for
from mostrador.domain.calls import Receipt
from mostrador.domain.errors import Unavailable
from mostrador.store import evidence
from mostrador.store.database import Connection


@dataclass
class Report:
    replies: int = 0
    receipts: int = 0
    rows: int = 0
    mails: int = 0
    unchecked: list[str] = field(default_factory=list)
    mismatches: list[str] = field(default_factory=list)


async def audit(client: Client) -> Report:
    report = Report()
    # One snapshot, so that an audit of a busy shop sees no half of anything.
    async with client.pool.acquire() as db, db.transaction(isolation="repeatable_read"):
        try:
            await _check_histories(client, db, report)
        except TEMPORAL_DOWN:
            raise Unavailable("Temporal is not answering, so nothing can be proved.") from None
        await _check_rows(db, report)
        await _check_mails(client, db, report)
        await _check_for_orphans(db, report)
    return report


async def _check_histories(client: Client, db: Connection, report: Report) -> None:
    kept_since, forgotten = await _retention_start(client), 0
    async for workflow_id, run_id, receipts in evidence.receipts_by_run(db):
        report.receipts += len(receipts)
        if trace := await trace_of(client.temporal, workflow_id, run_id):
            report.mismatches += filter(None, (_against(trace, receipt) for receipt in receipts))
            report.mismatches += [
                f"Reply {reply_id} is not the text that run {run_id} wrote."
                for reply_id, text in (
                    await evidence.replies_of_run(db, workflow_id, run_id)
                ).items()
                if trace.completed and text not in trace.replies
            ]
        elif all(receipt.created_at and receipt.created_at < kept_since for receipt in receipts):
            forgotten += len(receipts)
        else:
            report.mismatches.append(f"Temporal has no run {run_id} of {workflow_id}.")
    if forgotten:
        report.unchecked.append(f"{forgotten} receipts are older than Temporal's retention.")


async def _retention_start(client: Client) -> datetime:
    request = DescribeNamespaceRequest(namespace=client.temporal.namespace)
    namespace = await client.temporal.workflow_service.describe_namespace(request)
    return datetime.now(UTC) - namespace.config.workflow_execution_retention_ttl.ToTimedelta()


def _against(trace: Trace, receipt: Receipt) -> str | None:
    key, claimed = receipt.call.key, receipt.result.outcome
    if key not in trace.outcomes:
        return f"Receipt {key} is not in the history of run {receipt.run_id}."
    if trace.outcomes[key] not in (None, claimed):
        return f"Receipt {key} says {claimed}, but the history says {trace.outcomes[key]}."
    return None


async def _check_rows(db: Connection, report: Report) -> None:
    async for receipt in evidence.last_claims(db):
        if row := receipt.result.row:
            report.rows += 1
            if not await evidence.rows_like(db, row.table, values := row.match | row.for_now):
                report.mismatches.append(
                    f"Receipt {receipt.call.key} claims a row in {row.table} with {values}, "
                    "and there is none."
                )


async def _check_mails(client: Client, db: Connection, report: Report) -> None:
    if (mailbox := mailbox_for(client.settings)) is None:
        report.unchecked.append(
            "The mailbox cannot be read, so mails were held to the ledger only."
        )
        return
    try:
        async for delivery in evidence.mails_called_sent(db):
            report.mails += 1
            copies = await mailbox.find(delivery.reference, delivery.external_id)
            if len(copies) != 1:
                report.mismatches.append(
                    f"Delivery {delivery.id} ({delivery.content['subject']}) counts as sent once, "
                    f"and the mailbox has it {len(copies)} times."
                )
    finally:
        await mailbox.close()


async def _check_for_orphans(db: Connection, report: Report) -> None:
    report.replies = await evidence.count(db, "replies")
    for reply_id in await evidence.replies_without_receipts(db):
        report.mismatches.append(f"Reply {reply_id} has no receipt.")
    for table, row_id in await evidence.effects_without_receipts(db):
        report.mismatches.append(f"Row {row_id} of {table} has no receipt.")
