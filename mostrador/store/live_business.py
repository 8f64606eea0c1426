"""The business as it is now: its file, with what staff added in the console."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress

from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.business_file import FILE_NAME, load_business, overlaid
from mostrador.domain.catalog import offered_by
from mostrador.domain.errors import BadInput
from mostrador.domain.labels import labels_of
from mostrador.store.database import Pool, transaction

log = logging.getLogger(__name__)

RECHECK_SECONDS = 1


class LiveBusiness:
    """An edit of the file counts from the next call. A broken edit leaves the last good one."""

    def __init__(self, pool: Pool, business: Business) -> None:
        self._pool, self._business = pool, business
        self._file = business.folder / FILE_NAME
        self._edits: Facts = {}
        self._examples = self._examples_written()
        self._version = self._current_version()
        self._checked_at = float("-inf")

    async def get(self) -> Business:
        if time.monotonic() - self._checked_at > RECHECK_SECONDS:
            self._edits = await self.edits()
            self._examples, self._checked_at = self._examples_written(), time.monotonic()
        if (version := self._current_version()) != self._version:
            self._version = version
            try:
                self._business = self._load(self._edits)
            except BadInput as error:
                log.error("Keeping the last good business file. %s", error)
        return self._business

    async def edit(self, edits: Facts) -> None:
        """Lays `edits` over the file for every process. Raises BadInput if they do not fit."""
        await self.revise(lambda stored: overlaid(stored, edits))

    async def revise(self, change: Callable[[Facts], Facts]) -> None:
        """Replaces the stored edits with what `change` makes of them, one change at a time."""
        async with transaction(self._pool) as db:
            edits = change(await db.fetchval("SELECT edits FROM business FOR UPDATE"))
            self._load(edits)
            await db.execute("UPDATE business SET edits = $1", edits)
        self._checked_at = float("-inf")

    async def edits(self) -> Facts:
        return await self._pool.fetchval("SELECT edits FROM business") or {}

    def _load(self, edits: Facts) -> Business:
        business = load_business(str(self._file.parent), self._with_known_groups(edits))
        examples, known = edits.get("examples", {}), labels_of(offered_by(business))
        usable = {label: lines for label, lines in examples.items() if label in known}
        if usable != examples:
            # The owner took an answer or a tool out of the file. Its examples wait for its return.
            return self._load(edits | {"examples": usable})
        if business.id != self._business.id:
            raise BadInput(f"{self._file}: id: it names the database, so it cannot change.")
        return business

    def _with_known_groups(self, edits: Facts) -> Facts:
        """A dish that staff added waits for its group, if the owner took that out of the file."""
        if "restaurant" not in edits:
            return edits
        own = load_business(str(self._file.parent)).restaurant
        if own is None:
            return {key: value for key, value in edits.items() if key != "restaurant"}
        added = edits["restaurant"].get("menu", {})
        menu = {item: d for item, d in added.items() if d.get("group") in (None, *own.groups)}
        return edits | {"restaurant": edits["restaurant"] | {"menu": menu}}

    def _current_version(self) -> object:
        with suppress(OSError):
            written = self._file.stat()
            return written.st_mtime_ns, written.st_size, self._edits, self._examples
        return None

    def _examples_written(self) -> list[int]:
        with suppress(OSError):
            return [file.stat().st_mtime_ns for file in self._file.parent.glob("examples/*")]
        return []
