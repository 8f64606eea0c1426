"""The analyst's report in a terminal."""

from datetime import date
from typing import Annotated

from cyclopts import Parameter

from mostrador.cli.session import AsJson, print_json, running_stack
from mostrador.domain.wording import Voice
from mostrador.store import reports


async def report(
    *,
    first: Annotated[date | None, Parameter(name="--from")] = None,
    last: Annotated[date | None, Parameter(name="--to")] = None,
    as_json: AsJson = False,
) -> None:
    """Sales by day and item, complaints and money given away.

    Example: `mostrador report --from 2027-01-01 --to 2027-01-31 --json`

    Parameters
    ----------
    first
        The first day, as YYYY-MM-DD. By default, six days before the last.
    last
        The last day. By default, today.
    """
    async with running_stack() as client:
        business = await client.business.get()
        found = await reports.between(client.pool, business, first, last)
    if as_json:
        return print_json(found)
    return print(Voice(business, "en").say("report.mail_body", report=found))
