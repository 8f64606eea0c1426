"""Approvals from a terminal."""

from typing import Literal

from cyclopts import App

from mostrador.cli.session import AsJson, print_json, running_stack
from mostrador.domain.calls import Verdict
from mostrador.domain.errors import BadInput
from mostrador.domain.wording import Voice
from mostrador.store import approvals

app = App(name="approvals", help="List, approve and deny what waits for staff.")


@app.command(name="list")
async def list_pending(*, as_json: AsJson = False) -> None:
    """Show what waits, oldest first.

    Example: `mostrador approvals list --json`
    """
    async with running_stack() as client:
        voice = Voice(await client.business.get(), "en")
        rows = [
            {
                "id": approval.id,
                "order_id": approval.facts.get("order_id"),
                "tool": approval.tool,
                "action": voice.say(f"{approval.tool}.action", **approval.facts),
                "customer": approval.facts["customer"],
                "expires_at": approval.expires_at,
            }
            for approval in await approvals.pending(client.pool)
        ]
    if as_json:
        return print_json(rows)
    lines = (f"{row['id']:>5}  {row['customer']}  {row['action']}" for row in rows)
    return print("\n".join(lines) or "Nothing is waiting for approval.")


@app.command
async def approve(approval_id: int, /, *, by: str, note: str = "") -> None:
    """Approve one. The facts are checked again before it is carried out.

    Example: `mostrador approvals approve 7 --by Ana --note "Photo checked"`
    """
    await _decide(approval_id, "approved", by, note)


@app.command
async def deny(approval_id: int, /, *, by: str, note: str = "") -> None:
    """Deny one.

    Example: `mostrador approvals deny 7 --by Ana`
    """
    await _decide(approval_id, "denied", by, note)


async def _decide(
    approval_id: int, decision: Literal["approved", "denied"], by: str, note: str
) -> None:
    async with running_stack() as client:
        approval, won = await client.decide(
            approval_id, Verdict(decision=decision, by=by, note=note)
        )
    if not won:
        who = f" by {approval.decided_by}" if approval.decided_by else ""
        raise BadInput(f"Approval {approval_id} was already {approval.state}{who}.")
    print(f"Approval {approval_id} is {decision}. The customer will be told how it ends.")
