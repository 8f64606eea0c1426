"""The run: both businesses as real processes, their traffic, and the kills."""

import asyncio
import random
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import count

from mostrador.audit.checks import audit
from mostrador.cli.stack import services
from mostrador.cli.stack.ports import Ports
from mostrador.cli.stack.process import started
from mostrador.store import inbox
from tests.chaos import mischief
from tests.chaos.checker import Findings, check
from tests.chaos.customers import crowd
from tests.chaos.site import SEND_SECONDS, open_site
from tests.standins.google import Google
from tests.standins.smtp import Relay

WRITING_AT_ONCE = 24
REST_SECONDS = 240
KILL_DECK = ("worker", "worker", "worker", "gateway", "temporal", "postgres")


@dataclass
class Outcome:
    findings: Findings = field(default_factory=Findings)
    kills: Counter = field(default_factory=Counter)
    unknown: Counter = field(default_factory=Counter)
    """By what carried them."""
    unknown_outside_the_inbox: int = 0
    audit_mismatches: list = field(default_factory=list)

    @property
    def is_clean(self):
        doubts = self.unknown["Gmail"] + self.unknown_outside_the_inbox
        return not (self.findings.kinds_found or doubts or self.audit_mismatches)


class Pace:
    """Keeps the messages and the kills in step, so that the kills fall all through the traffic."""

    def __init__(self, messages, kills, progress):
        self._messages, self._kills, self._progress = messages, kills, progress
        self._written = self._killed = 0
        self._moved = asyncio.Condition()

    async def turn_to_write(self):
        async with self._moved:
            await self._moved.wait_for(lambda: self._written < self._due(self._killed + 2))
            self._written += 1
            self._moved.notify_all()

    async def turn_to_kill(self):
        async with self._moved:
            await self._moved.wait_for(lambda: self._written >= self._due(self._killed + 1))
            self._killed += 1
            self._progress(f"{self._written} messages, {self._killed} kills")
            self._moved.notify_all()

    def _due(self, kills):
        return kills * self._messages / (self._kills + 1)


async def storm(servers, under, *, seed, messages, kills, progress=lambda text: None):
    rng, outcome = random.Random(seed), Outcome()
    victims = {name: [servers.processes[name]] for name in ("temporal", "postgres")}
    victims |= {"worker": [], "gateway": []}
    async with AsyncExitStack() as exits:
        sites, ports = [], exits.enter_context(Ports(await servers.settings_for("postgres")))
        mail_servers = [Google(), Relay()][:: 1 if seed % 2 else -1]
        for business, mail in zip(("tutienda", "taqueria"), mail_servers, strict=True):
            customers, own_rng = crowd(rng, business, messages / 2), random.Random(rng.random())
            port = {"MOSTRADOR_PORT": str(ports.choose(f"gateway_{business}"))}
            opening = open_site(
                servers,
                under,
                business,
                customers,
                own_rng,
                mail,
                port,
                worker=False,
                gateway=False,
            )
            sites.append(site := await exits.enter_async_context(opening))
            settings = site.shop.settings
            victims["gateway"].append(services.gateway(settings, f"gateway-{business}"))
            victims["worker"] += [services.worker(settings, f"worker-{business}-{n}") for n in "ab"]
            mischief.unsettle(site, own_rng, stall_seconds=SEND_SECONDS * 2)
        await exits.enter_async_context(started(*victims["worker"], *victims["gateway"]))
        pace = Pace(messages, kills, progress)
        async with asyncio.TaskGroup() as group:
            staff = [group.create_task(s.staff_at_work(random.Random(seed))) for s in sites]
            killing = _kill(random.Random(rng.random()), victims, kills, pace, outcome)
            await asyncio.gather(killing, *(_traffic(site, pace) for site in sites))
            progress("Waiting for the last replies and mails")
            for site in sites:
                mischief.calm(site)
            await asyncio.gather(*(site.come_to_rest(REST_SECONDS) for site in sites))
            for task in staff:
                task.cancel()
        for site in sites:
            await _judge(site, outcome)
    return outcome


async def _traffic(site, pace):
    waiting = iter(site.customers)

    async def one_after_another():
        for customer in waiting:
            await site.converse(customer, pace.turn_to_write)

    await asyncio.gather(*(one_after_another() for _ in range(WRITING_AT_ONCE // 2)))


async def _kill(rng, victims, kills, pace, outcome):
    deck = (kind for _ in count() for kind in rng.sample(KILL_DECK, len(KILL_DECK)))
    for _, kind in zip(range(kills), deck, strict=False):
        victim, delay, pause = rng.choice(victims[kind]), rng.uniform(0, 1), rng.uniform(0, 1)
        await pace.turn_to_kill()
        await asyncio.sleep(delay)
        for process in (process for group in victims.values() for process in group):
            process.require_running()  # No process may die of another's death.
        await victim.kill()
        outcome.kills[kind] += 1
        await asyncio.sleep(pause)
        await victim.start()


async def _judge(site, outcome):
    await site.collect_what_was_received()
    unknown = (await check(site, outcome.findings)).unknown
    mail = "Gmail" if isinstance(site.mail, Google) else "SMTP"
    outcome.unknown.update(mail if d["connector"] == "mail" else "WhatsApp" for d in unknown)
    in_inbox = set()
    for number in count(1):
        if not (rows := (await inbox.deliveries(site.shop.db, number)).rows):
            break
        in_inbox |= {row["id"] for row in rows}
    outcome.unknown_outside_the_inbox += sum(d["id"] not in in_inbox for d in unknown)
    unknown.clear()
    outcome.audit_mismatches += (await audit(site.shop.client)).mismatches
