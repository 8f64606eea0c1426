"""Each feature through each way in, and each console page, on small and on large data."""

import re
from collections import defaultdict
from pathlib import Path
from statistics import fmean, median

from bench.wide.counter import WAYS, Counter, open_counter
from bench.wide.features import FEATURES
from bench.wide.large import grow
from bench.wide.timing import Findings, timed
from mostrador.staff import logins

ROUNDS = 5
PAGES = (
    *("", "/conversations", "/conversations?q=3310000777", "/conversations?q=777"),
    *("/conversations/CHAT", "/orders", "/orders?q=3310000777", "/questions", "/dashboard?days=90"),
)
OWN_PAGES = {
    "tutienda": ("/orders/requests", "/orders/requests?q=3310000777"),
    "taqueria": ("/kitchen", "/menu", "/kitchen/report"),
}


async def sizes(cache: Path, findings: Findings) -> None:
    for business in FEATURES:
        # Both run at once and take turns, so that a drift of the machine falls on both alike.
        async with open_counter(cache, business) as small, open_counter(cache, business) as large:
            for counter in (small, large):
                await _one_of_each(counter, business)
            await grow(large.client.pool)
            await _turns(business, (small, large), findings)
            await _pages(business, (small, large), findings)


async def _one_of_each(counter: Counter, business: str) -> None:
    """Warms the stack, and leaves two conversations, which the large data copies."""
    phone = await counter.new_customer()
    for position, feature in enumerate(FEATURES[business]):
        way = Counter.by_http if position < 3 else Counter.by_web_chat
        feature.require(await way(counter, phone, feature))


async def _turns(business: str, counters: tuple[Counter, Counter], findings: Findings) -> None:
    times: defaultdict[tuple[str, str, int], list[float]] = defaultdict(list)
    for way, write in list(WAYS.items()) * ROUNDS:
        phones = [await counter.new_customer() for counter in counters]
        for feature in FEATURES[business]:
            for size, counter in enumerate(counters):
                ms, reply = await timed(write(counter, phones[size], feature))
                feature.require(reply)
                times[feature.name, way, size].append(ms)
    usual = {key: median(measured) for key, measured in times.items()}
    table, ratios = [[f"{business}: ms, small / large", *WAYS]], []
    for name in (feature.name for feature in FEATURES[business]):
        pairs = [(usual[name, way, 0], usual[name, way, 1]) for way in WAYS]
        table.append([name, *(f"{small:.0f} / {large:.0f}" for small, large in pairs)])
        ratios.append(fmean(large / small for small, large in pairs))
    findings.tables.append(table)
    findings.hold(f"{business}: the worst feature, large over small", max(ratios), 1.2)
    starter = max(ms for (_, way, _), ms in usual.items() if way == "starter.py")
    findings.hold(f"{business}: starter.py, the worst feature, ms", starter, 1000)


async def _pages(business: str, counters: tuple[Counter, Counter], findings: Findings) -> None:
    table, slowest = [[f"{business}: /console", "Small, ms", "Large, ms"]], 0.0
    chats = [await _sign_in(counter) for counter in counters]
    for page in PAGES + OWN_PAGES[business]:
        usual = [
            median([(await timed(_read(counter, page.replace("CHAT", chat))))[0] for _ in range(5)])
            for counter, chat in zip(counters, chats, strict=True)
        ]
        table.append([page or "/", *(f"{ms:.0f}" for ms in usual)])
        slowest = max(slowest, *usual)
    findings.tables.append(table)
    findings.hold(f"{business}: the slowest console page, ms", slowest, 200)


async def _sign_in(counter: Counter) -> str:
    """Returns a conversation to look at."""
    login = {"name": "Ana", "password": "a password for the bench"}
    await logins.add(counter.client.pool, *login.values())
    [csrf, *_] = re.findall(r'name="csrf" value="(\w+)"', await _read(counter, "/login"))
    async with counter.http.post("/console/login", data=login | {"csrf": csrf}):
        query = "SELECT id FROM conversations ORDER BY last_message_at DESC LIMIT 1"
        return str(await counter.client.pool.fetchval(query))


async def _read(counter: Counter, page: str) -> str:
    async with counter.http.get(f"/console{page}", allow_redirects=False) as response:
        if response.status != 200:
            raise ConnectionError(f"/console{page} answered {response.status}")
        return await response.text()
