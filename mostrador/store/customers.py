"""Every row about one customer. Tables are found in the catalog, so a new one is not forgotten."""

from dataclasses import dataclass

from mostrador.domain.base import Facts
from mostrador.domain.phones import normalised
from mostrador.store.database import Database
from mostrador.store.messages import TURN_TEXT
from mostrador.store.orders import PHONE_TAIL, tail_of


@dataclass(frozen=True)
class Customer:
    names: list[str]
    """Their phone and the ids that channels know them by."""
    phones: list[str]
    """As the tables spell it."""
    conversation_ids: list[str]


async def find(db: Database, name: str, region: str, *, lock: bool = False) -> Customer:
    """By a phone in E.164, or by a channel's id, which leads to the phone if they showed one."""
    theirs = """
        FROM conversations WHERE ARRAY[customer, phone, address ->> 'user_id'] && $1::text[]
    """
    shown = await db.fetch(f"SELECT DISTINCT phone {theirs} AND phone IS NOT NULL", [name])
    phones = [name] if name.startswith("+") else [row["phone"] for row in shown]
    chats = await db.fetch(
        f"SELECT id {theirs} ORDER BY id {'FOR UPDATE' if lock else ''}", [name, *phones]
    )
    written = await db.fetch(
        f"SELECT DISTINCT customer_phone FROM orders WHERE {PHONE_TAIL} = ANY($1)",
        [tail_of(phone) for phone in phones],
    )
    spellings = [spelling for (spelling,) in written if normalised(spelling, region) in phones]
    return Customer([name, *phones], [*phones, *spellings], [chat["id"] for chat in chats])


async def tables_with(db: Database, column: str) -> list[str]:
    rows = await db.fetch(
        """
        SELECT oid::regclass::text FROM pg_class JOIN pg_attribute ON attrelid = oid
        WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND attname = $1
        ORDER BY 1
        """,
        column,
    )
    return [table for (table,) in rows]


async def conditions(db: Database) -> dict[str, str]:
    """For each table, which rows are about the conversations $1 or the phones $2."""
    receipts = """
        SELECT key FROM receipts JOIN messages m ON m.id = message_id
        WHERE m.conversation_id = ANY($1)
    """
    found = {
        table: ["customer_phone = ANY($2)"] for table in await tables_with(db, "customer_phone")
    }
    links = await db.fetch(
        """
        SELECT conrelid::regclass::text, quote_ident(own.attname),
               confrelid::regclass::text, quote_ident(other.attname)
        FROM pg_constraint
        JOIN pg_attribute own ON (own.attrelid, own.attnum) = (conrelid, conkey[1])
        JOIN pg_attribute other ON (other.attrelid, other.attnum) = (confrelid, confkey[1])
        WHERE contype = 'f' AND confdeltype = 'c' AND conrelid <> confrelid
        """
    )

    def descend(table: str, condition: str) -> None:
        found.setdefault(table, []).append(condition)
        for child, column, parent, key in links:
            if parent == table:
                descend(
                    child, f"{column} = ANY(ARRAY(SELECT {key} FROM {table} WHERE {condition}))"
                )

    descend("conversations", "id = ANY($1)")
    descend("deliveries", f"call_key = ANY(ARRAY({receipts}))")
    # PostgreSQL wants each parameter named, or it cannot tell its type.
    both = "$1::text[] || $2::text[] IS NOT NULL"
    return {table: f"{both} AND ({' OR '.join(ways)})" for table, ways in sorted(found.items())}


async def rows(db: Database, customer: Customer) -> dict[str, list[Facts]]:
    about = customer.conversation_ids, customer.phones
    found = {
        table: await db.fetch(f"SELECT * FROM {table} WHERE {condition} ORDER BY 1", *about)
        for table, condition in (await conditions(db)).items()
    }
    return {table: [dict(row) for row in held] for table, held in found.items() if held}


async def counts(db: Database, customer: Customer) -> dict[str, int]:
    about = customer.conversation_ids, customer.phones
    found = {
        table: await db.fetchval(f"SELECT count(*) FROM {table} WHERE {condition}", *about)
        for table, condition in (await conditions(db)).items()
    }
    return {table: count for table, count in found.items() if count}


async def workflows(db: Database, customer: Customer) -> list[tuple[str | None, str]]:
    """Each as its subject and row id, or else as None and its own id.

    One that was started by hand goes by its run's id, since people reuse workflow ids.
    """
    where = await conditions(db)
    found = await db.fetch(
        f"""
        SELECT NULL, unnest($1::text[])
        UNION SELECT NULL, run_id FROM receipts WHERE {where["receipts"]}
            AND NOT workflow_id ^@ ANY($1)
        UNION SELECT 'approval', id::text FROM approvals WHERE {where["approvals"]}
        UNION SELECT 'delivery', id::text FROM deliveries WHERE {where["deliveries"]}
        UNION SELECT 'food-order', order_id FROM food_orders
            WHERE customer_phone = ANY($2) OR conversation_id = ANY($1)
        """,
        *(customer.conversation_ids, customer.phones),
    )
    return [(subject, name) for subject, name in found]


async def reviewed_words(db: Database, customer: Customer) -> set[str]:
    """What staff may have taught the agent as an example."""
    found = await db.fetch(
        f"""
        SELECT {TURN_TEXT} FROM messages m JOIN reviewed_questions q ON q.message_id = m.id
        WHERE m.conversation_id = ANY($1)
        """,
        customer.conversation_ids,
    )
    return {" ".join(text.split()) for (text,) in found}
