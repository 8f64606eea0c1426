"""The business file: everything that one business may do, says and decides by."""

from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

import phonenumbers
from babel import Locale, localedata, numbers
from pydantic import Field, PositiveInt, PrivateAttr, field_validator

from mostrador.domain.base import Duration, Email, Language, Model, Name
from mostrador.domain.declared.tool import DeclaredTool
from mostrador.domain.orders import Status, StatusWords
from mostrador.domain.orders_table import OrdersTable
from mostrador.domain.phrase import Phrase as Phrase
from mostrador.domain.replacements import ReplacementPolicy
from mostrador.domain.restaurant.settings import Restaurant


class Answer(Phrase):
    about: str = ""
    """What the answer covers, for a model, where the topic's name is not enough."""


class Priority(StrEnum):
    VERY_HIGH = "very_high"
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"

    @property
    def key(self) -> int:
        """Temporal's priority key: 1 goes first and 3 is its default."""
        return list(Priority).index(self) + 1


class Specialist(Model):
    instructions: str = ""
    """Added to the model's prompt. Numbers belong in the policy, not here."""
    tools: list[Name] = []
    topics: list[Name] = []
    """Answers that make this specialist the lead, as its tools do."""
    consults: list[Name] = []
    """Specialists whose read tools this one may use."""
    priority: Priority = Priority.MEDIUM


class AfterComplaint(Model):
    """How a customer who complained before is treated."""

    when: Name
    """The lead specialist that this applies to."""
    add: Name
    priority: Priority = Priority.VERY_HIGH


class Coordinator(Model):
    fallback: Name | None = None
    """Leads when nobody else fits. The first specialist, if left out."""
    frequent_after: PositiveInt = 3
    """A customer with more earlier messages than this is frequent."""
    after_complaint: AfterComplaint | None = None


class Approvals(Model):
    approver: str = ""
    """Who is asked, and whose name a decision from the mailed link carries."""
    remind_after: Duration = timedelta(hours=4)
    expire_after: Duration = timedelta(days=2)
    slack_channel: str = ""
    slack_approvers: dict[str, str] = {}
    """Slack user ids that may decide, each with the name to record."""


class Chats(Model):
    confirm_within: Duration = timedelta(minutes=15)
    staff_silence: Duration = timedelta(minutes=30)
    """After this long without a word from staff, a chat goes back to the agent."""
    join_fragments: Duration = timedelta(seconds=2)
    """On WhatsApp, messages closer together than this are answered as one."""
    remembered_turns: PositiveInt = 6
    whatsapp_template: str = ""
    """An approved template with one body variable, for replies after 24 hours."""
    keep_for: Duration | None = None
    """Conversations idle for longer are erased. Leave it out to keep them."""


class Limits(Model):
    messages_per_hour: PositiveInt = 1000
    """From one customer."""
    unanswered_messages: PositiveInt = 100
    """From one customer, of the last hour's."""
    model_tokens_per_day: PositiveInt = 20_000_000
    """Past this, the built-in decider answers until the next day."""


class Business(Model):
    id: str = Field(pattern=r"^[a-z][a-z0-9-]{0,31}$")
    """Names the database and the task queue, so it must not change."""
    name: str = Field(min_length=1)
    language: Language
    """Of records, of mail to staff, and of a chat until the customer shows theirs."""
    region: str
    """Two-letter country code: how phones, dates and amounts are read and written."""
    currency: str
    time_zone: ZoneInfo
    mail_from: Email
    recipients: dict[Name, Email]
    """`team`, and any of `approver`, `owner` or a tool's name where those go elsewhere."""
    specialists: dict[Name, Specialist] = Field(min_length=1)
    coordinator: Coordinator = Coordinator()
    statuses: dict[Status, Annotated[list[str], Field(min_length=1)]] = {}
    """The business's own words for each order status."""
    orders_table: OrdersTable | None = None
    """An existing table to read orders from, in place of Mostrador's own."""
    replacements: ReplacementPolicy = ReplacementPolicy()
    restaurant: Restaurant | None = None
    tools: dict[Name, DeclaredTool] = {}
    """The business's own tools, beside the built-in ones."""
    then: dict[str, list[Name]] = {}
    """The follow-ups that are owed after each `tool.outcome`."""
    approvals: Approvals = Approvals()
    chats: Chats = Chats()
    limits: Limits = Limits()
    answers: dict[Name, Answer] = {}
    examples: dict[str, list[str]] = {}
    """Messages by label, added to those in the folder's `examples`."""
    wording: dict[Name, dict[str, Phrase]] = {}
    """Replaces sentences of the default wording, by section and key."""

    _folder: Path = PrivateAttr(default=Path())

    @field_validator("region")
    @classmethod
    def _known_region(cls, region: str) -> str:
        if region.upper() not in phonenumbers.SUPPORTED_REGIONS:
            raise ValueError("write a two-letter country code, such as MX")
        return region.upper()

    @field_validator("currency")
    @classmethod
    def _known_currency(cls, currency: str) -> str:
        if not numbers.is_currency(currency.upper()):
            raise ValueError("write a three-letter currency code, such as MXN")
        return currency.upper()

    @field_validator("recipients")
    @classmethod
    def _has_team(cls, recipients: dict[str, str]) -> dict[str, str]:
        if "team" not in recipients:
            raise ValueError("add `team`: it gets whatever has no recipient of its own")
        return recipients

    def __hash__(self) -> int:
        # Each loaded file is its own cache key: an edit makes a new object.
        return id(self)

    @property
    def folder(self) -> Path:
        return self._folder

    @cached_property
    def status_words(self) -> StatusWords:
        return StatusWords(self.statuses, self.language)

    def locale(self, language: Language) -> Locale:
        regional = f"{language}_{self.region}"
        return Locale.parse(regional if localedata.exists(regional) else language)

    def now(self) -> datetime:
        return datetime.now(UTC).astimezone(self.time_zone)

    def today(self) -> date:
        return self.now().date()

    def recipient(self, role: str) -> str:
        return self.recipients.get(role, self.recipients["team"])
