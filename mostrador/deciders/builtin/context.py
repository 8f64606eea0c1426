"""A message read in the light of the conversation: answers to our questions, and corrections."""

import re
from collections.abc import Sequence
from dataclasses import replace

from mostrador.deciders.builtin.clauses import POINTING, requests_in
from mostrador.deciders.builtin.concepts import FAULTS, NEGATORS
from mostrador.deciders.builtin.directives import is_asked_for
from mostrador.deciders.builtin.examples import UNSUPPORTED
from mostrador.deciders.builtin.numbers import lone_number
from mostrador.deciders.builtin.orders import takes_an_order
from mostrador.deciders.builtin.picking import position_in
from mostrador.deciders.builtin.reader import Passage, Reader
from mostrador.deciders.builtin.requests import (
    CLARIFY,
    COMPLAIN,
    CUES,
    HAND_OFF,
    LOOKUP,
    NO_REQUEST,
    ORDER,
    PROBLEM,
    REPLACE,
    SMALL_TALK,
    SURE,
    WHICH,
    Request,
    subject_of,
)
from mostrador.deciders.builtin.tokens import DISH, NUMBER, ORDER_ID
from mostrador.domain.calls import Call, Receipt
from mostrador.domain.decisions import Exchange, Situation

LOOK_BACK = 3
"""Messages for which a question of ours stays open."""
PLAIN_REPLY = 8
"""Words. A longer answer to a question may say more than we see in it."""
_POINTS = re.compile(r"(\S+ ){0,4}(el|la|los|las|the) [a-z]")


def requests_now(message: Passage, situation: Situation, reader: Reader) -> list[Request]:
    spoken = [exchange for exchange in situation.earlier if exchange.text]
    return _Context(situation, reader).requests(message, spoken[-LOOK_BACK:])


def _last_question(earlier: Sequence[Exchange]) -> tuple[int, Receipt] | None:
    """What the agent still waits to hear, and which exchange asked it."""
    for index in reversed(range(len(earlier))):
        receipts = earlier[index].receipts
        for receipt in reversed(receipts):
            if _is_question(receipt):
                return index, receipt
        if not all(map(_is_aside, receipts)):
            break
    return None


def _is_question(receipt: Receipt) -> bool:
    if receipt.tool == "ask":
        return receipt.key != CLARIFY
    return receipt.tool == "propose" or receipt.key == f"{LOOKUP}.not_found"


def _is_aside(receipt: Receipt) -> bool:
    return receipt.tool in ("answer", "ask", "list_orders") or receipt.tool.startswith("check_")


class _Context:
    def __init__(self, situation: Situation, reader: Reader) -> None:
        self._business, self._tools, self._reader = situation.business, situation.tools, reader

    def _requests_of(self, earlier: Sequence[Exchange]) -> list[Request]:
        """Those of the last of these exchanges."""
        return self.requests(self._reader.passage(earlier[-1].text), earlier[:-1])

    def requests(self, message: Passage, earlier: Sequence[Exchange]) -> list[Request]:
        requests = requests_in(message, self._reader)
        if len(requests) > 1 or not earlier:
            return requests
        now = requests[0]
        if not (question := _last_question(earlier)):
            return [self._follow_up(now, earlier) or now]
        index, receipt = question
        if receipt.tool == "propose":
            return [self._correction(now, Call(**receipt.call.arguments)) or now]
        open_ones = self._requests_of(earlier[: index + 1])
        is_fresh = index == len(earlier) - 1 and not self._is_stale(receipt)
        for before in sorted(open_ones, key=lambda request: bool(request.passage.order_ids)):
            if answer := self._answer(now, before, receipt):
                return [answer if is_fresh else replace(answer, sure=False)]
        return requests

    def _is_stale(self, question: Receipt) -> bool:
        asked, business = question.created_at, self._business
        return asked is not None and business.now() - asked > business.chats.confirm_within

    def _answer(self, now: Request, before: Request, question: Receipt) -> Request | None:
        match question.result.outcome:
            case "which":
                return _choice(now, before, question.call.arguments["options"])
            case "problem":
                return self._problem(now, before)
            case "items":
                fits = now.tool == ORDER or (_names_food(now.passage) and not _asks(now.passage))
                return Request(ORDER, now.passage, before=before) if fits else None
        if not takes_an_order(self._tools.get(before.tool)):
            return None
        if _only_points(now):
            said = now.passage.words
            is_plain = len(said) <= PLAIN_REPLY and NEGATORS.isdisjoint(said)
            passage = _with_lone_number(now.passage)
            return Request(before.label, passage, sure=before.sure and is_plain, before=before)
        return self._with_fault(now, before) if now.tool == before.tool else None

    def _problem(self, now: Request, before: Request) -> Request | None:
        """Asked what happened, they have said. The remedy that there is gets offered."""
        if now.label != PROBLEM and not (_only_points(now) and now.passage.order_ids):
            return None if now.label in NO_REQUEST else self._with_fault(now, before)
        has_fault = any(passage.meanings & FAULTS for passage in (now.passage, *before.passages))
        if has_fault and REPLACE in self._tools:
            return Request(REPLACE, now.passage, sure=False, before=before)
        if now.label == PROBLEM and COMPLAIN in self._tools:
            return Request(f"{COMPLAIN}.other", now.passage, sure=False, before=before)
        asked_twice = now.label == PROBLEM and before.before is not None
        return Request(UNSUPPORTED if asked_twice else PROBLEM, now.passage, before=before)

    @staticmethod
    def _with_fault(now: Request, before: Request) -> Request:
        """ "Quiero otro" is beyond doubt after "llegó roto"."""
        is_remedy = now.label == REPLACE and is_asked_for(now.passage, CUES[REPLACE])
        explained = bool(is_remedy and before.passage.meanings & FAULTS and now.chance >= SURE)
        return replace(now, sure=now.sure or explained, before=before)

    def _correction(self, now: Request, proposed: Call) -> Request | None:
        """ "No, el 4523" after a read-back. Food orders are corrected line by line, elsewhere."""
        given = dict(proposed.arguments)
        if not (order_id := given.pop("order_id", None)) or not _only_points(now):
            return None
        passage = _with_lone_number(now.passage) if len(order_id) < 3 else now.passage
        points = passage.order_ids or _POINTS.match(passage.line)
        if points and not _asks(passage) and proposed.tool in self._tools:
            return Request(proposed.tool, passage, sure=False, given=given)
        return None

    def _follow_up(self, now: Request, earlier: Sequence[Exchange]) -> Request | None:
        """A fragment that goes on with the last message: a missing detail, or "¿y el sábado?"."""
        is_vague = now.label in (CLARIFY, UNSUPPORTED, WHICH) or now.chance < SURE
        is_fragment = is_vague or (now.label == LOOKUP and _only_points(now))
        keys = {receipt.key for receipt in earlier[-1].receipts}
        if is_fragment and CLARIFY in keys:
            before = self._requests_of(earlier)[-1]
            if before.tool not in ("answer", "ask", HAND_OFF):
                return Request(before.label, now.passage, sure=False, before=before)
        tools = {receipt.tool for receipt in earlier[-1].receipts}
        said = now.passage.meanings
        if "check_hours" in tools and "day" in said and said <= POINTING:
            return Request("check_hours", now.passage)
        if "check_delivery" in tools and is_fragment and said <= {"delivery", "location", "polite"}:
            return Request("check_delivery", now.passage, before=now)
        return None


def _choice(now: Request, before: Request, options: Sequence[str]) -> Request | None:
    picked = [label for label in options if subject_of(label) == subject_of(now.label)]
    position = position_in(now.passage, len(options))
    if position is not None and len(now.passage.words) <= PLAIN_REPLY:
        picked.append(options[position])
    if not picked:
        return None
    sure = "hedge" not in now.passage.meanings and NEGATORS.isdisjoint(now.passage.words)
    return Request(picked[0], before.passage, sure=sure, before=replace(now, before=before.before))


def _only_points(request: Request) -> bool:
    """It says which order, and nothing of what to do with it."""
    passage = request.passage
    is_small_talk = request.label in SMALL_TALK and request.chance >= SURE
    is_short = len(passage.words) <= 12 and not is_small_talk
    said = passage.meanings - {"arrive", "check", "brought"}
    return said <= POINTING and (is_short or bool(passage.order_ids))


def _with_lone_number(passage: Passage) -> Passage:
    if passage.order_ids or lone_number(passage.tokens) is None:
        return passage
    tokens = [t._replace(word=ORDER_ID) if t.word == NUMBER else t for t in passage.tokens]
    return Passage(passage.text, tokens)


def _names_food(passage: Passage) -> bool:
    return DISH in passage.words or NUMBER in passage.words


def _asks(passage: Passage) -> bool:
    return bool(re.search("[?¿]", passage.line) or passage.meanings & {"price", "stock"})
