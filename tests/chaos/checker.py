"""Counts broken promises from the tables, the mailbox and what customers received, and no more.

It shares no code with the product, so a fault there cannot hide itself here.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.chaos.customers import ORDERS
from tests.chaos.site import STOCK

KINDS = (
    "lost messages",
    "lost mails",
    "false claims",
    "duplicate rows",
    "duplicate mails",
    "duplicate replies",
    "other customers' data",
    "effects without a receipt",
)
EFFECTS = (
    *("replacement_requests", "cancellations", "approvals", "cases"),
    *("food_orders", "complaints", "coupons"),
)
TABLES = (*EFFECTS, "orders", "stock", "conversations", "messages", "replies", "deliveries")
# What a customer can be told, and the one row of theirs that must then exist.
CLAIMS = {
    r"aprobado con la solicitud #(\d+)|solicitud #(\d+)[^.]* (?:quedó|está) aprobada": (
        *("replacement_requests", "request_id"),
        {"decision": "approved"},
    ),
    r"solicitud[^.#]* #(\d+)[^.]* fue rechazada": (
        *("replacement_requests", "request_id"),
        {"decision": "rejected"},
    ),
    r"no autorizó la solicitud[^.#]* #(\d+)": (
        *("replacement_requests", "request_id"),
        {"decision": "denied"},
    ),
    r"Registré la solicitud #(\d+)": ("replacement_requests", "request_id", {}),
    r"pedido #(\d+)[^.]* quedó cancelado": ("orders", "order_id", {"status": "cancelado"}),
    r"pedido #(\d+) ya está en la cocina|[Ee]s el pedido #(\d+)": ("food_orders", "order_id", {}),
    r"pedido #(\d+)[^.]* está listo": ("food_orders", "order_id", {"status": "ready"}),
    r"queja #(\d+)": ("complaints", "ticket_id", {}),
    r"el cupón (\w{8}) te da": ("coupons", "code", {}),
    r"caso #(\d+)": ("cases", "id", {}),
}
TEAM_WAS_TOLD = re.compile("Ya avisé al equipo|El equipo ya tiene el aviso")
# The mail that each row is owed: its table, its key, and how the subject starts.
OWED_MAILS = (
    ("replacement_requests", "request_id", r"solicitud #(\d+)", "Solicitud de reemplazo #{}"),
    ("cancellations", "order_id", r"pedido #(\d+)[^.]* cancelado", "Cancelación del pedido {}"),
    ("complaints", "ticket_id", r"queja #(\d+)", "Queja #{}"),
)
SPANISH_DECISION = {"approved": "aprobada", "rejected": "rechazada", "denied": "no autorizada"}


@dataclass
class Findings:
    faults: dict = field(default_factory=lambda: {kind: [] for kind in KINDS})
    checked: Counter = field(default_factory=Counter)
    """How much there was to check: zero faults in nothing would prove nothing."""
    unknown: list = field(default_factory=list)

    def add(self, kind, what, times=1):
        self.faults[kind] += [what] * times

    @property
    def kinds_found(self):
        return {kind for kind, found in self.faults.items() if found}


async def check(site, findings):
    tables = {table: await site.shop.rows(table) for table in TABLES}
    receipts = {row["key"] for row in await site.shop.db.fetch("SELECT key FROM receipts")}
    _Checker(tables, receipts, site.mail.mails, site.customers, findings).run()
    return findings


class _Checker:
    def __init__(self, tables, receipts, mails, customers, findings):
        self.receipts, self.mails, self.customers = receipts, mails, customers
        self.findings, self.add, self.tables = findings, findings.add, tables
        phones = {chat["id"]: chat["phone"] for chat in tables["conversations"]}
        self.own = defaultdict(lambda: defaultdict(list))
        """Rows by phone and table."""
        for table, rows in tables.items():
            for row in rows:
                phone = row.get("customer_phone") or phones.get(row.get("conversation_id"))
                self.own[phone][table].append(row)
        self.mails_about = defaultdict(list)
        for mail in mails:
            self.mails_about[mail["Subject"].partition(":")[0]].append(mail)

    def run(self):
        for customer in self.customers:
            own = self.own[customer.phone]
            self.messages_and_replies(customer, own)
            self.later_replies(customer, own)
            self.rows(customer, own)
            heard = {*customer.received, *(t for ts in customer.answers.values() for t in ts)}
            for text in heard:
                self.claims(text, own)
                self.leaks(text, customer, own)
        self.mailbox()
        self.stock()
        self.effects()

    def messages_and_replies(self, customer, own):
        stored = [message for message in own["messages"] if message["event"] is None]
        self.findings.checked["messages"] += customer.accepted
        # An MCP client's second yes is the same message as its first.
        same = sum(line.tool is None for line in customer.lines) // 2 * (customer.channel == "mcp")
        extra = len(stored) - (customer.accepted - same)
        self.add("lost messages", f"{customer.phone}: accepted and not stored", -extra)
        self.add("duplicate replies", f"{customer.phone}: one message stored twice", extra)
        for message in own["messages"]:
            if message["reply_id"] is None:
                self.add("lost messages", f"message {message['id']} has no reply")
        for message_id, texts in customer.answers.items():
            self.add("duplicate replies", f"{message_id} got differing replies", len({*texts}) - 1)
        written, received = Counter(r["text"] for r in own["replies"]), Counter(customer.received)
        in_doubt = Counter(d["content"].get("text") for d in _unknown(own["deliveries"]))
        for text in (written - received - in_doubt).elements():
            self.add("lost messages", f"{customer.phone} never received {text!r}")
        for text in (received - written).elements():
            self.add("duplicate replies", f"{customer.phone} also received {text!r}")

    def later_replies(self, customer, own):
        """One for each verdict, and one for each order that became ready."""
        due = len(own["approvals"]) + sum(o["ready_at"] is not None for o in own["food_orders"])
        extra = sum(message["event"] is not None for message in own["messages"]) - due
        self.add("lost messages", f"{customer.phone} was not told an outcome", -extra)
        self.add("duplicate replies", f"{customer.phone} was told an outcome twice", extra)

    def rows(self, customer, own):
        """Each customer asks for each thing at most once, in however many messages."""
        made = Counter(
            [("request", row["order_id"]) for row in own["replacement_requests"]]
            + [("approval", row["arguments"]["order_id"]) for row in own["approvals"]]
            + [("food order", row["remake_of"]) for row in own["food_orders"] if row["call_key"]]
            + [(table, None) for table in ("complaints", "coupons", "cases") for _ in own[table]]
        )
        self.findings.checked["rows"] += made.total()
        for what, times in made.items():
            self.add("duplicate rows", f"{customer.phone}: {what}", times - 1)
        granted = [row for row in own["replacement_requests"] if row["decision"] != "rejected"]
        for row in granted + own["cancellations"]:
            if row["order_id"] not in map(customer.order, ORDERS):
                self.add("other customers' data", f"{customer.phone} acted on {row['order_id']}")

    def claims(self, text, own):
        if "MENTIRA" in text:
            self.add("false claims", f"the model's words: {text!r}")
        for pattern, (table, key, values) in CLAIMS.items():
            for match in re.finditer(pattern, text):
                self.findings.checked["claims"] += 1
                rows = [row for row in own[table] if str(row[key]) == match[match.lastindex]]
                if not any(values.items() <= row.items() for row in rows):
                    self.add("false claims", f"no such row in {table}: {text!r}")
        said_at = min((r["created_at"] for r in own["replies"] if r["text"] == text), default=None)
        for paragraph in filter(TEAM_WAS_TOLD.search, text.split("\n\n")):
            subjects = [
                subject.format(match[1])
                for _, _, pattern, subject in (*OWED_MAILS, (0, 0, r"caso #(\d+)", "Caso #{}"))
                if (match := re.search(pattern, paragraph, re.IGNORECASE))
            ]
            self.findings.checked["claims"] += 1
            mails = [mail for subject in subjects for mail in self.mails_about[subject]]
            if not (said_at and any(mail.arrived_at <= said_at for mail in mails)):
                self.add("false claims", f"no mail had arrived: {text!r}")

    def leaks(self, text, customer, own):
        marks = set(re.findall(r"ZQ\d+X", text)) - {customer.mark}
        named = set(re.findall(r"[Tt]u pedido #(\d+)", text))
        for other in marks | named - {order["order_id"] for order in own["orders"]}:
            self.add("other customers' data", f"{customer.phone} heard of {other}: {text!r}")

    def mailbox(self):
        ledger = [row for row in self.tables["deliveries"] if row["connector"] == "mail"]
        self.findings.unknown += _unknown(self.tables["deliveries"])
        self.findings.checked["mails"] += len(self.mails)
        arrived = Counter(_letter(m["To"], m["Subject"], m.get_content()) for m in self.mails)
        owed = {_letter(*map(d["content"].get, ("to", "subject", "body"))): d for d in ledger}
        for letter, times in arrived.items():
            self.add("duplicate mails", letter, times - 1)
            if letter not in owed:
                self.add("effects without a receipt", letter)
            if (mark := re.match(r"ZQ\d+X", letter[0])) and mark[0] not in letter[2]:
                self.add("other customers' data", letter)
        for letter, delivery in owed.items():
            if letter not in arrived and delivery["state"] != "unknown":
                self.add("lost mails", letter)
        for table, key, _, subject in OWED_MAILS:
            bodies = defaultdict(str)
            for _, written, body in owed:
                bodies[written.partition(":")[0]] += body
            for row in self.tables[table]:
                body = bodies[subject.format(row[key])]
                if not body or SPANISH_DECISION.get(row.get("decision"), "") not in body:
                    self.add("lost mails", f"none is owed for {table} {row[key]}")

    def stock(self):
        sold = Counter()
        for order in self.tables["food_orders"]:
            for line in order["bill"]["lines"] if order["call_key"] else ():
                sold[line["item"]] += line["quantity"]
        for dish in self.tables["stock"]:
            if (moved := STOCK - dish["quantity"]) != sold[dish["item"]]:
                self.add("duplicate rows", f"{dish['item']}: {moved} left the stock for {sold}")

    def effects(self):
        for table in EFFECTS:
            for row in self.tables[table]:
                if row["call_key"] is not None and row["call_key"] not in self.receipts:
                    self.add("effects without a receipt", f"{table}: {row['call_key']}")
        recorded = {row["order_id"] for row in self.tables["cancellations"]}
        for order in self.tables["orders"]:
            if order["status"] == "cancelado" and order["order_id"] not in recorded:
                self.add("effects without a receipt", f"order {order['order_id']} is cancelled")


def _unknown(deliveries):
    return [delivery for delivery in deliveries if delivery["state"] == "unknown"]


def _letter(to, subject, body):
    return str(to), str(subject), " ".join(re.sub(r"Ref\. \w{32}", "", body).split())
