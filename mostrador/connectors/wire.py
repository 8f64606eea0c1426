"""What the connectors that speak HTTP share."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

import httpx2

from mostrador.connectors.base import Claim, InDoubt, NotSent
from mostrador.settings import Settings


def timeouts(settings: Settings) -> httpx2.Timeout:
    """Connecting gives up early, so that an unreachable server is told from a silent one."""
    return httpx2.Timeout(settings.send_timeout_seconds / 4, read=settings.send_timeout_seconds)


def retry_after(headers: Mapping[str, str]) -> timedelta | None:
    seconds = next((value for name, value in headers.items() if name.lower() == "retry-after"), "")
    return timedelta(seconds=int(seconds[:6])) if seconds.isdecimal() else None


def is_trusted(url: str, domains: tuple[str, ...], configured: str) -> bool:
    """Whether `url` is HTTPS within one of the domains, or on the configured server."""
    try:
        given, own = httpx2.URL(url), httpx2.URL(configured)
    except httpx2.InvalidURL:
        return False
    if given.userinfo:
        return False
    if (given.scheme, given.netloc) == (own.scheme, own.netloc):
        return True
    within = any(f".{given.host}".endswith(f".{domain}") for domain in domains)
    return within and given.scheme == "https" and given.port is None


async def send_claimed(
    client: httpx2.AsyncClient, request: httpx2.Request, claim: Claim, who: str
) -> httpx2.Response:
    """Connects, claims, and only then writes the request, once."""
    claimed = False

    async def trace(event: str, info: dict[str, Any]) -> None:
        nonlocal claimed
        # CONNECT only opens a proxy's tunnel.
        if event.endswith("send_request_headers.started") and info["request"].method != b"CONNECT":
            await claim(None)
            claimed = True

    request.extensions["trace"] = trace
    try:
        return await client.send(request)
    except httpx2.HTTPError as error:
        if claimed:
            raise InDoubt(f"{who} was given the request and never confirmed it.") from None
        raise NotSent(f"Cannot reach {who} ({type(error).__name__}).") from None
