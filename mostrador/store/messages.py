"""The queue: customers' messages and events, each waiting until a reply names it."""

from datetime import datetime, timedelta

from mostrador.domain.base import Facts, Language, Model
from mostrador.domain.business import Business
from mostrador.domain.calls import ToolCall
from mostrador.domain.chats import Cause, Incoming, Sender
from mostrador.domain.errors import TooMany
from mostrador.domain.routing import Route, Standing
from mostrador.store.database import Database

SILENCED = """(
    m.event IS NULL
    AND (coalesce(c.held_until > now(), false) OR (SELECT paused_by IS NOT NULL FROM business))
)"""
"""Of message `m` in conversation `c`. A hold that runs out ends by itself."""

TURN_TEXT = """coalesce((
    SELECT string_agg(f.text, E'\\n' ORDER BY f.id) FROM messages f
    WHERE f.conversation_id = m.conversation_id AND f.id >= m.id AND f.turn_id = m.id
      AND f.text <> '' AND m.turn_id IS NOT NULL
), m.text)"""

# Words behind a question that was left for half a day no longer belong to the next message.
_UNFINISHED = """CASE WHEN c.unfinished <> '' AND m.received_at - interval '12 hours' < (
    SELECT created_at FROM replies WHERE conversation_id = c.id ORDER BY id DESC LIMIT 1
) THEN c.unfinished ELSE '' END"""

_OPEN_CONVERSATION = """
    INSERT INTO conversations AS c
        (id, channel, customer, phone, session, address, language, last_message_at)
    VALUES ($1, $2, $3, $4, $5, $6, $7, coalesce($8, now()))
    ON CONFLICT (id) DO UPDATE SET
        phone = coalesce(excluded.phone, c.phone),
        address = coalesce(excluded.address, c.address),
        last_message_at = greatest(c.last_message_at, excluded.last_message_at)
    RETURNING id
"""


class Waiting(Model):
    id: int
    channel: str
    text: str
    turn_id: int | None
    joinable: bool
    age: timedelta


def _conversation(business: Business, sender: Sender, sent_at: datetime | None) -> list[object]:
    return [
        sender.conversation_id(business),
        *(sender.channel, sender.customer, sender.phone, sender.session, sender.address),
        *(business.language, sent_at),
    ]


async def open_conversation(db: Database, business: Business, sender: Sender) -> str:
    return str(await db.fetchval(_OPEN_CONVERSATION, *_conversation(business, sender, None)))


async def accept(db: Database, business: Business, incoming: Incoming) -> int:
    """The message's id, whether it is new or was delivered before."""
    if known := await _known_or_within_limits(db, business, incoming):
        return known
    message_id: int = await db.fetchval(
        f"""
        WITH conversation AS ({_OPEN_CONVERSATION})
        INSERT INTO messages
            (conversation_id, external_id, text, button, location, attachment, call, sent_at)
        SELECT id, $9, $10, $11, $12, $13, $14, $8 FROM conversation
        ON CONFLICT (conversation_id, external_id) DO UPDATE SET external_id = excluded.external_id
        RETURNING id
        """,
        *_conversation(business, incoming.sender, incoming.sent_at),
        *(f"in:{incoming.external_id}", incoming.text, incoming.button),
        *(incoming.location, incoming.attachment, incoming.call),
    )
    return message_id


async def _known_or_within_limits(
    db: Database, business: Business, incoming: Incoming
) -> int | None:
    [(known, recent, unanswered)] = await db.fetch(
        """
        SELECT (SELECT id FROM messages WHERE conversation_id = $1 AND external_id = $2),
               count(*), count(*) FILTER (WHERE m.reply_id IS NULL)
        FROM conversations c, LATERAL (
            SELECT reply_id, received_at FROM messages
            WHERE conversation_id = c.id ORDER BY id DESC LIMIT $4
        ) m
        WHERE c.customer = $3 AND least(c.last_message_at, m.received_at) > now() - interval '1h'
        """,
        incoming.sender.conversation_id(business),
        f"in:{incoming.external_id}",
        incoming.sender.customer,
        (limits := business.limits).messages_per_hour,
    )
    if known is None and recent >= limits.messages_per_hour:
        raise TooMany(f"This customer is past {limits.messages_per_hour} messages in an hour.")
    if known is None and unanswered >= limits.unanswered_messages:
        raise TooMany(f"This customer has {unanswered} messages waiting. Wait for the replies.")
    return int(known) if known else None


async def add_event(db: Database, conversation_id: str, key: str, call: ToolCall) -> int:
    """Queues a call that the system owes this chat, once for each key."""
    message_id: int = await db.fetchval(
        """
        INSERT INTO messages (conversation_id, external_id, event) VALUES ($1, $2, $3)
        ON CONFLICT (conversation_id, external_id) DO UPDATE SET external_id = excluded.external_id
        RETURNING id
        """,
        *(conversation_id, f"event:{key}", call),
    )
    return message_id


async def waiting(db: Database, conversation_id: str, most: int) -> list[Waiting]:
    rows = await db.fetch(
        f"""
        SELECT m.id, c.channel, {TURN_TEXT} AS text, m.turn_id,
               m.event IS NULL AND m.button IS NULL AS joinable,
               clock_timestamp() - m.received_at AS age
        FROM messages m JOIN conversations c ON c.id = m.conversation_id
        WHERE m.conversation_id = $1 AND m.reply_id IS NULL AND NOT {SILENCED}
        ORDER BY m.id LIMIT $2
        """,
        *(conversation_id, most),
    )
    return [Waiting(**row) for row in rows]


async def join(db: Database, fragments: list[int]) -> None:
    await db.execute(
        "UPDATE messages SET turn_id = $1 WHERE id = ANY($2) AND turn_id IS NULL",
        *(fragments[0], fragments),
    )


async def cause(db: Database, message_id: int, *, lock: bool = False) -> Cause | None:
    """With `lock`, staff cannot take the chat over until the transaction ends."""
    row = await db.fetchrow(
        f"""
        SELECT m.id AS message_id, m.conversation_id, c.channel, c.customer, c.phone, c.language,
               {TURN_TEXT} AS text, {_UNFINISHED} AS unfinished, m.button, m.location,
               m.call, m.event, m.received_at, m.sent_at, c.proposal_message_id, c.proposed_at,
               m.reply_id IS NOT NULL AS answered, {SILENCED} AS silenced
        FROM messages m JOIN conversations c ON c.id = m.conversation_id
        WHERE m.id = $1 {"FOR NO KEY UPDATE OF c, m" if lock else ""}
        """,
        message_id,
    )
    return Cause(**row) if row else None


async def note_decision(
    db: Database, message_id: int, language: Language, route: Route, model_calls: int, tokens: int
) -> None:
    await db.execute(
        """
        WITH noted AS (
            UPDATE conversations SET language = $2
            WHERE id = (SELECT conversation_id FROM messages WHERE id = $1) AND language <> $2
        )
        UPDATE messages SET route = $3, model_calls = model_calls + $4, tokens = tokens + $5
        WHERE id = $1
        """,
        *(message_id, language, route, model_calls, tokens),
    )


async def tokens_since(db: Database, moment: datetime) -> int:
    query = "SELECT coalesce(sum(tokens), 0) FROM messages WHERE received_at >= $1"
    return int(await db.fetchval(query, moment))


async def standing(db: Database, business: Business, customer: str, before: int) -> Standing:
    [(earlier, complained)] = await db.fetch(
        """
        WITH own AS NOT MATERIALIZED (
            SELECT m.id FROM conversations c JOIN messages m ON m.conversation_id = c.id
            WHERE c.customer = $1 AND m.id < $2 AND m.event IS NULL
        )
        SELECT (SELECT count(*) FROM (SELECT FROM own LIMIT $3 + 1) AS first_few),
               EXISTS (SELECT FROM own JOIN receipts r ON r.message_id = own.id
                       WHERE r.tool = 'file_complaint')
        """,
        *(customer, before, business.coordinator.frequent_after),
    )
    return Standing(frequent=earlier > business.coordinator.frequent_after, complained=complained)


async def last_location(db: Database, conversation_id: str) -> Facts | None:
    """The place that the customer shared in the last day, if any."""
    location: Facts | None = await db.fetchval(
        """
        SELECT location FROM messages
        WHERE conversation_id = $1 AND location IS NOT NULL AND received_at > now() - interval '1d'
        ORDER BY id DESC LIMIT 1
        """,
        conversation_id,
    )
    return location


async def overdue(db: Database, after: timedelta, most: int) -> list[tuple[str, str]]:
    """Conversations, with their customers, in which a message has waited too long."""
    rows = await db.fetch(
        f"""
        SELECT c.id, c.customer FROM messages m JOIN conversations c ON c.id = m.conversation_id
        WHERE m.reply_id IS NULL AND m.received_at < now() - $1::interval AND NOT {SILENCED}
        GROUP BY c.id ORDER BY min(m.id) LIMIT $2
        """,
        *(after, most),
    )
    return [(row["id"], row["customer"]) for row in rows]
