"""A row appended to a Google sheet. Its first cell is how a doubt is settled."""

from typing import Any

from mostrador.connectors.base import Claim, Connector, NotSent, Outgoing, Refused, Sent
from mostrador.connectors.declared import values_of
from mostrador.connectors.google import GoogleService
from mostrador.domain.declared.placeholders import filled
from mostrador.domain.declared.targets import Sheet
from mostrador.domain.declared.tool import DeclaredTool
from mostrador.domain.errors import Unavailable
from mostrador.settings import Settings


class Sheets(Connector):
    looks_up = True

    def __init__(self, settings: Settings, tool: DeclaredTool, sheet: Sheet) -> None:
        self._google = GoogleService(settings, "sheets", "v4")
        self._tool, self._sheet = tool, sheet
        self._tab = "'{}'".format(sheet.tab.replace("'", "''"))

    async def send(self, outgoing: Outgoing, claim: Claim) -> Sent:
        values = values_of(outgoing, self._tool)
        cells = (filled(cell, values) for cell in self._sheet.row)
        row = [outgoing.reference, *("" if cell is None else cell for cell in cells)]
        await claim(None)
        answer = await self._google.once(
            lambda api: _values(api).append(
                spreadsheetId=self._sheet.spreadsheet,
                range=f"{self._tab}!A:A",
                # Typed in instead, a customer's "=…" would run and a phone would lose its plus.
                valueInputOption="RAW",
                insertDataOption="INSERT_ROWS",
                body={"values": [row]},
            )
        )
        return Sent(answer.get("updates", {}).get("updatedRange", ""))

    async def look_up(self, outgoing: Outgoing) -> Sent | None:
        # The whole tab: Sheets starts a row where it finds a table, which need not be column A.
        rows = await self._read(self._tab)
        return Sent() if any(outgoing.reference in row for row in rows) else None

    async def check(self) -> str:
        try:
            await self._read(f"{self._tab}!A1")
        except (NotSent, Refused) as error:
            raise Unavailable(str(error)) from None
        return f"the tab {self._sheet.tab} can be read"

    async def close(self) -> None:
        self._google.close()

    async def _read(self, cells: str) -> list[list[object]]:
        answer = await self._google.repeatable(
            lambda api: _values(api).get(spreadsheetId=self._sheet.spreadsheet, range=cells)
        )
        return list(answer.get("values", ()))


def _values(api: Any) -> Any:
    return api.spreadsheets().values()
