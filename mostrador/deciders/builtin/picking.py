"""Which of their orders a customer means when they give no number."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta

from rapidfuzz.distance import OSA

from mostrador.deciders.builtin.reader import Passage
from mostrador.deciders.builtin.requests import CANCEL, REPLACE, Request
from mostrador.deciders.builtin.tokens import NUMBER, PAUSES, sound, vocabulary, written
from mostrador.domain.base import Facts
from mostrador.domain.calls import Receipt
from mostrador.domain.decisions import Situation
from mostrador.domain.orders import IN_WAREHOUSE, Status
from mostrador.domain.text import words

_POSITIONS = (
    r"primer[oa]?|first|1st|former",
    r"segund[oa]|second|2nd|latter",
    r"tercer[oa]?|third",
)
_NEWEST = re.compile(r"\b(ultim[oa]|reciente|last(?! (week|month|night))|latest|newest|recent)\b")
_DAYS_AGO = {
    r"(de|pedi|compre|hice) hoy|from today|todays": 0,
    r"(de|pedi|compre|hice) ayer|from yesterday|yesterdays": 1,
}
_FITTING = {CANCEL: IN_WAREHOUSE, REPLACE: (Status.DELIVERED,)}
_UNDER_WAY = (*IN_WAREHOUSE, Status.SHIPPED)
_NO_PRODUCT = vocabulary("para with pedido order otro otra nuevo nueva este esta")


def position_in(passage: Passage, count: int) -> int | None:
    """Of "lo primero", "the second one" or a bare "2", among `count` things that were listed."""
    said = [token for token in passage.tokens if token.word not in PAUSES]
    for position, ordinal in enumerate(_POSITIONS[:count]):
        is_digit = 0 < len(said) <= 2 and (said[-1].word, said[-1].value) == (
            NUMBER,
            str(position + 1),
        )
        if is_digit or re.search(rf"\b({ordinal})\b(?! (vez|time|dia|day|uso|use))", passage.line):
            return position
    return None


def last_receipts(situation: Situation) -> Sequence[Receipt]:
    return situation.earlier[-1].receipts if situation.earlier else ()


def order_in_focus(situation: Situation) -> str | None:
    """The one order that the last words were about."""
    for exchange in reversed(situation.earlier[-2:]):
        found = [receipt for receipt in exchange.receipts if receipt.result.ok]
        ids = {
            r.result.facts.get("remake_id")
            or r.call.arguments.get("order_id")
            or r.result.facts.get("order_id")
            for r in found
        }
        if named := ids - {None}:
            return str(named.pop()) if len(named) == 1 else None
    return None


def pick(request: Request, orders: Sequence[Facts], situation: Situation) -> str | None:
    """The order that the clues leave, if they leave one. `orders` has the newest first."""
    left = list(orders)
    for clue in _clues(request, orders, situation):
        left = [order for order in left if clue(order)] or left
        if len(left) == 1:
            return str(left[0]["order_id"]).removeprefix("#")
    return None


def _clues(
    request: Request, orders: Sequence[Facts], situation: Situation
) -> Iterator[Callable[[Facts], bool]]:
    """The strongest first."""
    for passage in request.passages:
        yield _has_product_of(passage)
    newest = request.passage
    if request.before and (position := position_in(newest, len(orders))) is not None:
        yield lambda order: order is orders[position]
    if any(_NEWEST.search(passage.line) for passage in request.passages):
        yield lambda order: order is orders[0]
    today = situation.business.today()
    days = {
        str(today - timedelta(n)) for when, n in _DAYS_AGO.items() if re.search(when, newest.line)
    }
    yield lambda order: order.get("purchase_date") in days
    if "goods" in newest.meanings and any(order.get("product") for order in orders):
        return  # They named a thing that none of these is.
    focus = order_in_focus(situation)
    yield lambda order: str(order["order_id"]).removeprefix("#") == (focus or "").removeprefix("#")
    yield lambda order: order.get("status") in _FITTING.get(request.tool, _UNDER_WAY)


def _has_product_of(passage: Passage) -> Callable[[Facts], bool]:
    typed = words(written(passage.tokens, passage.text))
    said = {sound(word).rstrip("s") for word in typed if len(word) > 2}

    def is_named(order: Facts) -> bool:
        names = [
            w for w in words(order.get("product") or "") if len(w) > 3 and w not in _NO_PRODUCT
        ]
        heard = [sound(name).rstrip("s") for name in names]
        return any(OSA.distance(a, b) <= (len(a) > 5) for a in heard for b in said)

    return is_named
