"""Finding the connector that a parcel names. Each library loads only if it is used."""

from datetime import timedelta
from typing import cast

from mostrador.connectors.base import Claim, Connector, NotSent, Outgoing, Refused, Sent
from mostrador.connectors.declared import Readable
from mostrador.domain.base import Facts, digest
from mostrador.domain.business import Business
from mostrador.domain.declared.tool import DeclaredTool
from mostrador.domain.errors import BadInput
from mostrador.settings import Settings


class CutOff(Connector):
    """Takes the place of every outside system while scenarios play."""

    WHY = "Scenarios do not reach outside systems."

    async def read(self, values: Facts) -> object:
        raise BadInput(self.WHY)

    async def send(self, outgoing: Outgoing, claim: Claim) -> Sent:
        raise NotSent(self.WHY, retry_after=timedelta(days=1))

    async def check(self) -> str:
        return self.WHY


class Connectors:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._open: dict[str, Connector] = {}

    def add(self, name: str, connector: Connector) -> None:
        """For one that this layer cannot build. It is closed with the rest."""
        self._open[name] = connector

    def get(self, business: Business, name: str) -> Connector:
        tool = business.tools.get(name)
        if self._settings.rehearsal and (tool or name != "mail"):
            return CutOff()  # Mail goes to the throwaway stack's own mailbox.
        # An edited tool gets a new connector, while a send under way keeps the old one.
        key = digest(tool.model_dump(exclude={"wording"}), business.time_zone) if tool else name
        if key not in self._open:
            self._open[key] = self._declared(business, tool) if tool else self._build(name)
        return self._open[key]

    def readable(self, business: Business, name: str) -> Readable:
        return cast(Readable, self.get(business, name))

    async def close(self) -> None:
        for connector in self._open.values():
            await connector.close()

    def _declared(self, business: Business, tool: DeclaredTool) -> Connector:
        if tool.http:
            from mostrador.connectors.http_api import HttpApi

            return HttpApi(self._settings, business, tool, tool.http)
        if tool.sheet:
            from mostrador.connectors.sheets import Sheets

            return Sheets(self._settings, tool, tool.sheet)
        if tool.mcp:
            from mostrador.connectors.mcp_tool import McpTool

            return McpTool(self._settings, business, tool, tool.mcp)
        raise Refused("A query only reads.")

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
