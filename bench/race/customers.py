"""The load: customers who each ask for one replacement, and the check of what came of it."""

import asyncio
import re
import time
from contextlib import suppress
from datetime import datetime
from itertools import count, islice

import aiohttp

from bench.race.figures import Cell, Turn
from bench.race.lane import Lane
from bench.race.model import ScriptedModel
from mostrador.domain.base import Facts
from mostrador.store.database import Database

FIRST_ORDER = 100_000
PATIENCE_SECONDS = 120
LATE_MAIL_SECONDS = 20

# Bought 20 days ago: inside the window for appliances, past the one for electronics.
SEED = """
INSERT INTO orders (order_id, customer_phone, status, eta, category, purchase_date, price)
SELECT id, phone, 'entregado', current_date - 18,
       CASE WHEN too_late THEN 'electronics' ELSE 'home_appliance' END, current_date - 20, 899
FROM unnest($1::int[], $2::text[], $3::boolean[]) AS seeded (id, phone, too_late)
"""


class Customers:
    def __init__(
        self, lane: Lane, model: ScriptedModel, http: aiohttp.ClientSession, db: Database
    ) -> None:
        self._lane, self._model, self._http, self._db = lane, model, http, db
        self._order_ids = count(FIRST_ORDER)
        self._headers = {"Authorization": f"Bearer {lane.settings.api_key}"}

    async def with_orders(self, number: int) -> list[Turn]:
        turns = [Turn(order_id) for order_id in islice(self._order_ids, number)]
        columns = zip(*((t.order_id, t.phone, t.is_too_late) for t in turns), strict=True)
        await self._db.execute(SEED, *columns)
        await self._db.execute("ANALYZE orders")
        return turns

    async def are_answered(self) -> bool:
        (turn,) = await self.with_orders(1)
        await self._send(turn)
        return turn.replied_at is not None

    async def write(self, turns: list[Turn], cell: Cell) -> None:
        """A closed loop: each client sends its next message once the last is answered."""
        self._model.delay_ms = cell.model_ms
        queue, deadline = enumerate(turns), time.monotonic() + cell.seconds

        async def client() -> None:
            for position, turn in queue:
                if position >= cell.least_turns and time.monotonic() > deadline:
                    return
                await self._send(turn)

        await asyncio.gather(*(client() for _ in range(cell.clients)))

    async def verified(self, turns: list[Turn]) -> list[Turn]:
        """Those that were sent, with what the database, the mailbox and the model saw of them."""
        sent = {turn.order_id: turn for turn in turns if turn.sent_at}
        deadline = time.monotonic() + LATE_MAIL_SECONDS
        await self._look_for(sent)
        while time.monotonic() < deadline and not all(turn.mailed_at for turn in sent.values()):
            await asyncio.sleep(0.5)
            await self._look_for(sent)
        return list(sent.values())

    async def _send(self, turn: Turn) -> None:
        body = {
            "action": "sendMessage",
            "sessionId": f"race-{turn.order_id}",
            "customerPhone": turn.phone,
            "chatInput": (
                f"Mi pedido #{turn.order_id} llegó con la licuadora rota. Quiero un reemplazo."
            ),
        }
        turn.sent_at = time.time()
        with suppress(aiohttp.ClientError, TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                answer = await self._ask("POST", self._lane.chat_url, body)
                while url := answer.get("replyUrl"):  # Mostrador's answer to a long wait.
                    answer = await self._ask("GET", url)
            if answer.get("output"):
                turn.replied_at = time.time()

    async def _ask(self, method: str, url: str, body: Facts | None = None) -> Facts:
        async with self._http.request(method, url, json=body, headers=self._headers) as response:
            answer: Facts = await response.json()
            return answer

    async def _look_for(self, turns: dict[int, Turn]) -> None:
        mailed = await self._mails(newest=2 * len(turns))
        rows = await self._db.fetch(
            "SELECT order_id::int, array_agg(decision), min(request_id) FROM replacement_requests"
            " WHERE order_id::int = ANY($1) GROUP BY order_id",
            list(turns),
        )
        for order_id, decisions, request_id in rows:
            turn = turns[order_id]
            turn.decisions, turn.mailed_at = decisions, mailed.get(request_id)
            turn.prompts = self._model.prompts[order_id]

    async def _mails(self, newest: int) -> dict[int, float]:
        """When the mail about each request arrived."""
        url = f"{self._lane.settings.mailbox_url}/api/v1/messages"
        async with self._http.get(url, params={"limit": newest}) as response:
            mails = (await response.json())["messages"]
        return {
            int(named[1]): datetime.fromisoformat(mail["Created"]).timestamp()
            for mail in mails
            if (named := re.fullmatch(r"Solicitud de reemplazo #(\d+)", mail["Subject"]))
        }
