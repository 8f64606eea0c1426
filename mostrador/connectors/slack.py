"""Messages to the staff's Slack channel."""

import asyncio
import html
import math
import re
from collections.abc import Callable
from functools import partial
from http.client import HTTPException
from typing import Literal, TypeVar
from urllib.error import URLError

from pydantic import Field
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackRequestError
from slack_sdk.web import SlackResponse
from slack_sdk.webhook import WebhookClient

from mostrador.connectors.base import Claim, Connector, InDoubt, NotSent, Outgoing, Refused, Sent
from mostrador.connectors.wire import is_trusted, retry_after
from mostrador.domain.base import Facts, Model
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.settings import Settings

SECTION_LENGTH = 3000
MOST_SECTIONS = 4
TITLE_LENGTH = 75

PASSING = {"ratelimited", "rate_limited", "service_unavailable", "request_timeout"}
MAY_HAVE_WORKED = {"internal_error", "fatal_error"}
NEW_TOKEN = "Set MOSTRADOR_SLACK_BOT_TOKEN to the app's bot token."
ADVICE = {
    "channel_not_found": "Check `slack_channel` in the business file, and invite the app to it.",
    "not_in_channel": "Invite the app to the channel.",
    "is_archived": "Choose another `slack_channel` in the business file.",
    "missing_scope": "Give the app the chat:write scope and install it again.",
    **dict.fromkeys(
        ("invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"),
        NEW_TOKEN,
    ),
}

T = TypeVar("T")


class Button(Model):
    id: str = Field(max_length=255)
    title: str
    value: str = Field(max_length=2000)
    style: Literal["primary", "danger"] | None = None


class Post(Model):
    channel: str
    text: str
    buttons: list[Button] = Field(default=[], max_length=25)


class Slack(Connector):
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # Half, so that an unreachable Slack is reported as such before the send is cut off.
        self._timeout = math.ceil(settings.send_timeout_seconds / 2)

    async def send(self, outgoing: Outgoing, claim: Claim) -> Sent:
        post = Post.model_validate(outgoing.content)
        message = _message(post.text, post.buttons)
        request = partial(self._api().chat_postMessage, channel=post.channel, **message)
        await claim(None)
        answer = await _call(request)
        return Sent(f"{answer['channel']}/{answer['ts']}")

    async def respond(self, response_url: str, text: str, *, replace: bool) -> None:
        """Rewrites the clicked message for all, or else answers only the one who clicked."""
        if not is_trusted(response_url, ("hooks.slack.com",), self._settings.slack_api_url):
            raise BadInput("The response URL is not Slack's.")
        hook = WebhookClient(response_url, timeout=self._timeout, retry_handlers=[])
        manner = {"replace_original": replace} | ({} if replace else {"response_type": "ephemeral"})
        try:
            answer = await _call(partial(hook.send_dict, _message(text, []) | manner))
        except (NotSent, InDoubt) as error:
            raise Unavailable(str(error)) from None
        if answer.status_code != 200:
            raise Unavailable(f"Slack did not take the response (status {answer.status_code}).")

    async def check(self) -> str:
        try:
            answer = await _call(self._api().auth_test)
        except (NotSent, Refused, InDoubt) as error:
            raise Unavailable(str(error)) from None
        return f"Slack workspace {answer['team']}, as {answer['user']}"

    def _api(self) -> WebClient:
        if not re.fullmatch(r"[!-~]+", token := self._settings.slack_bot_token.strip()):
            raise Refused(NEW_TOKEN)
        url = self._settings.slack_api_url
        # The library's own retries would post again after a dropped connection.
        return WebClient(token, base_url=url, timeout=self._timeout, retry_handlers=[])


async def _call(request: Callable[[], T]) -> T:
    try:
        return await asyncio.to_thread(request)
    except SlackApiError as error:
        raise _failure(error.response) from None
    except URLError as error:  # urllib raises it only until the whole request is written.
        raise NotSent(f"Cannot reach Slack: {error.reason}.") from None
    except SlackRequestError:
        raise NotSent("MOSTRADOR_SLACK_API_URL is not an HTTP address.") from None
    except (OSError, HTTPException):
        raise InDoubt("Slack was given the request and never confirmed it.") from None


def _failure(answer: SlackResponse) -> NotSent | Refused | InDoubt:
    code = str(answer.get("error"))
    is_named = re.fullmatch(r"[a-z_]{1,60}", code)  # Else the library's words for a broken body.
    why = f"Slack answered {code if is_named else f'status {answer.status_code}'}."
    if answer.status_code == 429 or code in PASSING:
        return NotSent(why, retry_after(answer.headers))
    if 400 <= answer.status_code < 500 or (is_named and code not in MAY_HAVE_WORKED):
        return Refused(f"{why} {ADVICE.get(code, '')}".strip())
    return InDoubt(why)


def _message(text: str, buttons: list[Button]) -> Facts:
    sections = _sections(text)
    blocks: list[Facts] = [{"type": "section", "text": _plain(part)} for part in sections]
    if buttons:
        blocks.append({"type": "actions", "elements": [_button(button) for button in buttons]})
    return {
        "text": sections[0],  # For notifications.
        "blocks": blocks,
        "mrkdwn": False,
        "parse": "none",
        "unfurl_links": False,
        "unfurl_media": False,
    }


def _sections(text: str) -> list[str]:
    rest = html.escape(text.strip(), quote=False) or "…"
    sections: list[str] = []
    while rest and len(sections) < MOST_SECTIONS:
        sections.append(re.sub(r"&\w*\Z", "", rest[: SECTION_LENGTH - 1]))  # No half of `&amp;`.
        rest = rest[len(sections[-1]) :]
    if rest:
        sections[-1] += "…"
    return sections


def _button(button: Button) -> Facts:
    return {
        "type": "button",
        "action_id": button.id,
        "text": _plain(button.title[:TITLE_LENGTH]),
        **button.model_dump(include={"value", "style"}, exclude_none=True),
    }


def _plain(text: str) -> Facts:
    return {"type": "plain_text", "text": text, "emoji": False}
