"""Replies and media through Meta's WhatsApp Cloud API."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property

import httpx2

from mostrador.connectors.base import Claim, Connector, InDoubt, NotSent, Outgoing, Refused, Sent
from mostrador.connectors.whatsapp_message import Reply, message_for
from mostrador.connectors.wire import is_trusted, retry_after, send_claimed, timeouts
from mostrador.domain.base import Facts
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.settings import Settings

MEDIA_DOMAINS = ("fbsbx.com", "facebook.com", "fbcdn.net", "whatsapp.net")
MOST_MEDIA_BYTES = 16 * 2**20  # Meta's own limit for photos, audio and video.

PASSING = {2, 4, 80007, 130429, 131016, 131056, 131057, 133004}
UNEXPLAINED = {1, 131000}
ADVICE = {
    100: "Meta knows no such id or field. Check MOSTRADOR_WHATSAPP_PHONE_ID.",
    368: "Meta has restricted the account for a breach of policy.",
    131026: "The customer cannot receive WhatsApp messages.",
    131030: "A test number only writes to its allowed list. Add the customer there.",
    131031: "Meta has locked the account.",
    131042: "Mend the payment method in WhatsApp Manager.",
    131047: "The customer last wrote over 24 hours ago, so only a template can reach them.",
    131048: "Meta limits this number because its messages were reported as spam.",
    132000: "`chats.whatsapp_template` must have exactly one variable, {{1}}, in its body.",
    132001: "`chats.whatsapp_template` is not approved in this language (es or en).",
    132005: "`chats.whatsapp_template` leaves too little room. Keep it under 120 characters.",
    **dict.fromkeys((132015, 132016), "Meta has paused or disabled `chats.whatsapp_template`."),
    **dict.fromkeys(
        (0, 3, 10, 190, 200, 131005),
        "Set MOSTRADOR_WHATSAPP_TOKEN to a system user's token with whatsapp_business_messaging.",
    ),
}


def explain_code(code: int) -> str:
    """For staff. A `failed` status carries the same codes."""
    return f"WhatsApp error {code}. {ADVICE.get(code, '')}".strip()


class WhatsApp(Connector):
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    async def send(self, outgoing: Outgoing, claim: Claim) -> Sent:
        reply = Reply.model_validate(outgoing.content)
        message = message_for(reply, outgoing.reference, datetime.now(UTC))
        path = f"{self._settings.whatsapp_phone_id}/messages"
        request = self._client.build_request("POST", path, json=message)
        answer = await send_claimed(self._client, request, claim, "WhatsApp")
        match _body(answer):
            case {"messages": [{"id": str(message_id)}, *_]}:
                return Sent(message_id)
        raise _failure(answer)

    async def check(self) -> str:
        with _as_user_errors():
            number = await self._read(self._settings.whatsapp_phone_id)
        return f"WhatsApp number {number['display_phone_number']} ({number['verified_name']})"

    async def download(self, media_id: str) -> tuple[bytes, str]:
        """The file and its media type. Unavailable is worth another try; BadInput is not."""
        if not re.fullmatch(r"[\w-]{1,128}", media_id):
            raise BadInput("That is not a WhatsApp media id.")
        with _as_user_errors():
            media = await self._read(media_id)
            if not is_trusted(media.get("url", ""), MEDIA_DOMAINS, self._settings.whatsapp_api_url):
                raise BadInput("The file is not on one of Meta's servers.")
            return await self._fetch(media["url"]), media["mime_type"]

    async def close(self) -> None:
        if client := vars(self).pop("_client", None):
            await client.aclose()

    @cached_property
    def _client(self) -> httpx2.AsyncClient:
        token = self._settings.whatsapp_token.strip()
        if not (re.fullmatch(r"[!-~]+", token) and self._settings.whatsapp_phone_id.isdecimal()):
            raise Refused(
                "Set MOSTRADOR_WHATSAPP_TOKEN, and MOSTRADOR_WHATSAPP_PHONE_ID to the digits "
                "that Meta shows as the phone number ID."
            )
        return httpx2.AsyncClient(
            base_url=self._settings.whatsapp_api_url,
            headers={"Authorization": f"Bearer {token}"},
            timeout=timeouts(self._settings),
        )

    async def _read(self, node: str) -> Facts:
        answer = await self._client.get(node)
        if answer.is_success and (body := _body(answer)):
            return body
        raise _failure(answer)

    async def _fetch(self, url: str) -> bytes:
        content = bytearray()
        # The library leaves the token out of a redirect to another server.
        async with self._client.stream("GET", url, follow_redirects=True) as answer:
            async for chunk in answer.raise_for_status().aiter_bytes():
                content += chunk
                if len(content) > MOST_MEDIA_BYTES:
                    raise BadInput(f"The file is larger than {MOST_MEDIA_BYTES // 2**20} MB.")
        return bytes(content)


def _body(answer: httpx2.Response) -> Facts:
    try:
        return dict(answer.json())
    except (ValueError, TypeError):
        return {}


def _failure(answer: httpx2.Response) -> NotSent | Refused | InDoubt:
    # Meta's own words are left out: they can repeat the token or the customer's number.
    match _body(answer):
        case {"error": {"code": int(code)}}:
            why = explain_code(code)
        case _:
            code, why = -1, f"WhatsApp answered with status {answer.status_code}."
    if code in PASSING or answer.status_code in (408, 429):
        return NotSent(why, retry_after(answer.headers))
    if answer.is_client_error and code not in UNEXPLAINED:
        return Refused(why)
    return InDoubt(why)


@contextmanager
def _as_user_errors() -> Iterator[None]:
    try:
        yield
    except Refused as error:
        raise BadInput(str(error)) from None
    except (NotSent, InDoubt) as error:
        raise Unavailable(str(error)) from None
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise Unavailable(f"Cannot reach WhatsApp ({type(error).__name__}).") from None
