"""What the Python peers share: the shop's prompts, queries, policy, mail and HTTP contract."""

import asyncio
import json
import os
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date
from email.message import EmailMessage
from pathlib import Path
from typing import Annotated, Any

import aiosmtplib
import asyncpg
from aiohttp import web

Json = dict[str, Any]

TEXTS: dict[str, str] = json.loads(Path(__file__).with_name("prompts.json").read_bytes())
ONE_CALL = os.environ["BUILD"] == "one-call"
INSTRUCTIONS = TEXTS["one_call.system" if ONE_CALL else "system"]
MODEL = "scripted"

SoughtOrder = Annotated[int, TEXTS["lookup_order.order_id"]]
OrderId = Annotated[int, TEXTS["create_replacement_request.order_id"]]
Reason = Annotated[str, TEXTS["create_replacement_request.reason"]]
RequestId = Annotated[str, TEXTS["notify_support_team.request_id"]]
Summary = Annotated[str, TEXTS["notify_support_team.summary"]]

_pool: "asyncpg.Pool[asyncpg.Record]"


@dataclass
class Message:
    session_id: str
    phone: str
    text: str


async def open_store() -> None:
    global _pool
    _pool = await asyncpg.create_pool(os.environ["DATABASE_URL"], min_size=4, max_size=20)


async def select_order(order_id: int, phone: str) -> Json | None:
    row = await _pool.fetchrow(
        "SELECT order_id, status, eta::text, category, purchase_date::text, price::text"
        " FROM orders WHERE order_id = $1 AND customer_phone = $2",
        order_id,
        phone,
    )
    return dict(row) if row else None


def apply_policy(order: Json | None, today: date) -> tuple[str, str]:
    if order is None:
        return "rejected", "Esa compra no figura con este teléfono."
    days = 14 if order["category"] == "electronics" else 30
    age = (today - date.fromisoformat(order["purchase_date"])).days
    window = f'el plazo de {days} días que corresponde a "{order["category"]}"'
    if age <= days:
        return "approved", f"Se cumple {window}."
    return "rejected", f"Venció {window}; la compra tiene {age} días."


async def insert_request(order_id: int, phone: str, decision: str, reason: str) -> Json:
    (row,) = await _pool.fetch(
        "INSERT INTO replacement_requests (order_id, customer_phone, decision, reason)"
        " VALUES ($1, $2, $3, $4) RETURNING request_id, decision, reason",
        order_id,
        phone,
        decision,
        reason,
    )
    return dict(row)


async def send_mail(request_id: str, summary: str) -> str:
    mail = EmailMessage()
    mail["From"], mail["To"] = "agente@tutienda.example", "reemplazos@tutienda.example"
    mail["Subject"] = f"Solicitud de reemplazo #{request_id}"
    mail.set_content(summary)
    port = int(os.environ["SMTP_PORT"])
    await aiosmtplib.send(
        mail, hostname="127.0.0.1", port=port, local_hostname="localhost", start_tls=False
    )
    return "enviado"


async def load_memory(session_id: str) -> list[dict[str, str]]:
    rows = await _pool.fetch(
        "SELECT role, content FROM chat_memory WHERE session_id = $1 ORDER BY id DESC LIMIT 10",
        session_id,
    )
    return [dict(row) for row in reversed(rows)]


async def save_memory(session_id: str, question: str, answer: str) -> None:
    await _pool.execute(
        "INSERT INTO chat_memory (session_id, role, content)"
        " VALUES ($1, 'user', $2), ($1, 'assistant', $3)",
        session_id,
        question,
        answer,
    )


async def do_everything(
    step: Callable[..., Awaitable[Any]], order_id: int, phone: str, reason: str, today: date
) -> str:
    """The one-call builds' only tool, which answers from a template. `step` runs each effect."""
    order = await step(select_order, order_id, phone)
    if order is None:
        return f"El pedido {order_id} no figura con tu teléfono."
    request = await step(insert_request, order_id, phone, *apply_policy(order, today))
    number, why = request["request_id"], request["reason"]
    verdict = "aprobada" if request["decision"] == "approved" else "rechazada"
    reply = f"La solicitud número {number} del pedido #{order_id} quedó {verdict}. {why}"
    await step(send_mail, str(number), f"{reason} {reply}")
    return reply


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


async def serve(answer: Callable[[Message], Awaitable[str]]) -> None:
    """Serves POST /chat until the process ends."""

    async def chat(request: web.Request) -> web.Response:
        body = await request.json()
        message = Message(body["sessionId"], body["customerPhone"], body["chatInput"])
        return web.json_response({"output": await answer(message)})

    app = web.Application()
    app.router.add_post("/chat", chat)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", int(os.environ["PORT"])).start()
    await asyncio.Event().wait()
