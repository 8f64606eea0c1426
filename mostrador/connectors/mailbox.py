"""Reads sent mail back from where it really is, for the audit and for receipts."""

import asyncio
from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

import httpx2

from mostrador.domain.base import Facts
from mostrador.domain.errors import Unavailable
from mostrador.settings import Settings

GMAIL = "https://mail.google.com/mail/"


@dataclass(frozen=True)
class FoundMail:
    to: str
    subject: str
    url: str


class Mailbox(ABC):
    """Remembers what it has read, so make one for each audit."""

    @abstractmethod
    async def find(self, reference: str, external_id: str | None) -> list[FoundMail]:
        """Every copy of one delivery. Raises Unavailable if the mailbox cannot be read."""

    @abstractmethod
    async def close(self) -> None: ...


class Mailpit(Mailbox):
    def __init__(self, url: str) -> None:
        self._url = url.rstrip("/")
        self._client = httpx2.AsyncClient(timeout=30)
        self._reading = asyncio.Lock()
        self._seen: set[str] = set()
        self._copies: defaultdict[str, list[FoundMail]] = defaultdict(list)

    async def find(self, reference: str, external_id: str | None) -> list[FoundMail]:
        async with self._reading:
            if reference not in self._copies:
                await self._catch_up()
        return self._copies.get(reference, [])

    async def close(self) -> None:
        await self._client.aclose()

    async def _catch_up(self) -> None:
        for message in await self._unseen():
            self._seen.add(message["ID"])
            to = ", ".join(recipient["Address"] for recipient in message["To"] or [])
            url = f"{_without_login(self._url)}/view/{message['ID']}"
            reference = message["MessageID"].partition("@")[0]
            self._copies[reference].append(FoundMail(to, message["Subject"], url))

    async def _unseen(self) -> list[Facts]:
        unseen: dict[str, Facts] = {}
        start, size = 0, 1
        while page := await self._newest(start, size):
            unseen |= {mail["ID"]: mail for mail in page if mail["ID"] not in self._seen}
            if page[-1]["ID"] in self._seen:
                break
            start, size = start + len(page), min(size * 10, 10_000)
        return list(unseen.values())

    async def _newest(self, start: int, size: int) -> list[Facts]:
        try:
            answer = await self._client.get(
                f"{self._url}/api/v1/messages", params={"start": start, "limit": size}
            )
            return list(answer.raise_for_status().json()["messages"])
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, KeyError) as error:
            raise Unavailable(
                f"Cannot read Mailpit at {_without_login(self._url)} ({type(error).__name__}). "
                "Check that it is up, and MOSTRADOR_MAILBOX_URL."
            ) from None


def mailbox_for(settings: Settings) -> Mailbox | None:
    if settings.google_token_file:
        from mostrador.connectors.gmail_sent import GmailMailbox  # Google's library is heavy.

        return GmailMailbox(settings)
    return Mailpit(settings.mailbox_url) if settings.mailbox_url else None


def mail_link(settings: Settings, reference: str, external_id: str | None) -> str | None:
    """Where a person can see the mail."""
    if settings.google_token_file:
        return gmail_link(external_id) if external_id else f"{GMAIL}#search/{quote(reference)}"
    if settings.mailbox_url:
        query = quote(f"message-id:{reference}")
        return f"{_without_login(settings.mailbox_url).rstrip('/')}/search?q={query}"
    return None


def gmail_link(message_id: str) -> str:
    return f"{GMAIL}#all/{quote(message_id)}"


def _without_login(url: str) -> str:
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
