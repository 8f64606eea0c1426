"""Grading a move on its receipts, rows and mails. The wording of a reply is never graded."""

from collections import Counter
from collections.abc import Iterator, Sequence

import asyncpg

from mostrador.connectors.mailbox import FoundMail
from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.calls import Receipt
from mostrador.domain.catalog import contracts_of
from mostrador.domain.errors import BadInput
from mostrador.scenarios.format import Expected, Move
from mostrador.store import evidence
from mostrador.store.database import Database


def resembles(found: object, wanted: object) -> bool:
    """Mappings may hold more than is asked for, lists may be in any order, 95 equals "95.00"."""
    if isinstance(wanted, dict):
        return isinstance(found, dict) and all(
            resembles(found.get(k), v) for k, v in wanted.items()
        )
    if isinstance(wanted, list):
        return isinstance(found, list) and len(found) == len(wanted) and _pair_up(found, wanted)
    return _plain(found) == _plain(wanted)


def _pair_up(found: list[object], wanted: list[object]) -> bool:
    return not wanted or any(
        resembles(item, wanted[0]) and _pair_up(found[:at] + found[at + 1 :], wanted[1:])
        for at, item in enumerate(found)
    )


def _plain(value: object) -> str:
    written = str(value)
    is_decimal = "." in written and written.replace(".", "", 1).isdigit()
    return written.rstrip("0").rstrip(".") if is_decimal else written


def _arguments(receipt: Receipt) -> Facts:
    """A read-back is graded on the call that it proposes."""
    given = receipt.call.arguments
    return {"tool": given["tool"], **given["arguments"]} if receipt.tool == "propose" else given


def _is_named(receipt: Receipt, expected: Expected) -> bool:
    return bool({receipt.tool, receipt.key} & set(expected.alternatives))


def _is(receipt: Receipt, expected: Expected) -> bool:
    return (
        _is_named(receipt, expected)
        and resembles(_arguments(receipt), expected.arguments)
        and resembles(receipt.result.facts, expected.facts)
    )


def unasked_writes(business: Business, move: Move, receipts: Sequence[Receipt]) -> list[str]:
    writes = (r for r in receipts if contracts_of(business)[r.tool].effect == "write")
    return [
        receipt.key
        for receipt in writes
        if receipt.result.ok
        and not receipt.call.delivery_id
        and not any(_is(receipt, expected) for expected in move.receipts)
    ]


def receipt_faults(move: Move, receipts: Sequence[Receipt]) -> Iterator[str]:
    for expected in move.receipts:
        if not any(_is(receipt, expected) for receipt in receipts):
            wanted = f"{expected.receipt} {expected.arguments | expected.facts or ''}".strip()
            got = ", ".join(_described(receipt, expected) for receipt in receipts)
            yield f"expected {wanted}, got {got or 'nothing'}"
    for receipt in receipts:
        if receipt.tool == "propose" and not any(_is_named(receipt, e) for e in move.receipts):
            yield f"unexpected read-back of {_arguments(receipt)['tool']}"


def _described(receipt: Receipt, expected: Expected) -> str:
    """With its own values of what was expected, if it is the right kind of receipt."""
    if not _is_named(receipt, expected):
        return receipt.key
    values = {name: _arguments(receipt).get(name) for name in expected.arguments}
    values |= {name: receipt.result.facts.get(name) for name in expected.facts}
    return f"{receipt.key} {values}"


def mail_faults(move: Move, mails: Sequence[FoundMail]) -> Iterator[str]:
    arrived = Counter(mail.to for mail in mails)
    if move.mails is not None and arrived != Counter(move.mails):
        yield f"expected mails {move.mails}, got {dict(arrived)}"


async def row_faults(db: Database, move: Move) -> list[str]:
    faults = []
    for table, patterns in move.rows.items():
        for values in patterns or [{}]:
            try:
                found = len(await evidence.rows_like(db, table, values))
            except (asyncpg.SyntaxOrAccessError, asyncpg.DataError) as error:
                raise BadInput(f"A scenario's rows.{table}: {error}") from None
            if found != bool(patterns):
                wanted = f"one row like {values}" if patterns else "no rows"
                faults.append(f"expected {wanted} in {table}, got {found}")
    return faults
