"""Finding the connector that a parcel names. Each library loads only if it is used."""

from mostrador.connectors.base import Connector, NotSent, Refused
from mostrador.domain.business import Business
from mostrador.settings import Settings


class Connectors:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._open: dict[str, Connector] = {}

    def get(self, business: Business, name: str) -> Connector:
        if name not in self._open:
            self._open[name] = self._build(name)
        return self._open[name]

    async def close(self) -> None:
        for connector in self._open.values():
            await connector.close()

    def _build(self, name: str) -> Connector:
        settings = self._settings
        match name:
            case "mail" if settings.google_token_file:
                from mostrador.connectors.gmail import Gmail

                return Gmail(settings)
            case "mail" if settings.smtp_url:
                from mostrador.connectors.smtp import Smtp

                return Smtp(settings)
            case "mail":
                raise NotSent("Set MOSTRADOR_SMTP_URL or MOSTRADOR_GOOGLE_TOKEN_FILE.")
            case "slack":
                from mostrador.connectors.slack import Slack

                return Slack(settings)
            case "whatsapp":
                from mostrador.connectors.whatsapp import WhatsApp

                return WhatsApp(settings)
        raise Refused(f"Nothing is set up to carry {name}.")
