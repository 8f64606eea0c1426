"""Who is behind a browser: a customer whom the shop vouches for, or a visitor."""

import re
from contextlib import suppress
from ipaddress import IPv6Address, ip_network
from typing import Annotated

from fastapi import Depends, Header, HTTPException, Request

from mostrador.client import Client
from mostrador.domain import tokens
from mostrador.domain.base import digest
from mostrador.domain.chats import Sender
from mostrador.domain.errors import BadInput, TooMany
from mostrador.gateway.front_desk import Front
from mostrador.gateway.passes import CHANNELS, bearer_of
from mostrador.store import web_chats

ADDRESSES_TO_EXHAUST = 5
"""One address gets this fraction of the visitors' allowance, so it cannot lock the rest out."""


async def _writer(front: Front, authorization: Annotated[str, Header()] = "") -> Sender:
    scheme, _, credential = authorization.partition(" ")
    if scheme == "Visitor" and re.fullmatch(r"[0-9a-f]{32}", credential):
        # Only its hash is stored, so staff and backups cannot pose as the visitor.
        customer = f"visitor-{digest(credential)}"
        channel = CHANNELS[tokens.WEB_CHAT]
        return Sender(channel=channel, customer=customer, phone=None, session="chat")
    client = front.client
    try:
        return bearer_of(client.settings, await client.business.get(), tokens.WEB_CHAT, credential)
    except BadInput as error:
        cause = "expired" if isinstance(error, tokens.Expired) else "invalid"
        challenge = f'Bearer error="invalid_token", error_description="{cause}"'
        raise HTTPException(401, str(error), {"WWW-Authenticate": challenge}) from None


Writer = Annotated[Sender, Depends(_writer)]


async def spend_allowance(client: Client, request: Request) -> None:
    """A new identity costs nothing, so all visitors together get one customer's allowance."""
    together = (await client.business.get()).limits.messages_per_hour
    each = max(1, together // ADDRESSES_TO_EXHAUST)
    source = digest(client.settings.secret_key, _network_of(request))
    if not await web_chats.count_visitor_message(client.pool, source, each, together):
        raise TooMany("Visitors have sent too many messages this hour. Log in, or try later.")


def _network_of(request: Request) -> str:
    host = request.client.host if request.client else ""
    with suppress(ValueError):  # An IPv6 subscriber has a whole /64.
        return str(IPv6Address(host).ipv4_mapped or ip_network(f"{host}/64", strict=False))
    return host
