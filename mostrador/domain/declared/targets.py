"""Where a declared tool goes: a database, an HTTP API, a sheet or an MCP server."""

import ipaddress
import re
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, JsonValue, StringConstraints, model_validator

from mostrador.domain.base import Model
from mostrador.domain.declared.placeholders import (
    PLACEHOLDER,
    SECRET,
    names_in,
    numbered,
    texts_in,
)
from mostrador.domain.orders_table import Variable


def _only_values(template: object) -> object:
    for text in texts_in(template):
        if "${" in text:
            raise ValueError("a ${SECRET} may stand only in `headers` or `env`")
        if re.search(r"\{[{%]|\{\w+\}", PLACEHOLDER.sub("", text)):
            raise ValueError("write a value as {{ name }}, with nothing else inside the braces")
    return template


def _only_secrets(text: str) -> str:
    if re.search(r"\{\{|\$\{|^\$\w|\s\$\w", SECRET.sub("", text)):
        raise ValueError("only fixed text and a secret, written ${NAME}, may stand here")
    return text


def _is_nearby(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith((".internal", ".local"))


def _fixed_host(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or not url.isprintable():
        raise ValueError("write a whole address, such as https://api.example.com/orders")
    if not re.fullmatch(r"[\w.:\[\]-]+", parts.netloc) or parts.port == 0:
        raise ValueError("the host is fixed: it takes no {{ value }}, user or password")
    if parts.scheme == "http" and not _is_nearby(parts.hostname):
        raise ValueError("use https: plain http is only for your own machine or network")
    if "?" in url or "#" in url:
        raise ValueError("end the address before `?` or `#`; parameters go under `query`")
    return url


_VALUES = AfterValidator(_only_values)
Url = Annotated[str, _VALUES, AfterValidator(_fixed_host)]
Secretive = Annotated[str, AfterValidator(_only_secrets)]
Headers = dict[
    Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]+$")],
    Annotated[str, StringConstraints(pattern=r"^[ -~]+$"), AfterValidator(_only_secrets)],
]
Scalar = str | int | float | bool


class Sql(Model):
    database: Variable
    """The environment variable that holds the database's postgresql:// address."""
    query: str
    """One SELECT. Values are written `:name`."""

    @model_validator(mode="after")
    def _binds_values(self) -> Self:
        if re.search(r"\{\{|\$\{|':\w+'", self.query):
            raise ValueError("in a query, write a value as :name, without quotes or braces")
        return self

    @property
    def uses(self) -> set[str]:
        return set(numbered(self.query)[1])

    @property
    def secrets(self) -> set[str]:
        return {self.database}


class Http(Model):
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"] = "GET"
    url: Url
    headers: Headers = {}
    query: Annotated[dict[str, Scalar], _VALUES] = {}
    body: Annotated[JsonValue, _VALUES] = None
    """Sent as JSON."""
    idempotent: bool = False
    """The API acts once for each `Idempotency-Key`, so a doubtful write may be repeated."""
    not_found: list[int] = [404, 410]
    """The statuses with which the API says that there is no such thing."""

    @model_validator(mode="after")
    def _get_has_no_body(self) -> Self:
        if self.method == "GET" and self.body is not None:
            raise ValueError("a GET has no `body`: add `method: POST`, or use `query`")
        return self

    @property
    def uses(self) -> set[str]:
        return names_in([self.url, self.query, self.body])

    @property
    def secrets(self) -> set[str]:
        return names_in(self.headers, SECRET)


class Sheet(Model):
    spreadsheet: str = Field(pattern=r"^[A-Za-z0-9_-]+$")
    """The id in the sheet's address, between /d/ and /edit."""
    tab: str = Field(min_length=1)
    row: Annotated[list[Scalar], Field(min_length=1), _VALUES]
    """The cells from column B on. Column A holds the delivery's reference."""

    @property
    def uses(self) -> set[str]:
        return names_in(self.row)

    @property
    def secrets(self) -> set[str]:
        return set()


class Mcp(Model):
    command: list[Annotated[str, StringConstraints(pattern=r"^[^{]*$")]] = []
    """The program and its options, for a server that speaks over stdio."""
    env: dict[str, Secretive] = {}
    url: Url | None = None
    headers: Headers = {}
    tool: str
    """The one tool of that server that is ever called."""
    arguments: Annotated[dict[str, JsonValue], _VALUES] = {}

    @model_validator(mode="after")
    def _one_server(self) -> Self:
        if bool(self.command) == bool(self.url) or (self.env if self.url else self.headers):
            raise ValueError("give either `command` (with `env`) or `url` (with `headers`)")
        if names_in(self.url):
            raise ValueError("the server's `url` is fixed: values go under `arguments`")
        return self

    @property
    def uses(self) -> set[str]:
        return names_in(self.arguments)

    @property
    def secrets(self) -> set[str]:
        return names_in([self.env, self.headers], SECRET)
