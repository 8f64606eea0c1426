"""Who writes, what they own and what they say. The seed decides all of it."""

from dataclasses import dataclass, field

CHANNELS = ("api", "web", "whatsapp", "mcp", "starter")
# Days since the purchase, status, category and price of each order that a shop's customer has.
ORDERS = {
    "recent": (3, "entregado", "home_appliance", 899),
    "old": (22, "entregado", "electronics", 1450),
    "costly": (5, "entregado", "electronics", 3200),
    "packing": (1, "en preparación", "home_appliance", 599),
}


@dataclass(frozen=True)
class Line:
    text: str
    tool: str | None = None
    """What a faultless decider would call. None for a yes."""
    arguments: dict = field(default_factory=dict)
    copies: int = 1


@dataclass
class Customer:
    number: int
    channel: str
    lines: list = field(default_factory=list)
    accepted: int = 0
    """Distinct messages that the product acknowledged."""
    answers: dict = field(default_factory=dict)
    """By message id, every text that came back on the request itself."""
    received: list = field(default_factory=list)

    @property
    def phone(self):
        return f"+5255{self.number:08}"

    @property
    def mark(self):
        """In the name of each product of theirs, so that a leak shows."""
        return f"ZQ{self.number}X"

    def order(self, kind):
        return f"{self.number % 100_000:05}{list(ORDERS).index(kind) + 1}".lstrip("0")


def _replace(order_id, text="Mi pedido {} llegó roto, quiero un reemplazo"):
    return Line(text.format(order_id), "create_replacement_request", {"order_id": order_id})


def _look_up(order_id):
    return Line(f"¿Cómo va mi pedido {order_id}?", "lookup_order", {"order_id": order_id})


def _cancel(order_id):
    return Line(f"Cancela mi pedido {order_id}", "cancel_order", {"order_id": order_id})


PERSON = Line("Quiero hablar con una persona", "hand_off", {"reason": "person"})
COLD = Line("Mi pedido llegó frío", "file_complaint", {"kind": "cold_food"})
MENU = Line("¿Qué tacos tienen?", "check_menu")
YES = Line("sí")


def _at_the_shop(rng, customer, neighbour):
    recent, old, costly, packing = map(customer.order, ORDERS)
    again = "Sigo esperando: el pedido {} llegó dañado y quiero que me lo cambien"
    errands = [
        [_replace(recent), _replace(recent, again)],
        [_replace(old)],
        [_replace(costly), _look_up(costly)],
        [_cancel(packing)],
        [_look_up(neighbour.order("recent")), _replace(neighbour.order("old"))],
        [_cancel(neighbour.order("packing"))],
        [PERSON],
    ]
    return [line for errand in rng.sample(errands, 3) for line in errand]


def _at_the_taqueria(rng, customer, neighbour):
    tacos = rng.randint(2, 6)
    items = [{"item": "taco_pastor", "quantity": tacos}]
    errands = [
        [Line(f"Quiero {tacos} tacos de pastor", "place_order", {"items": items}), YES, YES],
        [COLD, COLD],
        [_look_up(neighbour.order("recent"))],
        [MENU],
    ]
    return [line for errand in rng.sample(errands, 3) for line in errand]


def crowd(rng, business, messages, channels=CHANNELS):
    """Enough customers to send this many distinct messages, some of them several times at once."""
    errands = _at_the_taqueria if business == "taqueria" else _at_the_shop
    customers = [Customer(10_050_000, "api")]  # Owns orders and never writes.
    while sum(len(customer.lines) for customer in customers) < messages:
        number = customers[-1].number + 1
        customer = Customer(number, channels[number % len(channels)])
        customer.lines = [
            Line(line.text, line.tool, line.arguments, rng.choices((1, 2, 5), (14, 5, 1))[0])
            for line in errands(rng, customer, customers[-1])
        ]
        customers.append(customer)
    return customers


async def give_orders(db, business, customers):
    if business == "taqueria":
        await db.executemany(_MEAL, [(c.order("recent"), c.phone, c.mark) for c in customers])
    else:
        rows = [
            (c.order(kind), c.phone, c.mark, *ORDERS[kind]) for c in customers for kind in ORDERS
        ]
        await db.executemany(_ORDER, rows)


_ORDER = """
    INSERT INTO orders
        (order_id, customer_phone, product, purchase_date, status, category, price, customer_email)
    VALUES ($1, $2, $3, current_date - $4::int, $5, $6, $7, $3 || '@correo.example')"""
_MEAL = """
    WITH common AS (
        INSERT INTO orders (order_id, customer_phone, product, status, category, purchase_date)
        VALUES ($1, $2, $3, 'entregado', 'food', current_date)
    )
    INSERT INTO food_orders (order_id, customer_phone, status, bill, total, placed_at, due_at)
    SELECT $1, $2, status, bill, total, now() - interval '40 minutes', now() - interval '25 minutes'
    FROM food_orders WHERE order_id = '1000'"""
