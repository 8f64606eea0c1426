"""Settings of one process: the environment, then `.env`, then what the running stack published."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Self

from dotenv import dotenv_values
from platformdirs import user_cache_path, user_data_path
from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, ValidationError

from mostrador.domain.errors import BadInput, Unavailable, explain

STACK_FILE = "stack.env"
SHORTEST_KEY = 32

Secret = Annotated[str, Field(repr=False)]


def variable_of(field: str) -> str:
    return field.upper() if field.startswith("openai_") else f"MOSTRADOR_{field.upper()}"


class Settings(BaseModel):
    """Each field is read from the variable that `variable_of` names."""

    model_config = ConfigDict(alias_generator=variable_of, validate_by_name=True, frozen=True)

    environment: Mapping[str, str] = Field(default={}, repr=False)
    """Every variable, for TEMPORAL_* and for the secrets that a business file names."""

    home: Path = user_data_path("mostrador")
    cache: Path = user_cache_path("mostrador")
    business: str = "tutienda"
    database_url: Secret = ""
    temporal_ui_url: str = ""
    payload_keys: Secret = ""

    host: str = "127.0.0.1"
    port: int = Field(default=8400, ge=0, le=65535)
    public_url: str = ""
    api_key: Secret = ""
    secret_key: Secret = ""
    worker_metrics_port: int = Field(default=0, ge=0, le=65535)

    openai_api_key: Secret = ""
    openai_base_url: str = ""
    model: str = "gpt-6-luna"
    model_options: str = ""
    model_timeout_seconds: PositiveFloat = 4

    smtp_url: Secret = ""
    mailbox_url: str = ""
    google_token_file: Path | None = None
    google_api_url: str = ""

    whatsapp_token: Secret = ""
    whatsapp_phone_id: str = ""
    whatsapp_app_secret: Secret = ""
    whatsapp_verify_token: Secret = ""
    whatsapp_api_url: str = "https://graph.facebook.com/v26.0"

    slack_bot_token: Secret = ""
    slack_signing_secret: Secret = ""
    slack_api_url: str = "https://slack.com/api/"

    reply_wait_seconds: PositiveFloat = 25
    """How long a caller is kept waiting before it is told where to fetch the reply."""
    delivery_wait_seconds: PositiveFloat = 2
    """How long a reply waits for a delivery before it says "queued"."""
    send_timeout_seconds: PositiveFloat = 20
    sweep_seconds: PositiveFloat = 30
    rehearsal: bool = False
    """Scenarios are playing: nothing may be written to the business's outside systems."""

    @classmethod
    def of(cls, environment: Mapping[str, str]) -> Self:
        given = {name: value for name, value in environment.items() if value}
        try:
            return cls.model_validate({**given, variable_of("environment"): given}, by_name=False)
        except ValidationError as error:
            raise BadInput(f"Bad setting. {explain(error)}") from None

    @classmethod
    def own(cls) -> Self:
        """What the user set, without the addresses of a running stack."""
        return cls.of({**read_variables(Path(".env")), **os.environ})

    @classmethod
    def load(cls) -> Self:
        own = cls.own()
        return cls.of({**own.environment, **read_variables(own.home / STACK_FILE)} | own.chosen())

    def chosen(self) -> dict[str, str]:
        """The user's variables that win over the stack's: all but those it had to settle."""
        settled = {variable_of("port"), variable_of("business")}
        return {name: value for name, value in self.environment.items() if name not in settled}

    def changed(self, **fields: object) -> Self:
        return self.of({**self.environment, **{variable_of(k): str(v) for k, v in fields.items()}})

    def require(self, field: str) -> str:
        if value := getattr(self, field):
            return str(value)
        raise Unavailable(
            f"No stack is running in {self.home}. Start one with `mostrador up`, "
            f"or set {variable_of(field)}."
        )

    @property
    def base_url(self) -> str:
        """Where customers and staff reach the gateway."""
        return self.public_url.rstrip("/") or f"http://127.0.0.1:{self.port}"

    @property
    def uses_model(self) -> bool:
        return bool(self.openai_api_key or self.openai_base_url)


def read_variables(file: Path) -> dict[str, str]:
    return {name: value for name, value in dotenv_values(file, interpolate=False).items() if value}
