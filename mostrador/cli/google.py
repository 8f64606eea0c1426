"""`mostrador google connect`: the owner's consent, kept as a token file."""

import select
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server
from wsgiref.types import StartResponse, WSGIEnvironment

from cyclopts import App

from mostrador.domain.errors import BadInput, Unavailable
from mostrador.settings import Settings, variable_of

SCOPE = "https://www.googleapis.com/auth/"
# Drafts and their sending, and the headers of sent mail. Neither reads a received mail's body.
MAIL_SCOPES = [f"{SCOPE}gmail.compose", f"{SCOPE}gmail.metadata"]
SHEETS_SCOPES = [f"{SCOPE}spreadsheets"]
INSTRUCTIONS = """\
Open this link and sign in to the account that will send the mail:

{url}

If the browser is on another machine, it ends on a page that does not load.
Paste that page's address here and press Enter."""

app = App(name="google", help="Give Mostrador access to Gmail and Sheets.")


@app.command
def connect(client_secret: Path, /, *, sheets: bool = False, out: Path | None = None) -> None:
    """Let Mostrador send mail from a Google account.

    Example: mostrador google connect client_secret.json

    Parameters
    ----------
    client_secret
        The JSON file of an OAuth client of type "Desktop app", from Google Cloud's console.
    sheets
        Also allow writing to Google Sheets.
    out
        Where to keep the token. By default, google-token.json in Mostrador's home folder.
    """
    flow = _flow(client_secret, MAIL_SCOPES + (SHEETS_SCOPES if sheets else []))
    out = (out or Settings.own().home / "google-token.json").absolute()
    try:
        out.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Made first, so that no consent is wasted on a folder that cannot be written.
        with tempfile.TemporaryDirectory(dir=out.parent) as folder:
            draft = Path(folder, out.name)
            draft.touch(mode=0o600)
            draft.write_text(_token(flow, _consent(flow)), encoding="utf-8")
            draft.replace(out)
    except OSError as error:
        raise BadInput(f"Cannot write {out}: {error.strerror}. Choose a file with --out.") from None
    print(f"\nConnected. Add this line to .env:\n\n{variable_of('google_token_file')}={out}")


def _flow(client_secret: Path, scopes: list[str]) -> Any:
    from google_auth_oauthlib.flow import Flow  # Too heavy to load for every command.

    try:
        flow = Flow.from_client_secrets_file(client_secret, scopes)
    except OSError as error:
        raise BadInput(f"Cannot read {client_secret}: {error.strerror}.") from None
    except (ValueError, TypeError, AttributeError):
        flow = None
    if flow and flow.client_type == "installed" and "client_secret" in flow.client_config:
        return flow
    raise BadInput(
        f'{client_secret} is not the file of an OAuth client of type "Desktop app". '
        "Create one in Google Cloud's console, under Google Auth Platform, and download its JSON."
    )


def _consent(flow: Any) -> str:
    """The code that Google hands to the browser."""
    visits: list[str] = []

    def page(request: WSGIEnvironment, start: StartResponse) -> list[bytes]:
        visits.append(f"?{request['QUERY_STRING']}")
        start("200 OK", [("Content-Type", "text/plain")])
        return [b"You can close this page and go back to the terminal."]

    with make_server("127.0.0.1", 0, page, handler_class=QuietHandler) as server:
        flow.redirect_uri = f"http://127.0.0.1:{server.server_port}/"
        # Without `prompt`, a second consent brings no refresh token.
        url, state = flow.authorization_url(prompt="consent")
        print(INSTRUCTIONS.format(url=url), flush=True)
        answer = _answer(server, visits, state)
    if "code" not in answer:
        raise BadInput(f"Google gave no consent ({answer.get('error')}). Run the command again.")
    return answer["code"]


def _answer(server: WSGIServer, visits: list[str], state: str) -> dict[str, str]:
    """From the browser's visit or from a pasted address, whichever comes first."""
    sources: list[Any] = [server, sys.stdin]
    while True:
        if server in select.select(sources, [], [])[0]:
            server.handle_request()
            address = visits.pop() if visits else ""
        elif not (address := sys.stdin.readline()):
            sources.remove(sys.stdin)
        elif state not in address:
            print("That is not the address of this sign-in. Copy all of it.", flush=True)
        answer = dict(parse_qsl(address.strip().partition("?")[2]))
        if answer.get("state") == state:
            return answer


def _token(flow: Any, code: str) -> str:
    from oauthlib.oauth2 import OAuth2Error

    try:
        flow.fetch_token(code=code, timeout=30)
    except Warning:  # How oauthlib says that the granted scopes differ.
        raise BadInput("Some permissions were left out. Run it again and tick every box.") from None
    except OAuth2Error as error:
        raise BadInput(f"Google refused the sign-in ({error.error}). Run it again.") from None
    except OSError as error:
        raise Unavailable(f"Cannot reach Google ({type(error).__name__}).") from None
    return str(flow.credentials.to_json(strip=["token", "expiry"]))


class QuietHandler(WSGIRequestHandler):
    timeout = 2  # Browsers open spare connections and say nothing on them.

    def handle(self) -> None:
        with suppress(TimeoutError):
            super().handle()

    def log_message(self, *_: object) -> None:
        """The address holds the code."""
