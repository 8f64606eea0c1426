"""What a customer of each business asks for, in order, and how to tell that it was done."""

import re
from dataclasses import dataclass, field

from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.errors import Unavailable
from mostrador.store.database import Database


@dataclass(frozen=True)
class Feature:
    name: str
    text: str
    """`{id}` stands for the start of this customer's order numbers."""
    tool: str
    reply: str
    """A pattern that the reply must match, or the time does not count."""
    arguments: Facts = field(default_factory=dict)

    def text_for(self, phone: str) -> str:
        return self.text.format(id=_start(phone))

    def arguments_for(self, phone: str) -> Facts:
        named = re.findall(r"\d{5,}", self.text_for(phone))
        return self.arguments | {"order_id": named[0]} if named else self.arguments

    def require(self, reply: str) -> None:
        if not re.search(self.reply, reply):
            raise Unavailable(f"{self.name} was not done. The reply was: {reply}")


def _start(phone: str) -> str:
    return f"7{phone[-5:]}"


LOOKUP = Feature("Lookup", "¿Cómo va mi pedido {id}1?", "lookup_order", "entregado")
REPLACEMENT = Feature(
    "Replacement",
    "Mi pedido {id}1 llegó roto, quiero un reemplazo",
    "create_replacement_request",
    "aprobad.*(avisé|aviso)",
)
CANCELLATION = Feature("Cancellation", "Cancela mi pedido {id}2", "cancel_order", "revise")
MENU = Feature("Menu", "¿Qué tacos tienen?", "check_menu", "pastor")
COMPLAINT = Feature(
    "Complaint", "Mi pedido llegó frío", "file_complaint", "cupón", {"kind": "cold_food"}
)
HOURS = Feature("Hours", "¿A qué hora abren?", "check_hours", r"\d:\d\d")
TACOS = {"items": [{"item": "taco_pastor", "quantity": 3}]}
FEATURES = {
    "tutienda": (
        Feature("Answer", "¿Cómo puedo pagar?", "answer", "tarjeta", {"topic": "payment"}),
        Feature("List", "¿Qué pedidos tengo?", "list_orders", "recientes"),
        *(LOOKUP, REPLACEMENT, CANCELLATION),
        Feature("Hand-off", "Pásame con una persona", "hand_off", "caso", {"reason": "person"}),
    ),
    "taqueria": (
        *(MENU, HOURS, COMPLAINT),
        Feature("Points", "¿Cuántos puntos tengo?", "check_points", "punto"),
        Feature(
            "Delivery", "¿Entregan en la Condesa?", "check_delivery", "20", {"place": "Condesa"}
        ),
        Feature("Read-back", "Quiero 3 tacos de pastor", "place_order", "45", TACOS),
        Feature("Order", "sí", "mostrador_confirm", r"pedido #\d+"),
    ),
}


async def give_orders(db: Database, business: Business, phone: str) -> None:
    """Copies of the samples: a delivered order and, in the shop, one that has not left."""
    samples = ["1000"] if business.restaurant else ["4521", "4524"]
    await db.execute(
        """
        WITH copy AS (
            SELECT sample, $1 || position AS order_id
            FROM unnest($3::text[]) WITH ORDINALITY AS listed (sample, position)
        ), common AS (
            INSERT INTO orders
            SELECT copy.order_id, $2, status, eta, category, purchase_date, price, product
            FROM copy JOIN orders ON orders.order_id = sample
        )
        INSERT INTO food_orders (order_id, customer_phone, status, bill, total, placed_at, due_at)
        SELECT copy.order_id, $2, status, bill, total, placed_at, due_at
        FROM copy JOIN food_orders ON food_orders.order_id = sample
        """,
        *(_start(phone), phone, samples),
    )
