"""Replies: one for each cause, the agent's or a person's."""

from collections.abc import Sequence

from mostrador.domain.business import Business
from mostrador.domain.chats import Button, Cause, Reply
from mostrador.domain.parcels import Parcel
from mostrador.domain.replies import Draft
from mostrador.store import deliveries
from mostrador.store.database import Database
from mostrador.store.notifications import CHANNEL
from mostrador.store.receipts import AS_JSON

SELECT_REPLIES = f"""
    SELECT p.id, p.conversation_id, p.author, p.text, p.buttons, p.created_at, (
        SELECT coalesce(jsonb_agg({AS_JSON} ORDER BY r.position), '[]')
        FROM messages m JOIN receipts r ON r.message_id = m.id WHERE m.reply_id = p.id
    ) AS receipts
    FROM replies p
"""
UNFINISHED_LENGTH = 2000


def key_for(message_id: int) -> str:
    return f"reply-{message_id}"


async def add(
    db: Database,
    business: Business,
    conversation_id: str,
    key: str,
    text: str,
    answers: Sequence[int],
    *,
    buttons: Sequence[Button] = (),
    author: str | None = None,
    run_id: str | None = None,
) -> int | None:
    """Stores the reply to these turns, within the caller's transaction and once for each key.

    On a channel that pushes its replies, it returns the delivery that is now owed.
    """
    chat = await db.fetchrow(
        f"""
        WITH reply AS (
            INSERT INTO replies (conversation_id, key, text, buttons, author, run_id)
            VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (key) DO NOTHING RETURNING id
        ), answered AS (
            UPDATE messages SET reply_id = reply.id FROM reply
            WHERE conversation_id = $1 AND reply_id IS NULL
              AND coalesce(turn_id, messages.id) = ANY($7)
        )
        SELECT channel, address, language, last_message_at, pg_notify('{CHANNEL}', id)
        FROM conversations WHERE id = $1
        """,
        *(conversation_id, key, text, buttons, author, run_id, answers),
    )
    if chat is None or chat["address"] is None:
        return None
    content = {name: chat[name] for name in ("address", "language", "last_message_at")}
    content |= {"text": text, "buttons": buttons, "template": business.chats.whatsapp_template}
    parcel = Parcel(connector=chat["channel"], content=content)
    return await deliveries.enqueue(db, key, "send_reply", parcel, conversation_id)


async def carry_over(db: Database, cause: Cause, draft: Draft) -> None:
    """Remembers what this reply leaves open: a question, a read-back, or nothing."""
    if draft.proposal == "kept" or not (draft.asks or cause.unfinished or cause.proposed_at):
        return
    if cause.event and not cause.proposed_at:
        return
    await db.execute(
        """
        UPDATE conversations SET unfinished = $2, proposal_message_id = $3,
            proposed_at = CASE WHEN $3::bigint IS NOT NULL THEN clock_timestamp() END
        WHERE id = $1
        """,
        cause.conversation_id,
        cause.said[-UNFINISHED_LENGTH:] if draft.asks else "",
        cause.message_id if draft.proposal == "new" else None,
    )


async def to_message(db: Database, message_id: int) -> Reply | None:
    query = f"{SELECT_REPLIES} WHERE p.id = (SELECT reply_id FROM messages WHERE id = $1)"
    row = await db.fetchrow(query, message_id)
    return Reply(**row) if row else None


async def since(db: Database, conversation_id: str, after: int) -> list[Reply]:
    query = f"{SELECT_REPLIES} WHERE p.conversation_id = $1 AND p.id > $2 ORDER BY p.id"
    return [Reply(**row) for row in await db.fetch(query, conversation_id, after)]
