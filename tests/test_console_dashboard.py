"""What the dashboard counts."""

from decimal import Decimal

from mostrador.store import figures
from tests.console import chat_of, console_of
from tests.standins.openai import call


async def test_the_figures_are_those_of_the_tables(model_shop, model, exits):
    shop, ana = model_shop, await console_of(model_shop, exits)
    shipping, unsupported = call("answer", topic="shipping"), call("answer", topic="unsupported")
    chats = {
        "before the period": [shipping],
        "resolved": [shipping],
        "resolved at the second try": [unsupported, shipping],
        "left without help": [shipping, unsupported],
        "handed off": [call("hand_off", reason="refund")],
        "waits for approval": [call("cancel_order", order_id="4524")],
        "staff wrote": [shipping],
    }
    for session, moves in chats.items():
        for move in moves:
            model.will(move)
            await shop.say("4524", session=session)
    await ana.submit(f"{await chat_of(shop)}/write", text="Hola", key="k", seen=0)
    await shop.db.execute(
        """
        UPDATE messages SET received_at = received_at - interval '9 days' WHERE id = 1;
        UPDATE receipts SET created_at = created_at - interval '9 days' WHERE message_id = 1;
        UPDATE replies p SET created_at = received_at + interval '1 second' * m.id
            FROM messages m WHERE m.reply_id = p.id;
        UPDATE orders SET status = 'Cancelado' WHERE order_id = '4599'
        """
    )
    business = await shop.client.business.get()

    week = await figures.of_last_days(shop.db, business, 7)

    total = week.total
    assert (total.conversations, total.resolved) == (6, 2)
    assert (total.model_calls, total.tokens, total.usual_seconds) == (8, 4000, 5.5)
    assert (total.orders, total.sales) == (3, Decimal("4148.00"))
    assert sum(day.sales for day in week.days.values()) == total.sales
    assert week.outcomes[:2] == [("answer", "", 4), ("answer", "unsupported", 2)]
