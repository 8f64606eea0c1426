"""Signing a token for one customer."""

import sys
from datetime import timedelta
from typing import Annotated, Literal

from cyclopts import Parameter

from mostrador.domain import tokens
from mostrador.domain.business_file import load_business
from mostrador.domain.errors import BadInput
from mostrador.domain.phones import parse_phone
from mostrador.gateway.passes import customer_token
from mostrador.settings import Settings

MOST_HOURS = 24 * 366


def token(
    *,
    phone: str,
    use: Annotated[Literal["web", "mcp"], Parameter(name="--for")] = "web",
    hours: float = 12,
) -> None:
    """Sign a token for one customer, for web chat or MCP.

    Example: `mostrador token --phone +525588112299 --for mcp --hours 2`

    Args:
        phone: The customer for whom the token's holder speaks.
        use: Where the token is accepted.
        hours: How long it lasts. Only a new API key revokes it sooner.
    """
    if not 0 < hours <= MOST_HOURS:
        raise BadInput(f"--hours must be more than 0 and at most {MOST_HOURS:,}.")
    settings = Settings.load()
    customer = parse_phone(phone, load_business(settings.business).region)
    audience = tokens.WEB_CHAT if use == "web" else tokens.MCP
    signed = customer_token(settings, audience, customer, timedelta(hours=hours))
    print(signed, flush=True)
    hints = {
        "web": f"Open {settings.base_url}/web#token={signed}",
        "mcp": f"Send it to {settings.base_url}/mcp as `Authorization: Bearer TOKEN`.",
    }
    if sys.stdout.isatty():
        print(f"\n{hints[use]}", file=sys.stderr)
