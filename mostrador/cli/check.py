"""Finding out, before a customer does, what is wrong with the file or a connection."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from typing import Literal

from temporalio.api.workflowservice.v1 import DescribeNamespaceRequest
from temporalio.service import RPCError

from mostrador.cli.session import AsJson, print_json
from mostrador.connectors.base import InDoubt, NotSent, Refused
from mostrador.connectors.registry import Connectors
from mostrador.deciders.builtin import BuiltIn
from mostrador.deciders.failure import ModelFailure
from mostrador.domain.business import Business
from mostrador.domain.business_file import FILE_NAME, load_business
from mostrador.domain.catalog import offered_by
from mostrador.domain.decisions import Exchange, Situation
from mostrador.domain.errors import BadInput, MostradorError, Unavailable
from mostrador.settings import Settings, variable_of
from mostrador.store import outside_checks
from mostrador.store.database import open_pool
from mostrador.store.outside import OutsideDatabases
from mostrador.store.outside_checks import Advice
from mostrador.store.shop_orders import ShopOrders
from mostrador.temporal.connection import connect

SECONDS = 70
WHATSAPP = ("whatsapp_token", "whatsapp_phone_id", "whatsapp_app_secret", "whatsapp_verify_token")
SLACK = ("slack_bot_token", "slack_signing_secret")

Trial = Callable[[], Awaitable[str]]


@dataclass(frozen=True)
class Finding:
    subject: str
    state: Literal["ok", "advice", "fault"]
    detail: str


async def check(*, business: str | None = None, as_json: AsJson = False) -> None:
    """Validate the business file and try each connection, without writing anything.

    It needs no stack, and exits with 1 if anything has to be mended.

    Example: `mostrador check --business ./my-shop`

    Args:
        business: A shipped name or a folder.
    """
    findings = await findings_of(Settings.load(), business)
    sound = all(finding.state != "fault" for finding in findings)
    if as_json:
        print_json({"ok": sound, "checks": findings})
    else:
        for finding in findings:
            print(f"{finding.state:<6}  {finding.subject}: {finding.detail}")
    if not sound:
        sys.exit(1)


async def findings_of(settings: Settings, name_or_folder: str | None = None) -> list[Finding]:
    try:
        business = load_business(name_or_folder or settings.business)
    except BadInput as error:
        return [Finding("business file", "fault", str(error))]
    valid = Finding("business file", "ok", str(business.folder / FILE_NAME))
    learnt = await _finding("examples", partial(_examples, settings, business))
    async with aclosing(_Connections(settings, business)) as connections:
        tried = await asyncio.gather(*(_finding(*trial) for trial in connections.trials()))
    return [valid, learnt, *tried]


async def _finding(subject: str, trial: Trial) -> Finding:
    try:
        return Finding(subject, "ok", await asyncio.wait_for(trial(), SECONDS))
    except Advice as advice:
        return Finding(subject, "advice", str(advice))
    except (MostradorError, NotSent, Refused, InDoubt) as error:
        return Finding(subject, "fault", " ".join(str(error).split()))
    except TimeoutError:
        return Finding(subject, "fault", f"No answer in {SECONDS} seconds.")


async def _examples(settings: Settings, business: Business) -> str:
    BuiltIn(settings.cache).prepare(business)
    return "the built-in decider has learnt them"


class _Connections:
    def __init__(self, settings: Settings, business: Business) -> None:
        self._settings, self._business = settings, business
        self._connectors = Connectors(settings)
        self._databases = OutsideDatabases(settings.environment)

    def trials(self) -> Iterator[tuple[str, Trial]]:
        """One for each thing that is set up."""
        settings, business = self._settings, self._business
        if settings.uses_model:
            yield "model", self._model
        yield "mail", self._mail
        if business.approvals.slack_channel or settings.slack_bot_token:
            yield "Slack", partial(self._channel, "slack", SLACK)
        if any(getattr(settings, field) for field in WHATSAPP):
            yield "WhatsApp", partial(self._channel, "whatsapp", WHATSAPP)
        if business.orders_table:
            orders = ShopOrders(self._databases, business, business.orders_table)
            yield "orders table", partial(outside_checks.columns, orders)
            yield "order statuses", partial(outside_checks.statuses, orders)
            yield "orders by phone", partial(outside_checks.phone_index, orders)
        for name in business.tools:
            yield f"tools.{name}", partial(self._tool, name)
        if settings.database_url:
            yield "database", self._database
        if "TEMPORAL_ADDRESS" in settings.environment:
            yield "Temporal", self._temporal

    async def aclose(self) -> None:
        await self._connectors.close()
        await self._databases.close()

    async def _model(self) -> str:
        from mostrador.deciders.model import ModelDecider

        business, name = self._business, self._settings.model
        situation = Situation(business, offered_by(business), "es", Exchange("Hola, buenos días"))
        try:
            decision = await ModelDecider(self._settings).decide(situation)
        except ModelFailure as failure:
            raise Unavailable(
                f"{name} failed ({failure}). Check OPENAI_API_KEY, OPENAI_BASE_URL, "
                "MOSTRADOR_MODEL and MOSTRADOR_MODEL_TIMEOUT_SECONDS."
            ) from None
        return f"{name} called the tool {decision.calls[0].tool}"

    async def _mail(self) -> str:
        if not (self._settings.smtp_url or self._settings.google_token_file):
            raise Advice(
                "Mail will stay in the stack's own mailbox until you set "
                "MOSTRADOR_SMTP_URL or MOSTRADOR_GOOGLE_TOKEN_FILE."
            )
        return await self._connectors.get(self._business, "mail").check()

    async def _channel(self, name: str, fields: tuple[str, ...]) -> str:
        self._require([variable_of(field) for field in fields])
        return await self._connectors.get(self._business, name).check()

    async def _tool(self, name: str) -> str:
        business, tool = self._business, self._business.tools[name]
        self._require(sorted(tool.target.secrets))
        if tool.sql:
            reached = await outside_checks.query(self._databases, business, tool, tool.sql)
        else:
            reached = await self._connectors.get(business, name).check()
        firsts = {other.first for other in business.tools.values()}
        if tool.description and name not in {*offered_by(business), *firsts}:
            raise Advice(f"{reached}, but no specialist lists it under `tools`.")
        return reached

    def _require(self, variables: list[str]) -> None:
        if unset := [name for name in variables if name not in self._settings.environment]:
            raise BadInput(f"Set {', '.join(unset)} in the environment or in .env.")

    async def _database(self) -> str:
        pool = await open_pool(self._settings.database_url, size=1)
        try:
            return f"PostgreSQL {await pool.fetchval('SHOW server_version')}"
        finally:
            await pool.close()

    async def _temporal(self) -> str:
        client = await connect(self._settings)
        try:
            request = DescribeNamespaceRequest(namespace=client.namespace)
            await client.workflow_service.describe_namespace(request)
        except RPCError as error:
            raise Unavailable(f"{error.message} Check TEMPORAL_NAMESPACE.") from None
        return f"the namespace {client.namespace} is there"
