"""Taking the next message from the queue, and storing the reply that closes it."""

from itertools import takewhile

from temporalio import activity

from activities.desk import Desk
from mostrador.domain.business import Business
from mostrador.domain.calls import ToolCall
from mostrador.domain.chats import WHATSAPP, Cause
from mostrador.domain.replies import compose
from mostrador.domain.turns import Replied, Turn
from mostrador.domain.wording import Voice
from mostrador.store import deliveries, messages, receipts, replies
from mostrador.store.database import Connection, transaction

MAX_FRAGMENTS = 8


class Turns:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._pool = desk, desk.pool

    @activity.defn
    async def next_turn(self, conversation_id: str) -> Turn | None:
        if not (waiting := await messages.waiting(self._pool, conversation_id, MAX_FRAGMENTS)):
            return None
        first = waiting[0]
        turn = Turn(conversation_id=conversation_id, message_id=first.id, text=first.text)
        if first.channel != WHATSAPP or first.turn_id or not first.joinable:
            return turn
        fragments = list(takewhile(lambda message: message.joinable, waiting))
        pause = (await self._desk.business.get()).chats.join_fragments
        may_grow = len(fragments) == len(waiting) < MAX_FRAGMENTS
        if may_grow and (left := (pause - fragments[-1].age).total_seconds()) > 0:
            return turn.model_copy(update={"wait_seconds": left})
        await messages.join(self._pool, [fragment.id for fragment in fragments])
        return await self.next_turn(conversation_id)

    @activity.defn
    async def reply(self, turn: Turn) -> Replied:
        business, key = await self._desk.business.get(), replies.key_for(turn.message_id)
        text, delivery_id = None, None
        async with transaction(self._pool) as db:
            cause = await messages.cause(db, turn.message_id, lock=True)
            if cause and cause.answered:
                stored = await replies.to_message(db, turn.message_id)
                text = stored.text if stored and not stored.author else None
                delivery_id = await deliveries.id_for(db, key)
            elif cause and not cause.silenced:
                text, delivery_id = await _store_reply(db, business, cause, key)
        push = ToolCall(
            tool="send_reply", key=key, message_id=turn.message_id, delivery_id=delivery_id
        )
        return Replied(
            text=text,
            delivery=push if delivery_id else None,
            next_turn=await self.next_turn(turn.conversation_id),
        )


async def _store_reply(
    db: Connection, business: Business, cause: Cause, key: str
) -> tuple[str | None, int | None]:
    if not (made := await receipts.of_message(db, cause.message_id)):
        # Staff held the chat and have handed it back since: the turn starts over.
        return None, None
    pending = await receipts.open_proposals(db, business, cause)
    draft = compose(Voice(business, cause.language, cause.message_id), cause, made, pending)
    await replies.carry_over(db, cause, draft)
    delivery_id = await replies.add(
        *(db, business, cause.conversation_id, key, draft.text, [cause.message_id]),
        buttons=draft.buttons,
        run_id=activity.info().workflow_run_id,
    )
    return draft.text, delivery_id
