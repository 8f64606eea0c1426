"""The web chat: a page of its own, and the script that embeds it in a shop."""

from mostrador.gateway.web_chat.routes import router

__all__ = ["router"]
