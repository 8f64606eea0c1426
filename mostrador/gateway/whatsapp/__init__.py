"""WhatsApp's way in: Meta's webhook, and the download of what customers attach."""

from mostrador.gateway.whatsapp.webhook import router

__all__ = ["router"]
