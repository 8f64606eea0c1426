"""What waits for a person, and how a person settles a delivery."""

from asyncpg import Record

from mostrador.domain.base import Model
from mostrador.store.database import Database
from mostrador.store.messages import SILENCED
from mostrador.store.paging import Page, fetch_page

LAST_WORDS = """(
    SELECT text FROM messages WHERE conversation_id = c.id AND event IS NULL
    ORDER BY id DESC LIMIT 1
)"""
HOLDER = "CASE WHEN c.held_until > now() THEN c.held_by END"
"""Both are of conversation `c`."""

_CHATS = f"""(
    SELECT conversation_id, max(reason) AS reason, min(since) AS since,
           sum(unanswered) AS unanswered
    FROM (
        SELECT conversation_id, reason, created_at AS since, 0 AS unanswered
        FROM cases WHERE closed_at IS NULL
        UNION ALL
        SELECT c.id, NULL, m.received_at, 1
        FROM messages m JOIN conversations c ON c.id = m.conversation_id
        WHERE m.reply_id IS NULL AND {SILENCED}
    ) AS causes GROUP BY conversation_id
)"""
# Each retry of a queued delivery touches it, and one that staff just sent again has no error yet.
_STUCK = """(
    d.state <> 'sent' AND d.settled_by IS NULL AND CASE d.state
        WHEN 'queued' THEN now() - interval '10 minutes'
            > CASE WHEN d.error IS NULL THEN d.updated_at ELSE d.created_at END
        WHEN 'sending' THEN now() - interval '10 minutes' > d.claimed_until
        ELSE true END
)"""


class Counter(Model):
    approvals: int
    chats: int
    deliveries: int
    paused_by: str | None

    @property
    def waiting(self) -> int:
        return self.approvals + self.chats + self.deliveries


async def counter(db: Database) -> Counter:
    [row] = await db.fetch(
        f"""
        SELECT (SELECT count(*) FROM approvals WHERE state = 'pending') AS approvals,
               (SELECT count(*) FROM {_CHATS} AS chats) AS chats,
               (SELECT count(*) FROM deliveries d WHERE {_STUCK}) AS deliveries,
               (SELECT paused_by FROM business) AS paused_by
        """
    )
    return Counter(**row)


async def approvals(db: Database, page: int) -> Page:
    query = "SELECT * FROM approvals WHERE state = 'pending' ORDER BY id LIMIT $1 OFFSET $2"
    return await fetch_page(db, page, query)


async def approvals_in(db: Database, conversation_id: str) -> list[Record]:
    query = "SELECT * FROM approvals WHERE state = 'pending' AND conversation_id = $1 ORDER BY id"
    return await db.fetch(query, conversation_id)


async def chats(db: Database, page: int) -> Page:
    """With an open case or with messages that the agent may not answer. The gravest come first."""
    query = f"""
        SELECT c.id, c.phone, c.channel, {HOLDER} AS held_by, {LAST_WORDS} AS text,
               reason, since, unanswered, grave
        FROM (
            SELECT *, coalesce(reason IN ('injury', 'legal'), false) AS grave FROM {_CHATS} AS chats
            ORDER BY grave DESC, since LIMIT $1 OFFSET $2
        ) AS shown JOIN conversations c ON c.id = conversation_id
        ORDER BY grave DESC, since
    """
    return await fetch_page(db, page, query)


async def deliveries(db: Database, page: int) -> Page:
    query = f"SELECT * FROM deliveries d WHERE {_STUCK} ORDER BY id LIMIT $1 OFFSET $2"
    return await fetch_page(db, page, query)


# The count of attempts is also the version: raising it shuts out an attempt that is still running.
_AS_SEEN = "id = $1 AND attempts = $2 AND state = $3 AND state <> 'sent' AND settled_by IS NULL"


async def settle_delivery(
    db: Database, delivery_id: int, attempts: int, seen: str, state: str, by: str
) -> bool:
    """False if the delivery is no longer as it was seen."""
    query = f"""
        UPDATE deliveries
        SET state = $4, settled_by = $5, attempts = attempts + 1, updated_at = now()
        WHERE {_AS_SEEN} RETURNING true
    """
    return bool(await db.fetchval(query, delivery_id, attempts, seen, state, by))


async def requeue_delivery(
    db: Database, delivery_id: int, attempts: int, seen: str, template: str
) -> bool:
    """Without its old handle, which may be dead. A reply goes by the chat's window of today."""
    query = f"""
        UPDATE deliveries d SET state = 'queued', attempts = attempts + 1, updated_at = now(),
            handle = NULL, external_id = NULL, error = NULL, content = content || coalesce((
                SELECT jsonb_build_object('last_message_at', last_message_at, 'template', $4::text)
                FROM conversations WHERE id = d.conversation_id AND d.tool = 'send_reply'
            ), '{{}}')
        WHERE {_AS_SEEN} RETURNING true
    """
    return bool(await db.fetchval(query, delivery_id, attempts, seen, template))
