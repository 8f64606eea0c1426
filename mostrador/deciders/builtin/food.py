"""The calls of a restaurant: an order and its corrections, and questions about the menu."""

from collections.abc import Iterator, Sequence

from mostrador.deciders.builtin.basket import Line, amended
from mostrador.deciders.builtin.details import checkout_in
from mostrador.deciders.builtin.picking import last_receipts
from mostrador.deciders.builtin.reader import Passage
from mostrador.deciders.builtin.requests import CANCEL, COMPLAIN, HAND_OFF, ORDER, SURE, Request
from mostrador.deciders.builtin.tokens import DISH, NUMBER, vocabulary
from mostrador.domain.base import Facts
from mostrador.domain.calls import Call
from mostrador.domain.decisions import Situation
from mostrador.domain.restaurant.settings import Restaurant

QUOTE = "quote_order"
ASK_ITEMS = Call(tool="ask", arguments={"what": "items"})
_PAST = vocabulary("arrive brought ordered incomplete cold late rude")
_INQUIRING = vocabulary("price stock what when where how hours")


def menu_questions(passage: Passage) -> list[Call]:
    dishes = [token for token in passage.tokens if token.word == DISH]
    named = {dish.group for dish in dishes if dish.value}
    wanted = [("item", dish.value) for dish in dishes if dish.value]
    wanted += [("group", dish.group) for dish in dishes if dish.group not in named]
    arguments = [dict([pair]) for pair in dict.fromkeys(wanted)]
    if not 0 < len(arguments) <= 3:
        arguments = [{}]
    return [Call(tool="check_menu", arguments=one) for one in arguments]


class Waiter:
    def __init__(self, situation: Situation, restaurant: Restaurant) -> None:
        self._restaurant, self._situation = restaurant, situation
        self._checkout = dict(_order_so_far(situation))
        self._lines = list(self._as_quoted(self._checkout.pop("items", ())))

    def _as_quoted(self, items: Sequence[Facts]) -> Iterator[Line]:
        """What ran short leaves a gap, for the dish that they choose in its place."""
        quotes = [r for e in self._situation.earlier for r in e.receipts if r.tool == QUOTE]
        short = quotes[-1].result.facts.get("short", ()) if quotes else ()
        left: dict[str, int] = {dish["item"]: dish["left"] for dish in short}
        for line in items:
            if dish := self._restaurant.menu.get(line["item"]):
                wanted: int = line.get("quantity", 1)
                served = min(wanted, left.get(line["item"], wanted))
                if served:
                    yield Line(line["item"], dish.group, served, line.get("note", ""))
                if served < wanted:
                    yield Line("", dish.group, wanted - served, is_gap=True)

    def is_amended_by(self, request: Request) -> bool:
        """Fragments such as "mejor 4" or "sin cebolla" mean little to the classifier alone."""
        passage = request.passage
        if request.tool in (ORDER, HAND_OFF) or (request.tool == CANCEL and passage.order_ids):
            return False
        is_question = "?" in passage.words or bool(passage.meanings & _INQUIRING)
        tells_of_the_past = request.tool == COMPLAIN and passage.meanings & _PAST
        if request.chance >= SURE and (is_question or tells_of_the_past):
            return False
        if not self._lines:
            has_count = NUMBER in passage.words and not is_question
            return has_count and self._dish_on_offer() is not None and request.chance < SURE
        lines = self._amended(self._lines, passage)
        is_same = lines == [line for line in self._lines if not line.is_gap]
        return not is_same or checkout_in(passage, self._checkout) != self._checkout

    def calls(self, request: Request, message: Passage) -> list[Call]:
        """`message` is the whole of it, for an address or a coupon in another sentence."""
        lines, checkout = self._lines, self._checkout
        if not lines and DISH not in message.words and (line := self._dish_on_offer()):
            lines = [line] if NUMBER in message.words or "want" not in message.meanings else []
        for passage in reversed(request.passages):
            lines = self._amended(lines, passage)
            checkout = checkout_in(message if passage is request.passage else passage, checkout)
        if not lines and DISH in message.words and not self._lines:  # "¿Hay pastor? Dame tres."
            lines = self._amended([], message)
        vague = [line.group for line in lines if not self._item_of(line)]
        if vague or not lines:
            return [*self._menus(vague, message), ASK_ITEMS]
        items = [
            {"item": self._item_of(line), "quantity": line.quantity, "note": line.note}
            for line in lines
        ]
        return [Call(tool=ORDER, arguments={**checkout, "items": items})]

    def _amended(self, lines: Sequence[Line], passage: Passage) -> list[Line]:
        """The numbers of an address count no dishes."""
        place = checkout_in(passage, {}).get("place", "")
        start = passage.text.find(place)
        address = range(start, start + len(place))
        tokens = [t for t in passage.tokens if t.word != NUMBER or t.start not in address]
        return amended(lines, tokens, passage.text, self._restaurant)

    def _item_of(self, line: Line) -> str | None:
        """A group's default stands in, unless they asked for a kind that there is not."""
        default = self._restaurant.groups[line.group].default
        return line.item or (None if line.is_off_menu else default)

    def _menus(self, groups: Sequence[str], message: Passage) -> list[Call]:
        """What there is to choose from, when they asked for something vague or not on the menu."""
        if "check_menu" not in self._situation.tools:
            return []
        unknown: list[Facts] = [{}] if not groups and "food" in message.meanings else []
        wanted: list[Facts] = [*({"group": group} for group in dict.fromkeys(groups)), *unknown]
        return [Call(tool="check_menu", arguments=arguments) for arguments in wanted]

    def _dish_on_offer(self) -> Line | None:
        """The one dish that they have just asked about."""
        last = last_receipts(self._situation)
        items = [r.call.arguments.get("item") for r in last if r.tool == "check_menu"]
        dish = self._restaurant.menu.get(items[0] or "") if len(items) == 1 else None
        return Line(str(items[0]), dish.group) if dish else None


def _order_so_far(situation: Situation) -> Facts:
    """The order that waits for a yes, or the one that has just met a snag."""
    for call in situation.proposed:
        if call.tool == ORDER:
            return call.arguments
    fields = situation.tools[ORDER].arguments.model_fields
    for receipt in last_receipts(situation):
        if receipt.tool == QUOTE and not receipt.result.ok and receipt.result.outcome != "closed":
            return {name: value for name, value in receipt.call.arguments.items() if name in fields}
    return {}
