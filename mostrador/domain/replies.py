"""A reply is the receipts of a turn put into the business's words, and nothing else."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from mostrador.domain.calls import Receipt
from mostrador.domain.catalog import contracts_of
from mostrador.domain.chats import SHARE_PHONE, WHATSAPP, Button, Cause
from mostrador.domain.plans import is_miss, proposed_call
from mostrador.domain.shortcuts import CUSTOMER
from mostrador.domain.wording import Voice

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Draft:
    text: str
    buttons: list[Button]
    proposal: Literal["new", "kept", "none"]
    asks: bool
    """The request is unfinished, so its words still count in the next turn."""


def compose(
    voice: Voice, cause: Cause, receipts: Sequence[Receipt], pending: Sequence[Receipt]
) -> Draft:
    """`pending` are the read-backs of an earlier turn that were still open."""
    spoken = sorted(_spoken(receipts), key=_is_question)
    paragraphs = list(_paragraphs(voice, spoken))
    asks = any(_is_question(receipt) or receipt.result.outcome == "not_found" for receipt in spoken)
    if any(receipt.tool == "propose" for receipt in receipts):
        return Draft(_joined(paragraphs), _yes_or_no(voice, cause.message_id), "new", asks)
    if pending and cause.proposal_message_id and not _moves_on(receipts, pending):
        # Asked again, so that a later yes cannot be meant for anything else.
        paragraphs += [voice.say("propose.reminder"), *_paragraphs(voice, pending)]
        buttons = _yes_or_no(voice, cause.proposal_message_id)
        return Draft(_joined(paragraphs), buttons, "kept", asks)
    buttons = []
    if cause.channel == WHATSAPP and any(r.key == "acknowledge.identity" for r in receipts):
        buttons.append(Button(id=SHARE_PHONE, title=voice.say("acknowledge.share_phone")))
    return Draft(_joined(paragraphs), buttons, "none", asks)


def _spoken(receipts: Sequence[Receipt]) -> Iterator[Receipt]:
    """Leaves out the reads that only prepared a later call."""
    prepared = {receipt.call.after for receipt in receipts}
    for position, receipt in enumerate(receipts):
        picked_from = receipt.tool == "list_orders" and any(
            "order_id" in later.call.arguments for later in receipts[position:]
        )
        if receipt.call.key not in prepared and not picked_from:
            yield receipt


def _paragraphs(voice: Voice, receipts: Sequence[Receipt]) -> Iterator[str]:
    """One for each request; what was delivered because of it joins its paragraph."""
    contracts = contracts_of(voice.business)
    sentences: list[str] = []
    for receipt in receipts:
        contract = contracts.get(receipt.tool)
        if contract is None or contract.effect != "delivery":
            yield " ".join(sentences)
            sentences = [_sentence(voice, receipt)]
        elif voice.phrase(receipt.key):
            sentences.append(_sentence(voice, receipt))
    yield " ".join(sentences)


def _sentence(voice: Voice, receipt: Receipt) -> str:
    try:
        return voice.say(receipt.key, **receipt.result.facts)
    except Exception:
        # An owner's template may fail on real facts; the customer must still get an answer.
        log.exception("The wording %s could not be filled", receipt.key)
        return voice.say("acknowledge.unsayable")


def _joined(paragraphs: Sequence[str]) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, map(str.strip, paragraphs))))


def _is_question(receipt: Receipt) -> bool:
    return receipt.tool in ("ask", "propose")


def _moves_on(receipts: Sequence[Receipt], pending: Sequence[Receipt]) -> bool:
    closing = {"hand_off", "ask", *(proposed_call(proposal).tool for proposal in pending)}
    return any(
        receipt.call.decided_by == CUSTOMER
        or (receipt.tool in closing and not is_miss(receipt.call))
        or (not receipt.result.ok and receipt.call.after is None and _replaces(receipt, pending))
        for receipt in receipts
    )


def _replaces(refusal: Receipt, pending: Sequence[Receipt]) -> bool:
    """A correction that did not pass its `first` call: the old read-back is not wanted either."""
    return any((proposal.call.after or "").startswith(f"{refusal.tool}-") for proposal in pending)


def _yes_or_no(voice: Voice, message_id: int) -> list[Button]:
    return [
        Button(id=f"{word}:{message_id}", title=voice.say(f"propose.{word}"))
        for word in ("yes", "no")
    ]
