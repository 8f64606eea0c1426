"""Gmail's Sent folder, read by label and id: its search lags, and needs a wider scope."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

from mostrador.connectors.base import NotSent, Refused
from mostrador.connectors.google import Gone, GoogleService
from mostrador.connectors.mailbox import FoundMail, Mailbox, gmail_link
from mostrador.connectors.mime import REFERENCE_HEADER
from mostrador.domain.errors import Unavailable
from mostrador.settings import Settings

DEPTH = 2000  # About the most that an account may send in a day.
PAGE = 500
HEADERS = ["To", "Subject", "References", REFERENCE_HEADER]
LONGEST_PAUSE = timedelta(minutes=2)

T = TypeVar("T")


@dataclass(frozen=True)
class SentMail:
    reference: str
    found: FoundMail
    trashed: bool


class SentFolder:
    def __init__(self, google: GoogleService) -> None:
        self._google = google
        # So that a search which an outage cuts short goes on from where it was.
        self._known: dict[str, SentMail] = {}

    async def latest(self, count: int = DEPTH) -> list[str]:
        """Message ids, newest first."""
        ids: list[str] = []
        token = None
        while len(ids) < count:
            page = await self._google.repeatable(partial(_list, size=min(count, PAGE), token=token))
            ids += [message["id"] for message in page.get("messages", [])]
            if not (token := page.get("nextPageToken")):
                break
        return list(dict.fromkeys(ids))

    async def read(self, message_id: str) -> SentMail | None:
        if known := self._known.get(message_id):
            return known
        try:
            message = await self._google.repeatable(partial(_get, message_id=message_id))
        except Gone:
            return None
        headers = {row["name"].lower(): row["value"] for row in message["payload"]["headers"]}
        found = FoundMail(headers.get("to", ""), headers.get("subject", ""), gmail_link(message_id))
        mail = SentMail(_reference(headers), found, "TRASH" in message.get("labelIds", []))
        self._known[message_id] = mail
        if len(self._known) > 2 * DEPTH:
            del self._known[next(iter(self._known))]
        return mail


class GmailMailbox(Mailbox):
    """Finds a mail of any age by its id, and further copies among the latest `DEPTH`."""

    def __init__(self, settings: Settings) -> None:
        self._google = GoogleService(settings, "gmail", "v1")
        self._sent = SentFolder(self._google)
        self._reading = asyncio.Lock()
        self._recent: dict[str, list[str]] | None = None

    async def find(self, reference: str, external_id: str | None) -> list[FoundMail]:
        async with self._reading:
            if self._recent is None:
                self._recent = await self._index()
        ids = dict.fromkeys([external_id, *self._recent.get(reference, [])])
        mails = [await self._read(message_id) for message_id in ids if message_id]
        return [mail.found for mail in mails if mail and not mail.trashed]

    async def close(self) -> None:
        self._google.close()

    async def _index(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for message_id in await _within_quota(self._sent.latest):
            if mail := await self._read(message_id):
                index[mail.reference].append(message_id)
        return index

    async def _read(self, message_id: str) -> SentMail | None:
        return await _within_quota(partial(self._sent.read, message_id))


async def _within_quota(read: Callable[[], Awaitable[T]], pauses: int = 4) -> T:
    try:
        return await read()
    except (NotSent, Refused) as error:
        pause = error.retry_after if isinstance(error, NotSent) else None
        if not (pauses and pause and pause <= LONGEST_PAUSE):
            raise Unavailable(f"Cannot read Gmail's Sent folder. {error}") from None
    await asyncio.sleep(pause.total_seconds())
    return await _within_quota(read, pauses - 1)


def _list(gmail: Any, size: int, token: str | None) -> Any:
    messages = gmail.users().messages()
    return messages.list(
        userId="me", labelIds=["SENT"], includeSpamTrash=True, maxResults=size, pageToken=token
    )


def _get(gmail: Any, message_id: str) -> Any:
    messages = gmail.users().messages()
    return messages.get(userId="me", id=message_id, format="metadata", metadataHeaders=HEADERS)


def _reference(headers: dict[str, str]) -> str:
    # A reply to our mail lists more than one message there.
    alone = re.fullmatch(r"<([^@<>]+)@[^<>]+>", headers.get("references", ""))
    return headers.get(REFERENCE_HEADER.lower()) or (alone[1] if alone else "")
