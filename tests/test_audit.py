"""The audit passes on what really happened, and fails on each kind of tampering."""

import pytest

from mostrador.audit.checks import audit
from mostrador.domain.calls import Verdict
from tests.test_replacement_turn import BROKEN_BLENDER


async def finished_turn(shop, text=BROKEN_BLENDER):
    said = await shop.say(text)
    run = shop.temporal.get_workflow_handle(said.receipts[0]["workflow_id"])
    await run.result()
    return run


async def test_an_untouched_shop_matches_also_after_a_verdict(shop):
    await finished_turn(shop)
    await finished_turn(shop, "El pedido 4525 llegó roto, quiero un reemplazo")
    await shop.client.decide(1, Verdict(decision="approved", by="Ana"))
    await shop.reply_number(3)
    await shop.settled()

    report = await audit(shop.client)
    assert (report.mismatches, report.unchecked) == ([], [])
    assert (report.replies, report.receipts, report.mails) == (3, 9, 5)


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        ("DELETE FROM replacement_requests", "claims a row in replacement_requests"),
        ("UPDATE replacement_requests SET decision = 'rejected'", "claims a row"),
        ("DELETE FROM deliveries", "claims a row in deliveries"),
        ("UPDATE replies SET text = 'Te reembolsamos todo'", "is not the text"),
        ("DELETE FROM receipts", "Reply 1 has no receipt"),
        ('UPDATE receipts SET result = result || \'{"outcome": "x"}\'', "the history says"),
        ("UPDATE receipts SET run_id = gen_random_uuid()", "Temporal has no run"),
        (
            "INSERT INTO replacement_requests (order_id, customer_phone, decision, reason)"
            " VALUES ('4523', '+525588112299', 'approved', 'A favour')",
            "Row 2 of replacement_requests has no receipt",
        ),
    ],
)
async def test_tampering_with_the_tables_is_found(shop, tampering, finding):
    await finished_turn(shop)
    await shop.db.execute(tampering)

    assert finding in "\n".join((await audit(shop.client)).mismatches)


async def test_a_mail_removed_from_the_mailbox_is_found(shop):
    await finished_turn(shop)
    [mail] = await shop.mails()
    url = f"{shop.settings.mailbox_url}/api/v1/messages"
    await shop.http.request("DELETE", url, json={"IDs": [mail["ID"]]})

    [mismatch] = (await audit(shop.client)).mismatches
    assert "the mailbox has it 0 times" in mismatch


async def test_receipts_outlive_temporals_retention(shop):
    await finished_turn(shop)
    await shop.db.execute(
        "UPDATE receipts SET run_id = gen_random_uuid(), created_at = now() - interval '1 year'"
    )

    report = await audit(shop.client)
    assert report.mismatches == []
    assert report.unchecked == ["3 receipts are older than Temporal's retention."]
