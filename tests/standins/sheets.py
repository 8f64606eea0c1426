"""Google Sheets' `values.append` and `values.get`. Steps: "POST .*:append", "GET .*/values/"."""

import re

from tests.standins.google import NO_SCOPE, NOT_FOUND, Google, error
from tests.standins.serving import Response

VALUES = r"/v4/spreadsheets/([\w-]+)/values/'((?:[^']|'')+)'(![A-Z0-9:]+?)?(:append)?"


class Sheets(Google):
    def __init__(self, spreadsheet, tab):
        super().__init__()
        self._spreadsheet, self._tab = spreadsheet, tab
        self.rows = []

    def serve(self, request):
        if not (route := re.fullmatch(VALUES, request.path)):
            return super().serve(request)
        if "spreadsheets" not in self.scopes:
            return NO_SCOPE
        if route[1] != self._spreadsheet:
            return NOT_FOUND
        if route[2].replace("''", "'") != self._tab:
            return error(400, "badRequest", f"Unable to parse range: {route[2]}")
        if request.method == "GET":
            return Response(
                {"majorDimension": "ROWS"} | ({"values": self.rows} if self.rows else {})
            )
        if (manner := request.query.get("valueInputOption")) not in ("RAW", "USER_ENTERED"):
            return error(400, "badRequest", "'valueInputOption' is required but not specified")
        for row in request.json["values"]:
            self.rows.append([_typed_in(cell) for cell in row] if manner != "RAW" else row)
        return Response({"updates": {"updatedRange": f"{self._tab}!A{len(self.rows)}"}})


def _typed_in(cell):
    return "#ERROR!" if str(cell).startswith(("=", "+")) else cell
