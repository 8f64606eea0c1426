"""Tokens that speak for one customer, in a browser or through MCP.

The API key signs them. A shop's server holds it already, and with it can speak for any customer,
so it gains nothing new. The secret key, which signs approval links, never leaves Mostrador.
"""

from datetime import timedelta

from mostrador.domain import tokens
from mostrador.domain.business import Business
from mostrador.domain.chats import Sender
from mostrador.settings import Settings

CHANNELS = {tokens.WEB_CHAT: "web", tokens.MCP: "mcp"}


def customer_token(settings: Settings, audience: str, phone: str, lifetime: timedelta) -> str:
    return tokens.issue(settings.require("api_key"), audience, phone, lifetime)


def web_chat_url(settings: Settings, phone: str, lifetime: timedelta = timedelta(hours=12)) -> str:
    """The token is in the fragment, which browsers send to no server."""
    token = customer_token(settings, tokens.WEB_CHAT, phone, lifetime)
    return f"{settings.base_url}/web#token={token}"


def bearer_of(settings: Settings, business: Business, audience: str, token: str) -> Sender:
    """A customer has one chat on each channel, so a late reply finds them on any device."""
    phone = tokens.subject_of(settings.require("api_key"), audience, token)
    return Sender.by_phone(business, CHANNELS[audience], phone, "chat")
