"""Importing orders. The browser keeps the file between preview and import; the server, nothing."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import Response, StreamingResponse

from mostrador.domain.errors import BadInput
from mostrador.domain.yaml_file import MAX_BYTES, parse_yaml
from mostrador.gateway.console.visit import HOME, PAGES, Staff, Visit
from mostrador.gateway.limits import LARGER
from mostrador.gateway.pages import HEADERS
from mostrador.store.database import OUTAGES

PATH = f"{HOME}/orders/import"
PROGRESS_SECONDS = 0.2
LINES = "application/x-ndjson"

router = APIRouter()


@router.get(PATH)
async def import_page(staff: Staff) -> Response:
    return await _page(staff, report=None, fault="")


@router.post(PATH)
async def import_orders(
    staff: Staff,
    file: UploadFile,
    mapping: UploadFile | None = None,
    delivered_after: Annotated[int | None, Form()] = None,
    write: Annotated[bool, Form()] = False,
) -> Response:
    """A preview unless `write`. The page's script asks for lines: progress, then the outcome."""
    mapped = await mapping.read(MAX_BYTES + 1) if mapping else b""
    job = _Job(staff, await file.read(), mapped, delivered_after, write)
    if staff.request.headers.get("accept") == LINES:
        return StreamingResponse(job.lines(), headers=HEADERS, media_type=LINES)
    return await _page(staff, **await job.outcome())


async def _page(visit: Visit, **outcome: object) -> Response:
    return await visit.page("import.html", max_bytes=LARGER[PATH], **outcome)


class _Job:
    def __init__(
        self, visit: Visit, content: bytes, mapping: bytes, days: int | None, write: bool
    ) -> None:
        self._visit, self._content, self._write = visit, content, write
        self._mapping, self._days = mapping, days
        self._done = 0.0

    async def lines(self) -> AsyncIterator[str]:
        running = asyncio.create_task(self.outcome())
        try:
            while not (await asyncio.wait([running], timeout=PROGRESS_SECONDS))[0]:
                yield json.dumps({"done": self._done}) + "\n"
        finally:
            running.cancel()  # Leaving the page rolls back what is not committed yet.
        html = PAGES.render("import_report.html", self._visit.t, **running.result()).body
        yield json.dumps({"html": bytes(html).decode()}) + "\n"

    async def outcome(self) -> dict[str, object]:
        # The readers of files load only in a gateway that imports.
        from mostrador.importing.importer import Importer
        from mostrador.importing.mapping import mapping_of
        from mostrador.importing.wording import Refused

        visit, t = self._visit, self._visit.t
        try:
            written = await asyncio.to_thread(parse_yaml, self._mapping, t("import.mapping"))
            mapping = mapping_of({} if written is None else written, self._days)
            importer = Importer(visit.business, mapping, t.language, self._advance)
            report = await importer.run(self._content, visit.client.pool, dry_run=not self._write)
        except BadInput as error:
            why = error.said(t.language) if isinstance(error, Refused) else str(error)
            return {"report": None, "fault": why}
        except OUTAGES:
            return {"report": None, "fault": t("import.cut_off")}
        return {"report": report, "fault": ""}

    def _advance(self, done: float) -> None:
        self._done = done
